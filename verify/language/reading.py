"""Reads the texts of one question together: plain or from a paper, with the user's definitions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...algorithms.errors import InputError, bad
from .abbreviations import bindings, expand
from .names import refuse_misleading, refuse_other_members, refuse_two_spellings
from .paper.notation import Notation
from .paper.scanner import split
from .paper.scope import Found
from .paper.symbols import is_latex
from .parsing import KNOWN_FUNCTIONS, check_text, parse
from .terms import Term, free_names, indices_of, substitute, subterms, variable

MAX_DEFINITIONS = 100

MAX_SIZE = 2000
"""The most operations, names and numbers that a definition may come to, written out."""


def caveat(legend: Mapping[str, str]) -> str:
    """What a counterexample is worth, if it gives values to these opaque terms."""
    terms = " and ".join(legend.values()) if len(legend) < 3 else "the opaque terms"
    values = "those values" if len(legend) > 1 else "that value"
    return f". This is a counterexample only if {terms} can take {values}" if legend else ""


@dataclass(frozen=True)
class _Function:
    name: str
    parameters: tuple[str, ...]
    body: Term


class Reader:
    """Reads any of ``texts``. ``names`` are unknowns that were declared, such as the integers,
    and ``functions``, ``random`` and ``vectors`` are those of these kinds. A term that the prover
    does not interpret is refused, unless it may be ``opaque``.

    >>> Reader(["G(n^2) > 0"], define=["G(m) = log(m)/m"]).read("G(n^2) > 0")
    log(n^2)/n^2 > 0
    """

    def __init__(
        self,
        texts: Iterable[str],
        *,
        define: Sequence[str] = (),
        names: Iterable[str] = (),
        functions: Iterable[str] = (),
        random: Sequence[str] = (),
        vectors: Sequence[str] = (),
        opaque: bool = False,
    ) -> None:
        if len(define) > MAX_DEFINITIONS:
            raise bad("definitions", len(define), f"at most {MAX_DEFINITIONS}")
        everything = [check_text(text) for text in (*texts, *define)]
        declared = list(names)
        self.may_be_opaque = opaque
        self.found = Found()
        """What the texts that were read have brought with them."""
        notation = partial(Notation, everything, random=random, vectors=vectors)
        self.notation = notation(declared, KNOWN_FUNCTIONS)
        self.unknown_functions = tuple(map(self.name, functions))
        known = [*KNOWN_FUNCTIONS, *self.unknown_functions]
        heads = [self._head(text) for text in define]
        if heads or self.unknown_functions:
            known += [name for name, parameters, _ in heads if parameters]
            declared += [name for name, parameters, _ in heads if not parameters]
            self.notation = notation(declared, known)
        self.unknown_functions += tuple(sorted(self.notation.setting.functions))
        if self.notation.from_paper:
            refuse_two_spellings(self.notation.values)
        self.functions: dict[str, _Function] = {}
        self.meanings: dict[str, Term] = {}
        for place, (name, parameters, body) in enumerate(heads):
            try:
                self._define(name, parameters, body, [head[0] for head in heads[place:]])
            except InputError as error:
                raise InputError(f"the definition of {name}: {error}") from None

    def read(self, text: str, *, condition: bool = False) -> Term:
        """The term that ``text`` spells, with every definition written out.

        In a ``condition``, a paper's "for all" is a quantifier.
        """
        written = self._parse(text, condition=condition)
        return _limited(expand(written, self.meanings)) if self.meanings else written

    def name(self, text: str) -> str:
        """The unknown that ``text`` spells, such as ell for ``\\ell``."""
        return self.notation.name(text)

    def implied(self) -> list[Term]:
        """The conditions that the notation implies, such as the range of an opaque term."""
        conditions = (
            parse(text, functions=self.unknown_functions) for text in self.found.conditions
        )
        meant = (expand(condition, self.meanings) for condition in conditions)
        return [condition for condition in meant if free_names(condition)]

    def guessed(self) -> tuple[str, ...]:
        """The unknowns of which nothing says whether they are random.

        They stand under an expectation, or beside one with a name such as Y.
        """
        if self.notation.setting.random or not self.found.averaged:
            return ()
        open_ = (name for name in self.found.averaged if name not in self.found.surely_random)
        meant = (free_names(self.meanings[n]) if n in self.meanings else (n,) for n in open_)
        names = dict.fromkeys(name for each in meant for name in each)
        names |= dict.fromkeys(sorted(self.notation.values & {*"XYZ"} - self.meanings.keys()))
        return tuple(name for name in names if name not in self.found.surely_random)

    def legend(self) -> dict[str, str]:
        """Each opaque term as people write it, by the name of the unknown that stands for it."""
        return {name: term.shown for name, term in self.found.opaque.items()}

    def _parse(self, text: str, parameters: tuple[str, ...] = (), condition: bool = False) -> Term:
        plain, found = self.notation.plain(check_text(text), condition=condition)
        for term in found.opaque.values():
            if not self.may_be_opaque:
                raise InputError(f"{term.shown} is not interpreted, so it has no value here")
            for shared in sorted(term.symbols.intersection(parameters)):
                raise InputError(f"{term.shown} is one unknown, which cannot vary with {shared}")
        found = replace(found, conditions={}) if parameters else found
        self.found.update(replace(found, quantified={}) if condition else found)
        called: list[_Function] = []
        calls = {name: partial(_call, each, called) for name, each in self.functions.items()}
        try:
            result = parse(plain, calls, functions=self.unknown_functions)
        except InputError as error:
            if plain == text:
                raise
            raise InputError(f"read as {plain:.200}: {error}") from None
        refuse_misleading(result, parameters, from_paper=self.notation.from_paper)
        refuse_other_members(result, self.meanings, from_paper=self.notation.from_paper)
        for name in free_names(result):
            if name in self.functions and name not in parameters:
                raise InputError(f"{name} is a function: write {name}(...)")
        for function in called:
            outside = set(free_names(function.body)) - set(function.parameters)
            for shared in sorted(outside.intersection(parameters)):
                name = function.name
                raise InputError(f"{name} depends on {shared}: make {shared} an argument of {name}")
            for node, bound in bindings(result):
                if bound in outside:
                    raise InputError(
                        f"{function.name} depends on {bound}, which is also the variable of "
                        f"{node!s:.60}: make {bound} an argument of {function.name}"
                    )
        return _limited(result) if called else result

    def _head(self, text: str) -> tuple[str, tuple[str, ...], str]:
        """The name, its parameters, and the body in the columns where it stood."""
        found = re.fullmatch(r"(.*?)(?::=|==|=|≔|\\coloneqq|\\triangleq)(.*)", text, re.DOTALL)
        head = found[1].replace("$", "") if found else ""
        pieces = split(head, replace(self.notation.lexicon, functions=(), words=()))
        shape = "".join(p.text if p.kind == "sign" else p.kind[0] + " " for p in pieces)
        if not found or not re.fullmatch(r"[nf] (\(n (,n )*\))?", shape):
            raise bad("define", text, "written as 'f(x, y) = ...' or 'L = ...'")
        name, *parameters = (piece.text for piece in pieces if piece.kind != "sign")
        mark = "$" if is_latex(text) else " "
        return name, tuple(parameters), mark.ljust(found.start(2)) + found[2]

    def _define(self, name: str, parameters: tuple[str, ...], text: str, later: list[str]) -> None:
        built_in = name in KNOWN_FUNCTIONS and (parameters or name in ("log", "exp", "min", "max"))
        if built_in or name in (*later[1:], *self.unknown_functions, "oo"):
            raise InputError("that name is already in use")
        for each in (name, *parameters):
            variable(each)  # which refuses e and pi
        body = self._parse(text, parameters)
        if body.is_formula and not parameters:
            raise InputError("an abbreviation stands for a number, and not for a statement")
        for used in free_names(body):
            if used in later and used not in parameters:
                raise InputError(f"it uses {used}, which is not yet defined")
        meanings = {k: meaning for k, meaning in self.meanings.items() if k not in parameters}
        for used in set(free_names(body)) & meanings.keys():
            for shared in set(parameters) & set(free_names(meanings[used])):
                raise InputError(f"{used} depends on {shared}: define {used}({shared}) instead")
        if len(set(parameters) & set(free_names(body))) < len(parameters):
            raise InputError("its parameters must differ, and each must be used")
        body = _limited(expand(body, meanings))
        if parameters:
            self.functions[name] = _Function(name, parameters, body)
        else:
            self.meanings[name] = body


def _call(function: _Function, called: list[_Function], *arguments: Term) -> Term:
    if len(arguments) != len(function.parameters):
        raise InputError(f"{function.name} takes {len(function.parameters)} argument(s)")
    called.append(function)
    values = dict(zip(function.parameters, arguments, strict=True))
    return _limited(substitute(function.body, values))


def _limited(root: Term) -> Term:
    """The term, if it is within the limits that it would meet if it were typed out."""
    sizes: dict[Term, int] = {}
    for node in subterms(root):
        sizes[node] = 1 + sum(sizes[part] for part in node.args)
    if sizes[root] > MAX_SIZE:
        raise InputError(f"written out, it has over {MAX_SIZE:,} parts, which is the limit")
    called = (node for node in sizes if node.op == "call" and node.args[1:] != indices_of(node))
    return parse(str(root), functions=[node.args[0].name for node in called])
