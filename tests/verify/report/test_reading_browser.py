"""A reader with only a page does its job: the proof report, and those of theta and analyze."""

import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from labelproof.verify import analyze, load_results, run_suite, theta, write_report
from labelproof.verify.claims.works import hanneke, jamieson

from .readers import LAPTOP, PHONE, Chromium, firefox
from .samples import FIGURED, suite
from .test_browser import browser  # noqa: F401

ROOT = Path(__file__).parents[3]
COQ = "[id='a2.theorem-2.whole']"


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def reader(request):
    if request.param == "chromium":
        yield Chromium(request.getfixturevalue("browser"))
    else:
        with firefox() as driven:
            yield driven


@pytest.fixture(scope="module")
def result():
    """The committed run, cut to a few items and without the rows of its figures."""
    saved = load_results(ROOT / "reports" / "results.json")
    items = [*map(hanneke, ("Lemma 1", "Lemma 2", "Figure 1", "Theorem 2", "Lemma 3"))]
    items += map(jamieson, ("Algorithm 1", "Lemma 2", "EC²"))
    kept = (c for c in saved.claims if c.source in items)
    bare = (replace(c, steps=tuple(replace(s, rows=()) for s in c.steps)) for c in kept)
    return replace(saved, claims=tuple(bare), selection=("some",), covers=tuple(map(str, items)))


@pytest.fixture(scope="module")
def report(result, tmp_path_factory):
    return write_report(result, tmp_path_factory.mktemp("report"))


def shown(reader, what=".claim"):
    return reader.each(what, "it.id")


def on_paper(reader):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on PATH")
    command = ["pdftotext", "-raw", "-", "-"]
    text = subprocess.run(command, input=reader.printed(), capture_output=True, check=True).stdout
    return " ".join(text.decode().split())


def test_a_name_in_coq_leads_to_its_definition_and_back(reader, report):
    reader.open(report, "#a2.theorem-2.whole")
    reader.click(f"{COQ} .coq summary")
    links = dict(reader.each(f"{COQ} pre a:not(.key)", "[it.innerText, it.getAttribute('href')]"))
    use = f"pre a[href='{links['shatters']}']"
    reader.scroll_to(use)
    before = reader.top(use)
    reader.click(use)
    assert reader.text(":target pre").startswith("Definition shatters")
    assert 0 < reader.top(":target") < LAPTOP[1]
    reader.back()
    assert reader.top(use) == pytest.approx(before, abs=2)
    reader.click(use)
    reader.click(":target .used a")
    assert "shatters" in reader.each(":target pre a")


def test_coq_has_a_key_and_its_comments_are_set_apart_and_it_fits_a_phone(reader, report):
    page = report.read_text(encoding="utf-8")
    anchor = re.search(r'href="(#[^"]+)">a2_theorem_2</a>', page)[1]
    reader.open(report, anchor, PHONE)
    assert reader.text(":target .comment").startswith("Comment, not checked: Theorem 2")
    assert "(*" not in reader.text(":target")
    assert set(reader.each(f"{COQ} .coq pre", "it.scrollWidth <= it.clientWidth")) == {True}
    assert reader.fits_the_window()
    links = dict(reader.each(f"{COQ} a.key", "[it.innerText, it.getAttribute('href')]"))
    for word, meaning in {"INR": "a count as a real", "<>": "≠", "S": "is n + 1"}.items():
        assert meaning in reader.text(links[word])


def test_the_first_screen_tells_printed_from_repaired_and_narrower(reader, report, result):
    reader.open(report)
    standings = dict(reader.each(".map a", "[it.hash, it.querySelector('.status').innerText]"))
    assert standings["#hanneke-lemma-3"].endswith("as printed")
    assert standings["#hanneke-lemma-1"].endswith("narrower")
    assert standings["#jamieson-algorithm-1"].endswith("as repaired")
    banner = reader.text(".banner")
    for word in "as printed", "as repaired":
        count = sum(text.endswith(word) for text in standings.values())
        assert f"{count} proved {word}" in banner
    assert "Of 8 statements" in banner
    assert reader.top(".legend li:last-child") < LAPTOP[1]


def test_an_opening_names_and_links_its_repairs(reader, report):
    reader.open(report, "#hanneke-theorem-2")
    returns, radius = reader.each("#hanneke-theorem-2 .theorem .repair")
    assert "returns a survivor" in returns
    assert "G is 1" in radius
    reader.click("#hanneke-theorem-2 .theorem .repair a")
    assert shown(reader, ":target") == ["a2.terminates.as-printed"]


