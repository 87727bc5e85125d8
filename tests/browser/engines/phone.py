"""A French 360×640 page behind its own Wi-Fi, used through WebDriver commands."""

from contextlib import suppress

from tests.browser.engines.drivers import Refused
from tests.site import wait_until

# The loopback address, spelt so that browsers take it for the house's plain HTTP.
HOUSE = "[::ffff:127.0.0.1]"
SCREEN = [360, 640]
FIND = """const [selector, name] = arguments;
const words = (text) => text.replace(/\\s+/g, " ").trim();
const all = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility()
    && words(each.ariaLabel ?? each.textContent).startsWith(name));"""
WHERE_TO_TAP = """const [target] = all;
if (!target || target.disabled || document.readyState !== "complete") return null;
if ("localResting" in target.dataset) return null; // a sheet would take this for a double tap
target.scrollIntoView({ block: "nearest", behavior: "instant" });
const box = target.getBoundingClientRect();
const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
return target.contains(document.elementFromPoint(x, y)) ? [x, y] : null;"""
WATCH = """if (!window.errors) {
    const keep = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`);
    addEventListener("error", (event) => keep(event.message));
    addEventListener("unhandledrejection", (event) => keep(event.reason));
    window.errors = true;
}"""


class Phone:
    def __init__(self, send, wifi):
        self.send, self.wifi = send, wifi
        self.goto("/")
        self.evaluate("document.cookie = 'django_language=fr'")
        self.goto("/")
        # Windows and pointers are measured in the screen's pixels, not the page's.
        self.scale = round(self.evaluate("outerWidth / innerWidth"))
        wait_until(self._fit)

    def _fit(self):
        inner = self.evaluate("[innerWidth, innerHeight]")
        height = self.evaluate("outerHeight") + (SCREEN[1] - inner[1]) * self.scale
        self.send("SetWindowRect", width=SCREEN[0] * self.scale, height=height)
        return inner == SCREEN

    def _run(self, script, *arguments):
        return self.send("ExecuteScript", script=WATCH + script, args=arguments)

    def goto(self, path):
        self.send("Navigate", url=f"http://{HOUSE}:{self.wifi.port}{path}")

    def evaluate(self, expression):
        return self._run(f"return {expression}")

    def texts(self, selector):
        with suppress(Refused):  # the page is on its way out
            return self._run(FIND + "return all.map((each) => words(each.innerText))", selector, "")
        return []

    def shows(self, selector, *expected):
        with suppress(AssertionError):
            wait_until(lambda: self.texts(selector) == list(expected))
        assert self.texts(selector) == list(expected)
        assert self.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def _where(self, selector, name=""):
        with suppress(Refused):
            return self._run(FIND + WHERE_TO_TAP, selector, name)

    def _touch(self, point):
        x, y = (length * self.scale for length in point)
        steps = [{"type": "pointerMove", "duration": 0, "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "hand", "actions": steps}])

    def tap(self, name="", among="button, a"):
        """Wait for the thing to be uncovered, still and ready."""

        def settled():
            return (point := self._where(among, name)) == self._where(among, name) and point

        self._touch(wait_until(settled))

    def snatch(self, selector):
        """Tap the thing if it is there: in a race it may be gone."""
        if point := self._where(selector):
            self._touch(point)

    def fill(self, selector, text):
        self.tap(among=selector)
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def leave(self):
        """Gives the errors that the site's scripts have thrown."""
        errors = self.evaluate("sessionStorage.errors ?? ''")
        self.send("Navigate", url="about:blank")
        return errors
