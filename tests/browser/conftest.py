import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.programs import unavailable
from tests.wifi import Wifi

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = chromium.find(playwright) or unavailable("Chromium could not be installed")
        yield playwright.chromium.launch(executable_path=path, args=chromium.ARGUMENTS)


@pytest.fixture
def phone(browser, site):
    """Make a page on a new French phone, at 360×640, on plain HTTP, with its own `page.wifi`.

    `host="127.0.0.1"` gives what HTTPS allows. A script error on any page fails the test.
    """
    made, errors = [], []

    def on_console(message):
        network = "Failed to load resource" in message.text or "WebSocket" in message.text
        if message.type == "error" and not network:
            errors.append(message.text)

    def make(path="/", *, host=chromium.HOUSE, round_trip_ms=0, **options):
        wifi = Wifi(site.port, round_trip_ms)
        defaults = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "locale": "fr-FR"}
        context = browser.new_context(base_url=f"http://{host}:{wifi.port}", **defaults | options)
        made.append((context, wifi))
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.on("console", on_console)
        page = context.new_page()
        page.wifi = wifi
        if path:
            page.goto(path)
        return page

    yield make
    for context, wifi in made:
        context.close()
        wifi.close()
    assert errors == []
