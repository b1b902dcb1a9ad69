"""The registry's facts in Coq: what is printed, and when a fact is shown as proved."""

import json
from dataclasses import replace

import pytest

from labelproof.verify import Claim, InputError, claim, for_all, load_results, run_suite
from labelproof.verify.claims.facts import registry
from labelproof.verify.claims.works import limit_of
from labelproof.verify.evidence.coq.building import compile_files, workspace
from labelproof.verify.evidence.coq.facts import statement
from labelproof.verify.evidence.coq.theorems import check_theorem
from labelproof.verify.evidence.dependencies import Settled
from labelproof.verify.evidence.verdicts import Assumed
from labelproof.verify.kernel import calculus
from labelproof.verify.kernel.facts import FACTS, Fact
from labelproof.verify.report.proof.changes import changes
from labelproof.verify.suite.facts import with_proofs
from labelproof.verify.suite.results import ClaimResult, SuiteResult
from labelproof.verify.suite.storage import to_json

TANGENT = Claim("mine.tangent", "", for_all("log(x) <= x - 1", given="x > 0"))


@pytest.mark.parametrize(
    ("clause", "printed"),
    [
        ("x/x = 1", r"x <> 0 /\ x / x = 1"),
        ("x != 0 implies x/x = 1", "x <> 0 -> x / x = 1"),
        ("log(x) < 0 implies x < 1", r"x > 0 /\ (ln x < 0 -> x < 1)"),
        ("x = 0 or 1/x != 0", r"(~ (x = 0) -> x <> 0) /\ (x = 0 \/ 1 / x <> 0)"),
        ("x^0.5 >= -1^2", r"x >= 0 /\ power x (1/2) >= - (1 ^ 2)"),
        ("x - (x - x) = x/(2*2)/2", r"2 * 2 <> 0 /\ x - (x - x) = x / (2 * 2) / 2"),
        ("tan(x) = 0", r"cos x <> 0 /\ sin x / cos x = 0"),
    ],
)
def test_a_formula_is_printed_with_its_conditions(clause, printed):
    assert statement(Fact("", "", (clause,))) == f"forall x : R, {printed}"


@pytest.mark.parametrize("clause", ["floor(x) <= x", "PI > 3", "limit(x, x, 0) = 0"])
def test_what_coq_has_no_word_for_is_refused(clause):
    with pytest.raises(InputError):
        statement(Fact("", "", (clause,)))


def test_a_rule_is_printed_from_what_it_returns_for_every_kind_of_end():
    def careless(t, f, a, b):
        conclusion, premises = calculus.mean_value(t, f, a, b)
        return conclusion, premises[1:]

    assert "regular f t" in statement(FACTS["mean-value"])
    assert "regular" not in statement(Fact("", "", rule=careless))
    ends = ("(Finite a) (Finite b)", "(Finite a) Infinity", "MinusInfinity Infinity")
    assert all(pair in statement(FACTS["improper-integral"]) for pair in ends)


def test_each_proved_fact_is_in_the_registry_and_has_a_claim():
    assert set(registry.PROVED_BY) <= set(FACTS)
    assert all(claim(id).coq_files for id in registry.PROVED_BY.values())


@pytest.mark.coq
def test_a_fact_that_changes_in_the_registry_fails_its_claim(monkeypatch):
    evidence = claim("facts.elementary").evidence
    changed = {
        "exp-positive": "exp(x) > 1",
        "log-increasing": "x < y implies log(x) < log(y)",
    }
    with workspace([evidence.file], seconds=600) as build:
        compile_files(build, [evidence.file], jobs=1, recheck=False, progress=None)
        for name, clause in changed.items():
            fact = replace(FACTS[name], clauses=(clause,))
            monkeypatch.setattr(registry, "FACTS", {**FACTS, name: fact})
            step = check_theorem(evidence, build, [])
            assert step.verdict == "error"
            assert f'{name.replace("-", "_")}_fact" has type' in step.reason
            assert statement(fact) in " ".join(step.code.split())


@pytest.fixture(scope="module")
def runs():
    return run_suite(TANGENT, jobs=1), run_suite(TANGENT, coq=True, jobs=1)


@pytest.mark.coq
def test_with_coq_the_facts_of_a_users_claim_are_shown_as_proved(runs, tmp_path, cli):
    plain, proved = runs
    names = [item.name for item in plain["mine.tangent"].assumes]
    assert names
    assert "Coq" not in str(plain) + str(plain["mine.tangent"])
    assert "Assumed: 0 facts" in str(proved)
    assert f"Proved in Coq, and so not assumed: {len(names)} fact" in str(proved)
    assert "(fact, proved in Coq, by facts.elementary)" in str(proved["mine.tangent"])

    [stored] = to_json(proved)["claims"]
    assert stored["assumes"] == names
    assert {item["proved_by"] for item in stored["assumptions"]} == {"facts.elementary"}
    saved = tmp_path / "saved.json"
    saved.write_text(json.dumps({"schema": 1, **to_json(proved)}))
    assert str(load_results(saved)) == str(proved)
    assert cli("report", "--from", saved, "--out", tmp_path / "report").code == 0
    for page in ("index.html", "report.md"):
        text = (tmp_path / "report" / page).read_text(encoding="utf-8")
        assert "In this run, proved in Coq: " in text


@pytest.mark.coq
def test_only_a_proof_lost_between_runs_with_coq_is_a_weakening(runs):
    plain, proved = runs
    assert changes(proved, plain) == changes(plain, proved) == []
    lost = replace(plain, versions=proved.versions)
    assert {change.weakening for change in changes(proved, lost)} == {True}
    assert {change.weakening for change in changes(lost, proved)} == {False}


def marked(name, verdict, kind="fact"):
    result = ClaimResult("mine", "proved", "proved", True, "", assumes=(Assumed(kind, name, ""),))
    return with_proofs(result, {id: Settled(verdict, "", ()) for id in registry.PROVED_BY.values()})


@pytest.mark.parametrize(
    "case",
    [
        ("exp-sum", "error"),
        ("exp-sum", "unknown"),
        ("new", "proved"),
        ("exp-sum", "proved", "user"),
    ],
)
def test_anything_but_a_fact_whose_claim_is_proved_stays_assumed(case):
    assert marked(*case).assumes[0].proved_by == ""


def test_a_cited_inequality_is_proved_for_finite_distributions_and_stays_a_condition():
    result = marked("hoeffding", "proved")
    assert result.label == "proved, assuming hoeffding"
    assert "proved in Coq for finite distributions only" in " ".join(str(result).split())
    closing = str(SuiteResult((result,)))
    assert "Assumed: 1 fact" in closing
    assert "Assumed, but proved in Coq for finite distributions: 1 fact." in closing


def test_a_whole_theorem_names_its_limit():
    for name in [
        "a2.correct",
        "a2.label-bound",
        "a2.theorem-2",
        "a2.theorem-3",
        "confidence.lemma-2",
    ]:
        assert limit_of(f"{name}.whole").startswith("finite pools (a finite class and"), name
        assert limit_of(f"{name}.general").startswith("pointwise separable classes"), name
    assert limit_of("bandit.label-bound.whole").startswith("finite pools")
    assert limit_of("sauer.whole") == ""
