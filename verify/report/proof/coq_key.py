"""How to read the notation and the library's names that occur in statements in Coq."""

KEY = {
    "Definition, Fixpoint": "A definition, and one by recursion. “Definition f a : Prop := …” "
    "names a statement about a.",
    "Theorem": "“Theorem name : s.” says that Coq checked a proof of the statement s.",
    "f a b": "f(a, b). Arguments follow a function without brackets, and “(a : T)” says that a "
    "is of the type T.",
    "forall, exists": "For every, and for some.",
    "A -> B -> C": "If A and B, then C. Between types, “nat -> R” is a function.",
    "/\\, \\/, ~, <->": "And, or, not, and exactly when.",
    "<>": "Differs from: ≠.",
    "fun, let, _": "“fun x => …” is the function of x, “let x := … in” is an abbreviation, and "
    "“_” is a value that is ignored.",
    "match": "“match v with p => … end” takes cases on the form of v.",
    "Prop, X -> Prop": "A statement, and a subset of X. “A x” says that x is in the subset A.",
    "R, nat, Z, bool": "Real numbers; the counts 0, 1, 2, …; integers; and true or false. As "
    "types, “A * B” is a pair.",
    "%nat, %Z": "The arithmetic before it is that of counts, or of integers. Among counts 2 − 3 "
    "is 0, and 3/2 is 1.",
    "O, S, pred": "“O” is the count 0, “S n” is n + 1, and “pred n” is n − 1.",
    "INR, IZR, Z.of_nat, Z.to_nat": "The same number: a count as a real, an integer as a real, a "
    "count as an integer, and an integer as a count (0 if it is negative).",
    "/ x, exp 1": "1/x, and e. In Coq x/0 is 0, as are ln and sqrt of a negative number.",
    "PI, Rmin, Rmax, Rabs": "π, and the minimum, maximum and absolute value of reals.",
    "Rpower, powerRZ": "x to a real power, and to an integer power.",
    "Int_part": "The floor of a real.",
    "Nat.log2, Nat.log2_up": "log₂ of a count, rounded down and up.",
    "=?, <=?, <?": "The tests =, ≤ and < on counts, whose value is true or false.",
    "Rle_dec, Rlt_dec, Rle": "The tests ≤ and < on reals, and the relation ≤.",
    "Bool.eqb, bool_dec, Bool.bool_dec, list_eq_dec": "The test of whether two labels, or two "
    "lists, are equal.",
    "sig_not_dec": "The test of whether a statement holds.",
    "negb, &&, ||, xorb": "Not, and, or, and “differ”, on true and false.",
    "[a; b], ::, ++": "A list; “a :: l” is l with a in front; “l ++ k” joins two lists.",
    "seq, repeat": "“seq a n” lists the n counts from a upwards, and “repeat a n” n copies of a.",
    "In, incl, NoDup": "“In a l”: a is in l. “incl l k”: all of l is in k. “NoDup l”: l has no "
    "repeats.",
    "nth, hd, last": "“nth i l a” is entry i of l, counted from 0, or a if there is none. The "
    "others give the first and the last entry, with a default likewise.",
    "map, flat_map, filter": "“map f l” is f of each entry, and “flat_map” joins the results. "
    "“filter t l” keeps the entries that pass the test t.",
    "find, nodup, count_occ, list_max": "The first entry that passes a test; the list without "
    "repeats; how often a value occurs; and the greatest entry.",
    "fold_right": "“fold_right f z [a; b]” is f(a, f(b, z)).",
    "existsb, forallb": "Some entry passes the test, and all do.",
    "Forall, Forall2, ForallOrdPairs": "A statement holds of each entry; of the entries of two "
    "lists, side by side; and of each entry with each later one.",
    "fst, snd": "The first and the second member of a pair.",
    "option, Some, None": "A value that may be missing: “Some a” is the answer a, and “None” is "
    "no answer.",
    "Record, {| a := x |}": "A tuple with named parts, and one such. “a t” is the part a of t.",
    "Inductive": "A type, whose values have the forms that are listed between the bars.",
    "{X}": "An argument that is left out where it can be inferred.",
    "is_lub, completeness": "“is_lub E x” says that x is the supremum of the set E. "
    "“completeness” gives that supremum.",
    "proj1_sig": "The value itself, out of a value paired with a proof about it.",
    "Un_cv, infinite_sum": "A sequence has the given limit, and a series the given sum.",
    "derivable_pt_lim": "“derivable_pt_lim f x l” says that f′(x) = l.",
    "RiemannInt, Riemann_integrable": "The Riemann integral, and the statement that it exists.",
}
"""Each heading lists what it explains, with commas between."""

_EVERYWHERE = {
    *("Definition", "Theorem", "forall", "exists", "fun", "let", "_", "match"),
    *("Prop", "R", "nat", "bool"),
}

ANCHORS = {heading: f"coq-key-{row}" for row, heading in enumerate(KEY, 1)}

LINKED = {
    word: anchor
    for heading, anchor in ANCHORS.items()
    for word in heading.split(", ")
    if word not in _EVERYWHERE
}
"""The words that link to their row. The commonest do not, or a statement would be all links."""