def test_an_erratum_shows_the_strongest_proof_of_its_repair(reader, report):
    reader.open(report)
    repairs = {
        "gbs.log-bound.as-printed": "gbs.lemma-2.whole",
        "ec2.p-min.as-printed": "ec2.label-bound.whole",
        "ec2.objective.as-printed": "ec2.submodular.whole",
    }
    errata = report.with_name("errata.md").read_text("utf-8")
    for erratum, repair in repairs.items():
        assert f"Repair {repair} ● proved " in reader.text(f"[id='{erratum}'] > dl")
        assert f"#{repair}) (proved)" in errata
    for text in errata, reader.text("#errata"):
        assert "In this run, Algorithm 1 is proved as repaired." in text


def test_a_caption_is_true_alone(reader, tmp_path):
    ids = "a2.beats-passive", "bandit.width.error-rates"
    reader.open(write_report(suite(*(FIGURED[id] for id in ids)), tmp_path))
    labels, widths = reader.each(".chart", "it.textContent")
    for words in "Noiseless thresholds", "explicit bound allows 720,896", "passive bound: least m":
        assert words in labels
    assert not re.search("Theorem 2's bound|passive learning", labels)
    assert "leave its confidence width undefined" in widths
    assert "printed width" not in widths


@pytest.mark.parametrize("undo", ["back", "clear"])
def test_a_search_keeps_the_readers_place(reader, report, undo):
    reader.open(report)
    place = "[id='gbs.correct']"
    reader.scroll_to(place)
    before, everything = reader.top(place), shown(reader)
    reader.search("halting")
    assert "gbs.correct" not in shown(reader)
    reader.back() if undo == "back" else reader.click("#clear")
    assert shown(reader) == everything
    assert reader.top(place) == pytest.approx(before, abs=2)


def test_clear_leaves_a_reader_at_the_result_that_was_being_read(reader, report):
    reader.open(report, "#claims")
    reader.click("[name=verdict][value=refuted]")
    found, place = shown(reader), "[id='gbs.log-bound.as-printed']"
    reader.scroll_to(place)
    before = reader.top(place)
    reader.click("#clear")
    assert reader.top(place) == pytest.approx(before, abs=2)
    reader.back()
    assert shown(reader) == found
    assert reader.top(place) == pytest.approx(before, abs=2)


def test_a_search_finds_what_it_names(reader, report, result):
    def found(words, what=".claim"):
        reader.click("#clear")
        reader.search(words)
        return shown(reader, what)

    reader.open(report, "#claims")
    sections = found("Hanneke's Theorem 2", ".item")
    assert "hanneke-theorem-2" in sections
    assert not {"hanneke-lemma-3", "jamieson-lemma-2"} & set(sections)
    assert set(found("errata")) == {claim.id for claim in result.claims if claim.erratum}
    assert "a2.correct" in found("A^2")
    assert found("A^2") == found("A²")


def test_a_match_inside_a_closed_fold_is_shown(reader, report):
    reader.open(report, "#claims")
    reader.search("vc_at_most")
    assert "vc_at_most" in reader.each(f"{COQ} dfn")
    assert reader.evaluate("CSS.highlights.get('found').size") > 0
    reader.click("#clear")
    assert reader.each(".claim details[open]") == []


def test_theorems_are_filtered_by_status(reader, report):
    reader.open(report, "#claims")
    reader.choose("#status", "printed")
    assert shown(reader, ".item") == ["hanneke-lemma-3", "jamieson-lemma-2"]
    reader.open(report, "?status=repaired")
    assert "jamieson-algorithm-1" in shown(reader, ".item")
    assert "hanneke-lemma-3" not in shown(reader, ".item")


def test_a_shared_view_links_to_its_matches(reader, report):
    reader.open(report, "?status=repaired")
    matches = shown(reader, ".item")
    reader.click(".when-filtered a")
    assert shown(reader, ".item") == matches
    assert 0 < reader.top(f"#{matches[0]}") < LAPTOP[1]


def test_a_whole_theorem_gives_its_scope_a_row(reader, report):
    reader.open(report, "#hanneke-theorem-2")
    opening = " ".join(reader.text("#hanneke-theorem-2 .theorem").split())
    assert "Scope pointwise separable classes" in opening
    assert "Left to prove" not in opening


