import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.programs import unavailable
from tests.site import Site
from tests.wifi import Wifi

expect.set_options(timeout=20_000)

# htmx logs these two when `hx-sync` replaces a request that is still under way, as on a busy
# machine. A request that fails logs another error, which does fail the test.
REPLACED_REQUEST = ("htmx:afterRequest", "htmx:sendAbort")


@pytest.fixture(scope="package")
def playwright():
    """It keeps an event loop running, beside which the ORM and `asyncio.run` refuse to work.

    With this scope, it stops whenever a process goes on to a test outside this folder.
    """
    with sync_playwright() as playwright:
        yield playwright


def launch(playwright, path):
    path = path or chromium.find(playwright) or unavailable("Chromium could not be installed")
    return playwright.chromium.launch(executable_path=path, args=chromium.ARGUMENTS)


@pytest.fixture(scope="package")
def headless_shell(playwright):
    with launch(playwright, chromium.headless_shell()) as browser:
        yield browser


@pytest.fixture
def browser(request, playwright):
    if request.node.get_closest_marker("full_chromium"):
        with launch(playwright, None) as browser:
            yield browser
    else:
        yield request.getfixturevalue("headless_shell")


@pytest.fixture(scope="package")
def shared_site(tmp_path_factory, blank_data):
    with Site(tmp_path_factory.mktemp("shared") / "site", copy_of=blank_data) as site:
        site.start()
        yield site
    assert "Traceback" not in site.log(), site.log()


@pytest.fixture
def visited_site(request):
    """The test's own `site` if it has one. Otherwise a shared one, where its phones are new.

    A test asks for `site` when it changes or reads what is not private to its phones.
    """
    if "site" in request.fixturenames:
        yield request.getfixturevalue("site")
    else:
        site = request.getfixturevalue("shared_site")
        already = len(site.log())
        yield site
        assert "Traceback" not in site.log()[already:], site.log()[already:]


@pytest.fixture
def phone(browser, visited_site):
    """Make a page on a new French phone, at 360×640, on plain HTTP, with its own `page.wifi`.

    `host="127.0.0.1"` gives what HTTPS allows. A script error on any page fails the test.
    """
    made, errors = [], []

    def on_console(message):
        network = "Failed to load resource" in message.text or "WebSocket" in message.text
        if message.type == "error" and not (network or message.text.startswith(REPLACED_REQUEST)):
            errors.append(message.text)

    def make(path="/", *, host=chromium.HOUSE, round_trip_ms=0, **options):
        wifi = Wifi(visited_site.port, round_trip_ms)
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
