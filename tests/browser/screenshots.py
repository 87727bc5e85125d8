"""Take the README's screenshots from a real site: `python -m tests.browser.screenshots`."""

import tempfile

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.online import players
from tests.browser.scoring import sheets
from tests.site import ROOT, Site


def save(page, name, after=2200):
    page.wait_for_timeout(after)  # for what is moving to land
    page.add_style_tag(content=".hint { display: none } [data-local-hinted] { outline: 0 }")
    page.screenshot(path=ROOT / "docs/screenshots" / f"{name}.png", animations="disabled")


def take(anne, basile):
    anne.goto("/")
    save(anne, "home")

    sheets.start(anne, "jeu=diamino", ("Anne", "Basile", "Chloé"))
    if not anne.locator("#keypad").is_visible():
        sheets.cell(anne, 1, 1).tap()
    sheets.keys(anne, "3+6+2", "1", "0", "17", "2", "1")
    sheets.press(anne, "8+4")
    save(anne, "sheet")

    pages = [anne, basile]
    for game, is_a_good_moment in {
        "diamino": lambda: anne.locator(".line .tile").count() > 20 and players.step(anne) == "lay",
        "coffre": lambda: anne.locator(".tray .won").count() and players.step(anne) == "buy",
    }.items():
        players.sit_together(game, pages)
        players.start(pages)
        players.play_until(game, pages, is_a_good_moment)
        save(anne, game)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Site(data) as site, sync_playwright() as playwright:
        site.start()
        path = chromium.find(playwright)
        browser = playwright.chromium.launch(executable_path=path, args=chromium.ARGUMENTS)
        phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "locale": "fr-FR"}
        take(*(browser.new_page(base_url=site.url, **phone) for _ in range(2)))
