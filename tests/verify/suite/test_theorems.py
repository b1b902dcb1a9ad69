"""A theorem's status comes from the claims that state its conclusion, and from no other."""

import json
import re
from dataclasses import replace

import pytest

from labelproof.verify import load_results, run_suite
from labelproof.verify.claims.works import ITEMS, hanneke, jamieson
from labelproof.verify.evidence.claim import Erratum
from labelproof.verify.evidence.verdicts import Assumed
from labelproof.verify.suite.catalogue import select
from labelproof.verify.suite.listing import covered
from labelproof.verify.suite.results import ClaimResult, SuiteResult

THEOREM_2 = "Hanneke (2007), §5, Theorem 2"
REDUCTION = Assumed("reduction", "one path", "Only one path matters.")


def run(*more, **changes):
    """The suite without Coq as if each claim came out as expected, but for the changes."""
    claims = [
        ClaimResult(c.id, c.expected, c.expected, True, c.statement, c.source, scope="some cases")
        for c in select().claims.values()
    ]
    changed = [replace(claim, **changes.get(claim.id, {})) for claim in claims]
    return SuiteResult((*changed, *more))


def proof(id, source, verdict="proved"):
    return ClaimResult(id, verdict, "proved", verdict == "proved", "", source, checker="coq")


def with_coq(result):
    return replace(result, versions={"coq": "8.16.1"})


def of(result, source):
    return next(theorem for theorem in result.theorems if theorem.source == str(source))


def test_proved_steps_beside_a_sampled_conclusion_make_it_sampled():
    result = run()
    theorem = of(result, THEOREM_2)
    assert sum(result[id].verdict == "proved" for id in theorem.claims) >= 6
    assert (theorem.status, theorem.deciding) == ("sampled", ("a2.correct", "a2.label-bound"))
    assert theorem.unproved == "The error bound and the label bound are tested on samples only."


def test_every_item_has_a_status_in_the_works_own_order():
    result = run()
    assert [theorem.source for theorem in result.theorems] == [str(i.source) for i in ITEMS]
    assert of(result, jamieson("Hardness")).status == "cited"
    assert of(result, hanneke("Kääriäinen's lower bound")).status == "finite"
    assert of(result, jamieson("Sauer's lemma")).status == "finite"
    assert of(result, hanneke("Examples")).status == "whole"


def test_a_conclusion_is_as_weak_as_its_weakest_part():
    correct = proof("a2.correct.general", hanneke("Theorem 2"))
    half = of(run(correct), THEOREM_2)
    assert (half.status, half.unproved) == ("sampled", "The label bound is tested on samples only.")
    both = of(run(correct, proof("a2.theorem-2.general", hanneke("Theorem 2"))), THEOREM_2)
    assert both.status == "whole"
    assert all(limit in both.scope for limit in ("separable", "two repairs", "ε ≤ ½"))


@pytest.mark.parametrize(
    "ids",
    [
        ("a2.correct.general", "a2.label-bound.whole"),
        ("a2.theorem-2.general",),
        ("a2.correct.whole", "a2.theorem-2.whole"),
    ],
)
def test_a_whole_proof_of_less_than_the_conclusion_does_not_make_it_whole(ids):
    proofs = [proof(id, hanneke("Theorem 2")) for id in ids]
    assert of(run(*proofs), THEOREM_2).status == "sampled"


def test_a_whole_proof_that_broke_counts_for_nothing():
    broken = proof("a2.theorem-2.general", hanneke("Theorem 2"), "error")
    assert of(run(broken), THEOREM_2).status == "sampled"


def test_with_coq_only_a_theorem_in_coq_is_whole():
    lemma = hanneke("Lemma 3")
    assert of(run(), lemma).status == "whole"
    for more in (), [proof("rectangles.separated.whole", lemma, "error")]:
        theorem = of(with_coq(run(*more)), lemma)
        assert theorem.status == "conditional"
        assert theorem.unproved == "The bound is proved, by the kernel alone, and not in Coq."
    theorem = of(with_coq(run(proof("rectangles.separated.whole", lemma))), lemma)
    assert (theorem.status, theorem.deciding) == ("whole", ("rectangles.separated.whole",))
    assert "whole" not in with_coq(run()).statuses


def test_algorithm_2_is_not_whole_until_it_is_proved_to_stop():
    search = jamieson("Algorithm 2")
    result = run(proof("noisy-gbs.correct.whole", search))
    assert of(result, search).unproved == "Its halting is checked on a finite range only."
    older = replace(result, claims=tuple(c for c in result.claims if c.id != "noisy-gbs.halts"))
    assert of(older, search).unproved == "Its halting is left undecided by this run."


