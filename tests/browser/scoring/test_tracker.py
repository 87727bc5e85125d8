from playwright.sync_api import expect

from tests.browser.scoring.sheets import button, cut, logged, saved, start, tap_twice, waiting


def tap(page, *names):
    for name in names:
        button(page.locator(".dock"), name).tap()


def turn_of(page, name):
    expect(page.get_by_role("heading", name=f"À toi, {name}")).to_be_visible()


def test_the_simple_tracker_from_names_to_winner(phone):
    page = start(phone(None), "feuille=coffre", ["Léa", "Tom", "Zoé"])
    button(page, "Tom est le plus jeune").tap()
    tap(page, "chapeau", "chapeau")
    expect(page.locator("#toast")).to_contain_text("déjà sur la grille")
    tap(page, "sac")
    turn_of(page, "Zoé")
    tap_twice(button(page, "Au suivant"))
    turn_of(page, "Léa")
    tap(page, "Au suivant", "couronne", "escarpin")
    expect(page.get_by_role("heading", name="Bravo, Tom")).to_be_visible()
    expect(button(page, "Revanche")).to_be_visible()


def test_the_detailed_tracker_goes_on_offline_with_undo_and_corrections(phone, site):
    page = start(phone(None), "feuille=coffre", choices=["Les diamants aussi"])
    button(page, "2 diamants").press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Léa secoue le coffre")
    expect(button(page, "escarpin")).to_be_focused()
    saved(page)
    cut(page)
    tap(page, "Annuler", "4 diamants", "Troc −1", "couronne")
    turn_of(page, "Tom")
    tap(page, "2 diamants", "sac")
    expect(page.locator("#toast")).to_contain_text("2 en main, 3 à payer")
    tap(page, "Corriger")
    button(page.locator("#correction-2"), "Un diamant de plus").tap()
    button(page.locator("#correction-2"), "chapeau").tap()
    button(page, "Fermer").tap()
    waiting(page, 7)

    def matches_the_table():
        turn_of(page, "Tom")
        expect(page.locator("[data-chest]")).to_have_text("27")
        expect(page.locator("#hand-1").get_by_role("img")).to_have_accessible_name("couronne")
        expect(page.locator("#hand-2").get_by_role("img")).to_have_accessible_name("chapeau")

    matches_the_table()
    page.wifi.mend()
    saved(page)
    page.reload()
    matches_the_table()
    assert len(logged(site)) == 8
