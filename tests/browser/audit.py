"""What every page and game state must pass: axe in light and dark, and a 320 px screen."""

from axe_playwright_python.sync_playwright import Axe

FINISH_ANIMATIONS = """() => document.getAnimations().forEach((animation) =>
    animation.effect.getTiming().iterations === Infinity ? animation.cancel() : animation.finish()
)"""


def faults(page):
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        page.evaluate(FINISH_ANIMATIONS)
        rules = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
        for violation in Axe().run(page, options=rules).response["violations"]:
            nodes = [node["html"][:120] for node in violation["nodes"][:2]]
            found.append(f"{page.url} ({scheme}): {violation['id']} {nodes}")
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    if page.evaluate("document.documentElement.scrollWidth") > 320:
        found.append(f"{page.url} scrolls sideways")
    page.set_viewport_size(size)
    return found


def faults_with_dialogs(page):
    found = faults(page)
    for dialog in page.locator("dialog:has(button)").all():
        dialog.evaluate("dialog => dialog.showModal()")
        found += faults(page)
        dialog.evaluate("dialog => dialog.close()")
    return found