def test_a_repaired_definition_is_not_whole_as_stated():
    assert of(run(), hanneke("Definition 5")).limited


def test_a_repaired_item_is_never_proved_as_printed():
    assert of(run(), hanneke("Definition 5")).standing == "repaired"
    assert of(run(), hanneke("Lemma 3")).standing == "printed"
    erratum = Erratum(grade="result", printed="", consequence="")
    assert of(run(**{"gbs.shrinkage": {"erratum": erratum}}), jamieson("Shrinkage")).repaired


def test_each_repair_cites_an_erratum_and_each_failed_result_has_a_repair():
    claims = select().claims
    cited = {item.source: [repair.erratum for repair in item.repairs] for item in ITEMS}
    assert all(claims[id].erratum for ids in cited.values() for id in ids)
    failed = [c for c in claims.values() if c.erratum and c.erratum.grade == "result"]
    assert [claim.id for claim in failed if claim.id not in cited[claim.source]] == []


def test_the_text_has_each_claim_once_under_its_theorem():
    result = run()
    groups, _, closing = str(result).partition("What holds")
    ids = re.findall(r"^  (?:proved|bounded|tested|refuted) +(\S+)", groups, re.MULTILINE)
    assert sorted(ids) == sorted(claim.id for claim in result.claims)
    group = next(text for text in groups.split("\n\n") if "a2.label-bound" in text.split())
    assert group.startswith("Theorem 2 (A²'s label bound): tested on samples\n  Repair: ")
    assert "Theorem 2" in closing.partition("tested on samples")[2]


def test_a_whole_proof_ends_the_note_that_it_is_only_cited():
    theorem = of(run(proof("sauer.whole", jamieson("Sauer's lemma"))), jamieson("Sauer's lemma"))
    assert (theorem.status, theorem.scope, theorem.unproved) == ("whole", "as stated", "Nothing.")


@pytest.mark.parametrize(
    ("verdict", "status"), [("unknown", "steps"), ("error", "steps"), ("refuted", "refuted")]
)
def test_a_conclusion_that_fails_shows_in_the_status(verdict, status):
    assert of(run(**{"a2.correct": {"verdict": verdict}}), THEOREM_2).status == status


@pytest.mark.parametrize(
    ("assumed", "status", "label"),
    [
        (REDUCTION, "conditional", "proved, assuming one path"),
        (Assumed("fact", "hoeffding", ""), "conditional", "proved, assuming hoeffding"),
        (Assumed("claim", "a.b", ""), "conditional", "proved, assuming a.b"),
        (Assumed("fact", "log-tangent", ""), "whole", "proved"),
    ],
)
def test_a_condition_reaches_the_label_the_counts_and_the_status(assumed, status, label):
    result = run(**{"gbs.shrinkage": {"assumes": (assumed,)}})
    assert result["gbs.shrinkage"].label == label
    assert of(result, jamieson("Shrinkage")).status == status
    apart = result.standings.get("conditional", 0)
    assert (apart, result.standings["proved"] + apart) == (
        status != "whole",
        result.counts["proved"],
    )


def test_a_selection_has_the_theorems_whose_claims_it_holds_in_full():
    def items(*selection):
        return [
            source.rpartition(", ")[2] for source in covered([*select(selection).claims.values()])
        ]

    assert items("halfspace") == ["Proposition 1"]
    assert items("halfspace.worst-case") == []
    assert items("a2.correct", "a2.label-bound", "gbs.shrinkage") == ["Shrinkage"]
    assert len(items("*")) == len(ITEMS)


def test_the_command_prints_and_stores_the_statuses(cli, tmp_path):
    assert cli("verify", "gbs.shrinkage").out.splitlines()[:3] == [
        "Jamieson (2018)",
        "Shrinkage (The mass that a query eliminates): proved as printed",
        "  proved   gbs.shrinkage",
    ]
    document = cli("verify", "gbs.shrinkage", "--format", "json").json
    (theorem,) = document["theorems"]
    assert theorem["source"] == document["claims"][0]["source"]
    assert (theorem["status"], theorem["claims"]) == ("whole", ["gbs.shrinkage"])

    document["claims"][0]["verdict"] = "unknown"  # a stored status is never taken on trust
    (tmp_path / "run.json").write_text(json.dumps(document))
    assert load_results(tmp_path / "run.json").statuses == {"cited": 1}


def test_one_claim_or_one_shard_of_the_suite_gives_no_status():
    assert run_suite(only="gbs.rule").theorems == ()
    assert replace(run(), shard=(1, 2)).theorems == ()
