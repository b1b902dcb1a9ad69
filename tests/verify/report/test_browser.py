"""Drives the page in headless Chromium."""

import shutil

import pytest

from labelproof.verify import write_report

from .samples import FIGURED, SAMPLE, odd_result, suite


@pytest.fixture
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

    # A link to a claim that is filtered out brings it back.
    page.locator("#trusted-base").get_by_role("link", name="sphere.rate").first.click()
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
    plain.locator("[id='sphere.rate'] summary").click()
    assert plain.get_by_text("3 for π").is_visible()
