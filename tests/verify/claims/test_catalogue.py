"""The suite's shape: its promised ids, and the standards that every claim of ours meets."""

import ast
from pathlib import Path

from labelproof.verify import claims
from labelproof.verify.claims.works import ITEMS
from labelproof.verify.evidence.verdicts import meets
from labelproof.verify.suite.catalogue import select

# Users' scripts name these ids. None may vanish, and none may come to expect less.
PROMISED = {
    "proved": """
        theta.thresholds theta.intervals theta.p-intervals theta.rectangles
        theta.at-most-inverse-radius theta.close-distributions.transfer sphere.rate
        sphere.gamma-ratio sphere.theorem-1.upper sphere.theorem-1.lower sphere.theorem-1.sharper
        sphere.printed-steps confidence.sandwich confidence.sample-size a2.halting a2.phase-count
        a2.theorem-2.inclusions a2.theorem-2.halving a2.theorem-2.small-region a2.theorem-3.cases
        rectangles.separated appendix-a.masses appendix-a.rivals appendix-a.agnostic
        appendix-a.restricted-class halfspace.isolates halfspace.worst-case gbs.rule gbs.shrinkage
        gbs.lemma-1 gbs.lemma-2.balanced gbs.lemma-2.dominant submodular.gbs bandit.risk
        bandit.width sauer.polynomial theta.close-distributions.whole theta.thresholds.whole
        theta.intervals.whole theta.p-intervals.whole theta.rectangles.whole
        theta.at-most-inverse-radius.whole sphere.band.trigonometry sphere.theorem-1.whole
        confidence.lemma-2.general confidence.radius confidence.lemma-2.whole
        confidence.radius.whole confidence.sample-size.whole a2.theorem-2.total a2.correct.general
        a2.label-bound.general
        a2.theorem-2.general a2.theorem-3.general a2.cover-variant.whole a2.theorem-2.order
        a2.theorem-3.order a2.theorem-2.last-sample a2.correct.whole a2.label-bound.whole
        a2.theorem-2.whole a2.theorem-3.whole cover.query-lower-bound.whole cover.haussler.whole
        noise.lower-bound.whole rectangles.learner.whole rectangles.separated.whole
        appendix-a.masses.whole appendix-a.realizable.whole appendix-a.agnostic.whole
        appendix-a.restricted-class.whole sauer.whole halfspace.worst-case.whole gbs.lemma-2.depth
        gbs.correct.whole gbs.thresholds.whole gbs.shrinkage.whole gbs.lemma-1.whole
        gbs.corollary-1.whole gbs.lemma-2.whole gbs.log-bound.whole gbs.proposition-2.whole
        gbs.proposition-3.whole gbs.proposition-4.whole noisy-gbs.correct.whole
        noisy-gbs.halts.whole submodular.gbs.whole submodular.gbs-bound.whole
        submodular.greedy.whole ec2.submodular.whole ec2.label-bound.whole ec2.noisy-copies.whole
        bandit.correct.whole bandit.label-bound.whole bandit.interval.whole bandit.risk.whole
        facts.elementary facts.special facts.rules facts.functionals facts.union-bound
        probability.hoeffding.whole probability.bernstein.whole
    """,
    "bounded": """
        theta.finite-pools theta.close-distributions sphere.exact-theta a2.iteration-count
        cover.haussler cover.query-lower-bound rectangles.separated.small appendix-a.theta
        appendix-a.realizable appendix-a.agnostic.small appendix-a.splitting sauer.lemma
        halfspace.worst-case.small gbs.thresholds gbs.shrink-rate gbs.corollary-1 gbs.proposition-2
        gbs.proposition-3 gbs.proposition-4 gbs.worst-ratio noisy-gbs.not-submodular
        submodular.definitions submodular.gbs-bound ec2.submodular ec2.beats-gbs bandit.hoeffding
        bandit.unbiased confidence.dimension-zero noise.lower-bound gbs.lemma-1.small
        noisy-gbs.halts
    """,
    "tested": """
        sphere.band confidence.lemma-2 a2.invariants a2.correct a2.label-bound a2.beats-passive
        a2.noise-term a2.cover-variant a2.theorem-3 cal.correct rectangles.learner gbs.correct
        gbs.label-bound noisy-gbs.correct submodular.greedy ec2.correct ec2.label-bound
        ec2.noisy-copies bandit.correct bandit.label-bound a2.label-bound.steps a2.tie
        rectangles.learner.tie appendix-a.restricted-class.learner appendix-a.realizable.tie
        sauer.vc-dimension.tie gbs.greedy.tie gbs.tree-cost.tie noisy-gbs.tie ec2.greedy.tie
        bandit.tie bandit.round-robin.tie bandit.width.error-rates arms.successive-elimination
        arms.lucb arms.ucb1 arms.thompson
    """,
    "refuted": """
        sphere.rate.as-printed confidence.radius.as-printed confidence.lemma-2.as-printed
        a2.terminates.as-printed a2.phase-count.as-printed gbs.log-bound.as-printed
        gbs.shrink-rate.as-printed gbs.lemma-2.depth.as-printed noisy-gbs.stop-at-half
        submodular.cover-bound.cited ec2.p-min.as-printed ec2.objective.as-printed
        bandit.width.as-printed bandit.sample-bound.as-printed confidence.lemma-2.any-class
    """,
}
CLAIMS = select(coq=True).claims


