from playwright.sync_api import expect


def test_a_guest_switches_to_english_and_back(phone):
    page = phone()
    page.get_by_role("button", name="English").tap()
    expect(page.get_by_role("link", name="Keep score")).to_be_visible()
    page.get_by_role("button", name="Français").tap()
    expect(page.get_by_role("link", name="Compter les points")).to_be_visible()


def test_a_wrong_code_is_explained_and_kept(phone):
    page = phone()
    page.get_by_label("On vous a donné un code").fill("abc12")
    page.get_by_role("button", name="Rejoindre").tap()
    expect(page.locator("#code-error")).to_contain_text("Aucune table ne porte ce code")
    expect(page.get_by_label("On vous a donné un code")).to_have_value("abc12")
