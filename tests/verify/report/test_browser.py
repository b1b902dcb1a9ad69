"""Drives the page in headless Chromium."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from labelproof.verify import load_results, write_report
from labelproof.verify.evidence.verdicts import Step

from .samples import FIGURED, SAMPLE, claim, odd_result, suite

REPORTS = Path(__file__).parents[3] / "reports"
LAPTOP, PHONE, A4 = (1280, 720), (390, 800), (700, 1000)


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    with api.sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", playwright.chromium.executable_path)
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            pytest.skip("there is no Chromium on PATH, and Playwright has installed none")
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


def shown(page):
    return page.locator(".claim:visible").evaluate_all("cards => cards.map(card => card.id)")


def test_a_reader_can_filter_search_and_link_offline(browser, tmp_path):
    claims = (*SAMPLE.claims, FIGURED["gbs.proposition-3"], *odd_result().claims)
    address = write_report(suite(*claims), tmp_path).as_uri()
    page = browser.new_context(offline=True).new_page()
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda complaint: complaints.append(complaint))

    page.goto(f"{address}#sphere.rate")
    card = page.locator("[id='sphere.rate']")
    assert card.get_by_text("cvc5 confirmed 2 of 3").is_visible()
    bar = page.locator("#filters").bounding_box()
    assert bar["y"] + bar["height"] <= card.bounding_box()["y"] < 200
    assert card.locator("msqrt").first.bounding_box()["height"] > 0
    assert len(shown(page)) == len(claims)

    page.select_option("#work", label="Hanneke (2007)")
    page.get_by_role("checkbox", name="refuted").check()
    assert shown(page) == ["sphere.rate.as-printed", "a2.terminates.as-printed"]
    page.get_by_role("checkbox", name="tested").check()
    page.fill("#search", "theorem 1")
    assert shown(page) == ["sphere.band", "sphere.rate.as-printed"]
    page.fill("#search", "no such words")
    assert shown(page) == []
    assert page.get_by_text("No claim matches").is_visible()

    page.click("#clear")
    assert len(shown(page)) == len(claims)
    page.fill("#search", "HALF-PLANES label")
    assert shown(page) == ["halfspace.worst-case"]
    page.click("#clear")

    page.click("#unfold")
    assert page.locator(".claim details:not([open])").count() == 0
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert set(requests) == {address}
    assert complaints == []

    plain = browser.new_context(java_script_enabled=False).new_page()
    plain.goto(address)
    assert plain.locator(".claim:visible").count() == len(claims)
    assert not plain.locator("#filters").is_visible()
    plain.locator("[id='sphere.rate'] .evidence summary").click()
    assert plain.get_by_text("3 for π").is_visible()


@pytest.fixture(scope="module")
def result():
    """The committed run of the whole suite, without the rows that figures are drawn from."""
    saved = load_results(REPORTS / "results.json")
    bare = (replace(c, steps=tuple(replace(s, rows=()) for s in c.steps)) for c in saved.claims)
    return replace(saved, claims=tuple(bare))


@pytest.fixture(scope="module")
def report(browser, result, tmp_path_factory):
    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.goto(write_report(result, tmp_path_factory.mktemp("whole")).as_uri())
    return page


@pytest.fixture
def page(report):
    """The one open report, as a new reader finds it."""
    resize(report, LAPTOP)
    report.click("#clear")
    report.evaluate("scrollTo(0, 0)")
    return report


@pytest.fixture(scope="module")
def small(browser, tmp_path_factory):
    long = "sqrt(" + " + ".join(f"x{n}^2" for n in range(30)) + ") >= 0"
    steps = Step("for all", "proved", goal=long), Step("for each", "bounded", code="word " * 60)
    sample = suite(*SAMPLE.claims, claim("a.b", steps=steps))
    return browser.new_page(), write_report(sample, tmp_path_factory.mktemp("small")).as_uri()


@pytest.fixture
def wide(small):
    """A small report, newly opened, with a formula and a line of code wider than any screen."""
    page, address = small
    resize(page, LAPTOP)
    page.goto(address)
    return page


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def at(page, id):
    return page.locator(f"[id='{id}']")


def settle(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def test_the_first_screen_has_every_theorem_with_its_status(page, result):
    entries = page.locator(".map li").evaluate_all(
        """all => all.map(entry =>
            [entry.querySelector(".status").innerText, entry.getBoundingClientRect().bottom])"""
    )
    assert [text.split()[-1] for text, _ in entries] == [t.standing for t in result.theorems]
    assert max(bottom for _, bottom in entries) <= LAPTOP[1]


def test_a_theorem_opens_with_its_statement_its_status_and_its_scope(page):
    page.locator(".map a[href='#hanneke-theorem-1']").click()
    opening = page.locator("#hanneke-theorem-1 > h3 + .theorem")
    assert "θ" in opening.locator(".formula").text_content()
    text = opening.inner_text()
    order = ["Half-spaces through the origin", "Status", "Scope", "Rests on"]
    assert sorted(order, key=text.index) == order
    assert 0 < opening.bounding_box()["y"] < 300


def test_back_returns_to_where_the_reader_was(page):
    page.locator("nav a[href='#hanneke-theorem-1']").click()
    link = at(page, "sphere.theorem-1.lower").get_by_role("link", name="sphere.band").first
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    before = link.bounding_box()["y"]
    link.click()
    at(page, "sphere.theorem-1.upper").locator(".evidence").evaluate("above => above.open = true")
    page.go_back()
    settle(page)
    assert abs(link.bounding_box()["y"] - before) <= 2


def test_a_link_to_a_repair_keeps_the_filter(page):
    page.get_by_role("checkbox", name="refuted").check()
    refuted = shown(page)
    at(page, "sphere.rate.as-printed").get_by_role("link", name="sphere.rate", exact=True).click()
    settle(page)
    assert page.get_by_role("checkbox", name="refuted").is_checked()
    assert set(shown(page)) == {*refuted, "sphere.rate"}
    assert 0 < at(page, "sphere.rate").bounding_box()["y"] < 200
    page.go_back()
    settle(page)
    assert shown(page) == refuted


def test_the_address_holds_the_filter_and_the_search(wide):
    wide.get_by_role("checkbox", name="conditional").check()
    wide.select_option("#work", label="Hanneke (2007)")
    wide.fill("#search", "θ cvc5")
    assert shown(wide) == ["sphere.rate"]
    address = wide.url
    wide.goto("about:blank")
    wide.goto(address)
    assert (shown(wide), wide.input_value("#search")) == (["sphere.rate"], "θ cvc5")
    assert wide.input_value("#work") == "hanneke-2007"
    assert wide.get_by_role("checkbox", name="conditional").is_checked()


@pytest.mark.parametrize(
    ("words", "found", "passed_over"),
    [
        ("Hanneke 2007", "theta.thresholds", "gbs.rule"),
        ("Vapnik", "hanneke-lemma-2", "hanneke-theorem-1"),
        ("NP-hard", "jamieson-hardness", "hanneke-theorem-1"),
        ("Sauer’s", "sauer.lemma", "gbs.rule"),
        ("kaariainen", "a2.noise-term", "gbs.rule"),
    ],
)
def test_search_finds_what_a_reader_types(page, words, found, passed_over):
    page.fill("#search", words)
    assert (at(page, found).is_visible(), at(page, passed_over).is_visible()) == (True, False)
    assert not page.get_by_text("No claim matches").is_visible()


def test_refuted_finds_only_the_refuted(page, result):
    page.fill("#search", "refuted")
    assert set(shown(page)) == {c.id for c in result.claims if c.verdict == "refuted"}


def test_a_fact_leads_to_what_rests_on_it(page):
    page.locator("#hanneke-theorem-1 .graph a", has_text="gamma-recurrence").click()
    assert page.url.endswith("#assumption-fact-gamma-recurrence")
    direct, _, inherited = page.locator(":target").inner_text().partition("Through them")
    assert "Used by: sphere.gamma-ratio" in direct
    assert "sphere.theorem-1.upper" in inherited
    assert "gbs.lemma-1" in at(page, "gbs.shrinkage").inner_text().partition("Used by")[2]


def test_an_assumption_has_the_same_anchor_in_another_report(page, wide):
    for report in page, wide:
        assert "log-tangent" in at(report, "assumption-fact-log-tangent").inner_text()


OUTSIDE_THE_PAGE = """() => [...document.querySelectorAll("math, pre, .graph svg, table")]
    .filter(part => {
        const box = part.getBoundingClientRect(), frame = part.closest(".formula, .scroll");
        const cut = frame && getComputedStyle(frame).overflowX !== "visible";
        return !part.checkVisibility() || cut || box.left + Math.max(box.width,
            part.matches("pre") ? part.scrollWidth : 0) > innerWidth;
    }).map(part => part.closest("[id]").id)"""


def test_print_keeps_formulas_code_and_graphs_whole(page, wide):
    for report in page, wide:
        report.evaluate("dispatchEvent(new Event('beforeprint'))")
        report.emulate_media(media="print")
        resize(report, A4)
        outside = report.evaluate(OUTSIDE_THE_PAGE)
        report.evaluate("dispatchEvent(new Event('afterprint'))")
        report.emulate_media(media="screen")  # with the folds closed, there is less to lay out
        assert outside == []


def test_on_a_phone_a_wide_formula_scrolls_and_the_page_does_not(page, wide):
    for report in page, wide:
        resize(report, PHONE)
        assert report.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    formula = at(wide, "a.b").locator(".formula").first
    end = formula.locator("msqrt mn").last
    assert end.bounding_box()["x"] > PHONE[0]
    formula.hover()
    wide.mouse.wheel(5000, 0)
    wide.wait_for_function(
        "end => end.getBoundingClientRect().right <= innerWidth", arg=end.element_handle()
    )


def test_the_first_tab_stop_skips_to_the_content(wide):
    wide.keyboard.press("Tab")
    assert wide.locator(":focus").inner_text() == "Skip to the content"
    assert wide.locator(":focus").bounding_box()["y"] >= 0
    wide.keyboard.press("Enter")
    assert wide.evaluate("document.activeElement.tagName") == "MAIN"


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_focus_never_hides_under_the_bar(wide, size):
    resize(wide, size)
    at(wide, "a.b").locator("summary").focus()
    for _ in range(20):
        wide.keyboard.press("Shift+Tab")
        top, bar, outline = wide.evaluate(
            """[document.activeElement.getBoundingClientRect().top,
                filters.getBoundingClientRect().bottom,
                getComputedStyle(document.activeElement).outlineStyle]"""
        )
        assert top >= bar
        assert outline != "none"


def test_a_filtered_or_partial_report_says_so(page, wide, result):
    assert f"All {len(result.claims)} claims" in page.locator("header").inner_text()
    page.fill("#search", "Sauer")
    header = page.locator("header").inner_text()
    assert f"filtered: {len(shown(page))} of {len(result.claims)} claims" in header
    assert "All " not in header
    header = wide.locator("header").inner_text()
    assert "This is a partial report" in header
    assert "All " not in header


def test_refuted_stands_only_before_the_refuted_sentence(page, result):
    labelled = page.get_by_text("Refuted:", exact=True).locator("..").all_text_contents()
    statements = {f"Refuted: {c.statement}" for c in result.claims if c.verdict == "refuted"}
    assert set(labelled) == statements


def test_a_witness_that_is_a_table_is_shown_as_one(page):
    rows = at(page, "gbs.lemma-2.depth.as-printed").locator(".grid tr").all_inner_texts()
    assert [row.split() for row in rows] == [
        ["point", "0", "prior"],
        ["row", "0", "0", "2/3"],
        ["row", "1", "1", "1/3"],
    ]
    assert page.locator("td", has_text="Problem(").count() == 0


def test_formulas_use_symbols_and_no_code_names(page):
    names = set(page.locator("mi").all_text_contents())
    assert [name for name in names if "_" in name] == []
    assert not names & {"theta", "epsilon", "rate", "opt", "star", "hat"}
