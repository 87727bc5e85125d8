from playwright.sync_api import expect

from tests.browser.scoring.sheets import (
    button,
    cell,
    cut,
    keys,
    logged,
    opened,
    path,
    press,
    saved,
    start,
    totals,
    write,
)


def codes(page):
    button(page.locator(".dock"), "Partager la feuille").tap()
    expect(page.locator("#share .qr svg")).to_have_count(2)
    found = page.locator("#share .code").all_inner_texts()
    button(page, "Fermer").tap()
    return found


def test_two_phones_write_at_once_and_the_overwritten_one_is_told(phone, site):
    page = start(phone(None))
    other = opened(phone(path(page)))
    for one in (page, other):
        cut(one)
    keys(page, "5", "")
    write(page, 2, 1, "1")
    keys(other, "6", "8")
    page.wifi.mend()
    saved(page)
    other.wifi.mend()
    for one in (page, other):
        totals(one, "7", "8")
    expect(page.locator("#notices")).to_contain_text("Léa, Manche 1 : 5 → 6")
    expect(other.locator("#notices .notice")).to_have_count(0)
    assert len(logged(site)) == 4

    button(page, "Remettre le mien").tap()
    totals(other, "6", "8")
    page.reload()
    saved(page)
    expect(page.locator("#notices .notice")).to_have_count(0)


def test_an_update_leaves_someone_who_is_typing_alone(phone):
    page = start(phone(None))
    other = opened(phone(path(page)))
    press(page, "3+6")
    places = lambda: [one.bounding_box() for one in (cell(page, 1, 1), button(page, "OK"))]  # noqa: E731
    before = places()
    keys(other, "40", "2")
    totals(page, "40", "2")
    expect(page.locator("#announcer")).to_contain_text("Tom, Manche 1 : 2")
    expect(page.locator("#keypad input")).to_be_focused()
    assert places() == before
    keys(page, "+2")
    totals(other, "11", "2")


def test_a_watcher_and_the_big_display_follow_the_game_and_its_rematch(phone):
    page = start(phone(None))
    keys(page, "3", "9")
    _, watch_code = codes(page)
    watcher = phone("/")
    watcher.get_by_label("On vous a donné un code").fill(watch_code.lower())
    button(watcher, "Rejoindre").tap()
    display = phone(f"/t/{watch_code}?ecran", viewport={"width": 1280, "height": 720})
    write(page, 2, 1, "10")
    totals(watcher, "13", "9")
    expect(watcher.locator("#board button, #keypad")).to_have_count(0)
    expect(display.get_by_role("listitem")).to_have_text(["1 Léa 13", "2 Tom 9"])
    button(page, "Terminer").tap()
    expect(display.get_by_role("heading", name="Bravo, Léa")).to_be_visible()
    button(page, "Revanche").tap()
    expect(display.get_by_role("listitem")).to_have_text(["· Léa —", "· Tom —"])
    expect(watcher.get_by_role("link", name="Regarder la revanche")).to_be_visible()
