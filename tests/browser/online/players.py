"""Players who know only what their page shows, and act only by tapping it."""

import time

from playwright.sync_api import TimeoutError as TapMissed
from playwright.sync_api import expect

TITLES = {"coffre": "Le Coffre aux Diamants", "diamino": "Diamino"}
COFFRE_BUTTONS = {"shake": "#shake", "buy": ".buyable", "swap": ".payments button", "pass": "#pass"}


def connected(page, how="socket"):
    expect(page.locator("html")).to_have_attribute("data-live", how)
    return page


def choose(page, game, button):
    page.goto("/")
    page.get_by_role("link", name="Jouer en ligne").tap()
    page.get_by_role("form", name=TITLES[game]).get_by_role("button", name=button).tap()
    page.wait_for_url("**/t/*")


def sit_together(game, pages, names=("Anne", "Basile", "Chloé", "Driss")):
    """The first page opens a table, and the others join it by its code."""
    opener = pages[0]
    choose(opener, game, "Entre amis")
    opener.get_by_label("Prénom").fill(names[0])
    opener.get_by_label("Prénom").press("Enter")
    code = opener.locator("#table-code").inner_text()
    for page, name in zip(pages[1:], names[1:], strict=False):
        page.goto("/")
        page.get_by_label("On vous a donné un code").fill(code.lower())
        page.get_by_role("button", name="Rejoindre").tap()
        page.get_by_label("Prénom").fill(name)
        page.get_by_role("button", name="M’asseoir").tap()
        expect(opener.locator(".seats")).to_contain_text(name)
    return code


def start(pages):
    pages[0].get_by_role("button", name="Commencer").tap()
    for page in pages:
        expect(page.locator("#prompt [data-step]")).to_be_visible()


def step(page):
    return page.evaluate(
        """document.querySelector("#result > *") ? "over"
           : document.querySelector("#ready:enabled") ? "ready"
           : document.querySelector("#prompt [data-step]")?.dataset.step"""
    )


def centre_of(page, selector):
    return page.evaluate(
        """selector => {
            const box = document.querySelector(selector)?.getBoundingClientRect();
            return box?.width && [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        selector,
    )


def tap(page, selector):
    """Tap where the thing is now, as a finger does: in a race it may be gone by then."""
    if centre := centre_of(page, selector):
        page.touchscreen.tap(*centre)


def needed(page):
    return page.evaluate("""document.getElementById("needed")?.textContent""")


def diamino_move(page, tap=tap):
    """Do what the page asks for."""
    asked = step(page)
    if asked in ("lay", "redraw"):
        tap(page, f'.tile[data-face="{needed(page)}"]:not([data-local-gone])')
    elif asked in ("joker", "blocked") and page.evaluate("!document.querySelector('#draw.brass')"):
        tap(page, '.tile[data-face="*"]')
    elif selector := {
        "joker": "#draw",
        "draw": "#draw",
        "stock": "#draw",
        "shout": "#shout",
        "ready": "#ready",
    }.get(asked):
        tap(page, selector)
    return asked


def coffre_move(page):
    asked = step(page)
    if asked == "swap":
        try:
            page.locator("#open-swap").tap(timeout=2000)
            page.locator(COFFRE_BUTTONS["swap"]).first.tap(timeout=2000)
        except TapMissed:
            page.keyboard.press("Escape")
    elif selector := COFFRE_BUTTONS.get(asked):
        tap(page, selector)
    return asked


MOVES = {"coffre": coffre_move, "diamino": diamino_move}


def play_until(game, pages, is_done, seconds=400):
    deadline = time.monotonic() + seconds
    while not is_done():
        assert time.monotonic() < deadline, [step(page) for page in pages]
        for page in pages:
            MOVES[game](page)
        pages[0].wait_for_timeout(40)


def play_to_the_end(game, pages):
    play_until(game, pages, lambda: all(step(page) == "over" for page in pages))
    for page in pages:
        expect(page.locator(".victory")).to_be_visible()
