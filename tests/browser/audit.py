"""What every page and game state must pass: axe in light and dark, 320 px, text at 200%."""

from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT

# Only the violations come back: the full report takes longer to carry than to make.
VIOLATIONS = """async () => {
    const options = { rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] };
    return (await axe.run(options)).violations;
}"""
FINISH_ANIMATIONS = """() => document.getAnimations().forEach((animation) =>
    animation.effect.getTiming().iterations === Infinity ? animation.cancel() : animation.finish()
)"""

# What passes under the sticky button can be scrolled clear of it, which axe does not know.
SET_THUMBS = """position => document.querySelectorAll(".thumb").forEach(
    (thumb) => (thumb.style.position = position)
)"""
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"
MISFITS = """() => [...document.querySelectorAll(".felt button")].filter((button) => {
    const { width, top, right, bottom, left } = button.getBoundingClientRect();
    const isOut = top < 0 || left < 0 || right > innerWidth || bottom > innerHeight;
    const isCut = button.matches(".button") && button.scrollWidth > button.clientWidth;
    return width && (isOut || isCut);
}).map((button) => button.outerHTML.slice(0, 80))"""
# Width, height and size of text: phones, large text, a phone on its side, a tablet, a desktop.
SCREENS = [(320, 540, 100), (360, 640, 200), (640, 320, 100), (768, 1024, 100), (1366, 680, 100)]


@contextmanager
def screen(page, width, height, text=100):
    size = page.viewport_size
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    yield
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(size)


def faults(page):
    found = []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.evaluate(SET_THUMBS, "static")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        page.evaluate(FINISH_ANIMATIONS)
        for violation in page.evaluate(VIOLATIONS):
            nodes = [node["html"][:120] for node in violation["nodes"][:2]]
            found.append(f"{page.url} ({scheme}): {violation['id']} {nodes}")
    page.evaluate(SET_THUMBS, "")
    for width, text in [(320, 100), (360, 200)]:
        with screen(page, width, 640, text):
            if page.evaluate(SCROLLS_SIDEWAYS):
                found.append(f"{page.url} scrolls sideways at {width} px, text at {text}%")
    return found


def board_faults(page):
    """A board also fits every screen, with no scrolling."""
    found = faults(page)
    for size in SCREENS:
        with screen(page, *size):
            page.evaluate(FINISH_ANIMATIONS)
            found += [f"{size}: {misfit} does not fit" for misfit in page.evaluate(MISFITS)]
            if page.evaluate("document.documentElement.scrollHeight > innerHeight"):
                found.append(f"{size}: the board scrolls")
    return found


def faults_with_dialogs(page):
    found = faults(page)
    for dialog in page.locator("dialog:has(button)").all():
        dialog.evaluate("dialog => dialog.showModal()")
        found += faults(page)
        dialog.evaluate("dialog => dialog.close()")
    return found