def test_a_users_report_lists_a_refuted_step_and_what_rests_on_it(reader, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from labelproof.verify import Claim, for_all\n"
        "a = Claim('my.step', 'Squares grow.', for_all('x^2 >= x'))\n"
        "b = Claim('my.next', 'So does this.', for_all('x^2 + 1 >= x', using=a))\n"
        "c = Claim('my.last', 'And this.', for_all('x^2 + 2 >= x', using=b))\n"
    )
    page = write_report(run_suite(tmp_path / "mine.py", jobs=1), tmp_path / "out")
    reader.open(page)
    assert "my.step Refuted: Squares grow. Used by: my.next" in reader.text("#errata")
    for id in "my.next", "my.last":
        card = reader.text(f"[id='{id}']")
        assert "uses a refuted claim" in card
        assert "Rests on my.step" in card
    assert "Squares grow." in page.with_name("errata.md").read_text("utf-8")
    assert "broke" not in reader.text("body") + page.with_name("report.md").read_text("utf-8")


def test_thetas_page_names_its_family_its_symbols_and_its_bounds(reader, tmp_path):
    result = theta("sphere", dim=10, epsilon=0.01)
    reader.open(write_report(result, tmp_path), size=PHONE)
    assert "half-spaces on the sphere in 10 dimensions" in reader.text("h1")
    for words in "ε The accuracy", "ν The noise rate", "δ The chance":
        assert words in reader.text("#symbols")
    assert reader.each("#rate mfrac", "it.textContent")[:2] == ["12", "92"]
    assert reader.fits_the_window()
    for text in reader.text("main"), str(result):
        assert "at most 33,554,432 labels" in text
        assert "Both counts are upper bounds" in text
        assert "betainc" not in text


def test_theta_over_a_wide_range_gets_a_logarithmic_axis(reader, tmp_path):
    reader.open(write_report(theta("intervals", epsilon=[0.1, 1e-5]), tmp_path))
    heights = dict(reader.each("svg text", "[it.textContent, it.getBoundingClientRect().top]"))
    assert heights["10¹"] - heights["10²"] == pytest.approx(heights["10⁴"] - heights["10⁵"], abs=1)


def follow(reader, outcomes):
    """The answer that the page's plan gives, and the tests that it asks on the way."""
    steps = reader.each(".plan > li", "it.innerText.split('\\n').filter(Boolean)")
    number, asked = 1, 0
    while True:
        question, *lines = steps[number - 1]
        test = re.match(rf"{number}\. (.*)\?", question)[1]
        line, asked = next(x for x in lines if x.startswith(f"{outcomes[test]} → ")), asked + 1
        if "answer: " in line:
            return line.partition("answer: ")[2], asked
        number = int(line.rpartition(" ")[2])


@pytest.mark.parametrize(("objective", "deepest"), [("expected", 3), ("worst", 2)])
def test_analyze_leads_with_the_plan_that_was_asked_for(reader, cli, tmp_path, objective, deepest):
    rows = {"w": "1 0 0 1", "x": "0 1 0 1", "y": "0 0 1 0", "z": "0 0 0 0"}
    lines = [f"{name},{cells.replace(' ', ',')}" for name, cells in rows.items()]
    (tmp_path / "t.csv").write_text("\n".join(["name,a,b,c,d", *lines]))
    (tmp_path / "p.csv").write_text("name,prior\nw,90\nx,6\ny,2\nz,2\n")
    options = ["--prior", tmp_path / "p.csv", "--objective", objective, "--report", tmp_path / "o"]
    assert cli("analyze", tmp_path / "t.csv", *options).code == 0
    reader.open(tmp_path / "o" / "index.html", size=PHONE)
    assert objective in reader.each("h2")[0]
    assert "Start at step 1" in reader.text("#plan")
    assert reader.top("#step-1") < PHONE[1]
    assert reader.fits_the_window()
    spelled = {"0": "no", "1": "yes"}
    walks = [
        follow(reader, dict(zip("abcd", map(spelled.get, cells.split()), strict=True)))
        for cells in rows.values()
    ]
    assert [answer for answer, _ in walks] == list(rows)
    assert max(asked for _, asked in walks) == deepest


def test_a_long_plan_is_printed_whole(reader, tmp_path):
    table = np.array([[row >> bit & 1 for bit in range(7)] for row in range(128)])
    reader.open(write_report(analyze(table, time_limit=0.2), tmp_path))
    paper = on_paper(reader)
    assert paper.count("answer:") == 128
    assert all(f" {step}. " in paper for step in range(1, 128))
