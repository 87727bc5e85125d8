"""A small filled site, and a walk through every page that its links lead to."""

import re
from urllib.parse import urlsplit

from django.urls import resolve

from tests.games.catalogue import files

GAMES = """Code;Titre;Joueurs;Âge;Durée;Étagère
phare;Le Phare;2-4;8;30;Salon B2
loups;Les Loups;8-18;10;30;Salon B1
"""


def fill_shelves(site, folder):
    (folder / "jeux.csv").write_text(GAMES)
    (folder / "phare_rg.pdf").write_bytes(files.pdf(files.RULES))
    site.run("import_games", folder / "jeux.csv", folder / "phare_rg.pdf")


def become_host(page, site):
    page.goto(re.search(r"/hote/\S+", site.log())[0])
    page.get_by_label("Nom d’utilisateur").fill("hote")
    page.get_by_label("Mot de passe", exact=True).fill("tuiles-et-des")
    page.get_by_label("Confirmation").fill("tuiles-et-des")
    page.get_by_role("button", name="Créer mon compte").tap()
    page.wait_for_url("**/hote/")


def walk(page, *starts):
    """Open one page of each route that links lead to, and give the route's name."""
    waiting, seen = list(starts), set()
    while waiting:
        address = waiting.pop(0)
        route = resolve(urlsplit(address).path).view_name
        if route in seen and address not in starts:
            continue
        seen.add(route)
        is_page = (
            "fetch(address).then(answer => answer.headers.get('Content-Type').includes('html'))"
        )
        if page.evaluate(f"address => {is_page}", address):
            assert page.goto(address).ok, address
            links = page.locator("a[href^='/']")
            waiting += links.evaluate_all("links => links.map(link => link.getAttribute('href'))")
            yield route