def test_promised_ids_expect_their_verdict_or_better():
    promised = {id: verdict for verdict, ids in PROMISED.items() for id in ids.split()}
    assert [id for id in promised if id not in CLAIMS] == []
    assert [id for id in CLAIMS if id not in promised] == [], "a new id is a promise: pin it"
    assert [id for id, least in promised.items() if not meets(CLAIMS[id].expected, least)] == []


def test_every_claim_that_is_written_is_in_the_suite():
    """Read from the source, so that no folder, file or way of assigning can hide one."""
    written = [
        node.args[0].value
        for file in Path(claims.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
        if ast.unparse(node.func) == "Claim"
    ]
    assert len(written) == len(set(written)) > 90
    assert set(written) - set(CLAIMS) == set()


def test_every_claim_that_holds_has_a_control():
    assert [c.id for c in CLAIMS.values() if c.expected != "refuted" and not c.control] == []


def test_every_refutation_is_graded_and_every_misprint_repaired():
    for claim in CLAIMS.values():
        assert (claim.expected == "refuted") == (claim.erratum is not None), claim.id
        if claim.erratum and (claim.erratum.repair or claim.erratum.grade != "remark"):
            assert CLAIMS[claim.erratum.repair].expected != "refuted", claim.id


def test_every_item_of_both_works_is_checked_or_says_why_not():
    assert [item.source for item in ITEMS if not item.conclusion and not item.unchecked] == []


def test_a_conclusion_names_claims_that_exist_and_one_that_needs_no_coq():
    for part in (part for item in ITEMS for part in item.conclusion):
        plain = [id for id in part.ids.split() if not id.endswith((".whole", ".general"))]
        assert plain
        assert {CLAIMS[id].expected for id in plain} <= {"proved", "bounded", "tested"}


def test_an_item_names_every_topic_that_has_a_claim_about_it():
    """Else a run that leaves out such a claim would still give the item a status."""
    missing = [
        f"add the topic of {id} to the other_topics of {item.source}"
        for item in ITEMS
        for id, claim in CLAIMS.items()
        if claim.source == item.source and id.partition(".")[0] not in item.topics
    ]
    assert missing == []


def test_the_list_shows_every_claim_and_every_item(cli):
    run = cli("verify", "--list", "--coq")
    assert run.code == 0
    assert [id for id in CLAIMS if f" {id} " not in run.out] == []
    assert [
        item.source for item in ITEMS if f"{item.source.item}: {item.topic}" not in run.out
    ] == []
