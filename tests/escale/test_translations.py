import re
from collections import defaultdict

import polib
import pytest

from escale import translations
from tests.programs import need

APPS = [app for app in translations.FOLDERS_OF_APPS if (translations.ROOT / app).is_dir()]


def entries(app, suffix=".po"):
    path = translations.catalogue_path(app).with_suffix(suffix)
    found = (polib.pofile if suffix == ".po" else polib.mofile)(path) if path.exists() else []
    return {
        (entry.msgctxt, entry.msgid): tuple(entry.msgstr_plural.values()) or (entry.msgstr,)
        for entry in found
    }


@pytest.mark.parametrize("app", APPS)
def test_every_marked_text_has_its_french(app):
    need("xgettext")
    marked = {(entry.msgctxt, entry.msgid) for entry in polib.pofile(translations.extract(app))}
    assert marked == {key for key, french in entries(app).items() if all(french)}


@pytest.mark.parametrize("app", APPS)
def test_the_compiled_catalogue_is_current(app):
    assert entries(app, ".mo") == entries(app)


@pytest.mark.parametrize("app", APPS)
def test_a_translation_names_no_value_that_its_source_lacks(app):
    path = translations.catalogue_path(app)
    for entry in polib.pofile(path) if path.exists() else []:
        known = set(re.findall(r"%\(\w+\)", entry.msgid + entry.msgid_plural))
        french = entry.msgstr + "".join(entry.msgstr_plural.values())
        assert set(re.findall(r"%\(\w+\)", french)) <= known, entry.msgid


def test_apps_agree_on_a_shared_text():
    """Django merges the catalogues, so a second meaning needs a context."""
    meanings = defaultdict(set)
    for app in APPS:
        for key, french in entries(app).items():
            meanings[key].add(french)
    assert {key: found for key, found in meanings.items() if len(found) > 1} == {}
