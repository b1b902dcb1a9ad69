"""What a reader does in a browser, in Chromium through Playwright and in Firefox through Selenium.

Firefox is driven only where Selenium is installed, and firefox-esr and geckodriver are on the path.
"""

import shutil
from base64 import b64decode
from contextlib import contextmanager

import pytest

LAPTOP, PHONE = (1280, 720), (390, 800)


class Reader:
    def open(self, page, ending="", size=LAPTOP):
        self.goto("about:blank")
        self.resize(*size)
        self.goto(page.as_uri() + ending)

    def each(self, selector, value="it.innerText"):
        """A value of each element that is shown."""
        found = f"[...document.querySelectorAll({selector!r})]"
        return self.evaluate(f"{found}.filter(it => it.checkVisibility()).map(it => {value})")

    def text(self, selector):
        return " ".join(" ".join(self.each(selector)).split())

    def top(self, selector):
        return self.each(selector, "it.getBoundingClientRect().top")[0]

    def scroll_to(self, selector):
        self.evaluate(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
        self.settle()

    def back(self):
        self.evaluate("new Promise(done => { onpopstate = () => done(0); history.back(); })")
        self.settle()

    def settle(self):
        self.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)))")

    def fits_the_window(self):
        return self.evaluate("document.documentElement.scrollWidth <= innerWidth")


class Chromium(Reader):
    def __init__(self, browser):
        self.page = browser.new_page()
        self.page.set_default_timeout(120_000)
        self.goto, self.evaluate, self.click = self.page.goto, self.page.evaluate, self.page.click

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def search(self, words):
        self.page.click("#search")
        self.page.keyboard.type(words)

    def choose(self, menu, value):
        self.page.select_option(menu, value)

    def printed(self):
        return self.page.pdf()


class Firefox(Reader):
    def __init__(self, driver):
        self.driver, self.goto = driver, driver.get

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def resize(self, width, height):
        window, size = self.driver.current_window_handle, {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=window, viewport=size)

    def search(self, words):
        self.click("#search")
        self.driver.switch_to.active_element.send_keys(words)

    def choose(self, menu, value):
        self.click(f"{menu} [value={value}]")

    def printed(self):
        return b64decode(self.driver.print_page())


@contextmanager
def firefox():
    webdriver = pytest.importorskip("selenium.webdriver", reason="Selenium is not installed")
    program, gecko = shutil.which("firefox-esr"), shutil.which("geckodriver")
    if not (program and gecko):
        pytest.skip("firefox-esr and geckodriver are not both on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(gecko)) as driver:
        yield Firefox(driver)
