import re
import shutil
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from escale import translations
from escale.core import compat

HEADER = {
    "Language": "fr",
    "Content-Type": "text/plain; charset=UTF-8",
    "Plural-Forms": "nplurals=2; plural=(n > 1);",
}


def typeset(text: str) -> str:
    """French typography, so that nobody has to type its special spaces and apostrophes."""
    text = re.sub(r" (?=[?!;])", "\u202f", text.replace("'", "’"))
    return re.sub(r" (?=[:»])|(?<=«) ", "\u00a0", text)


class Command(BaseCommand):
    help = "Bring the French catalogues up to date with the source, and compile them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("apps", nargs="*", help=", ".join(translations.FOLDERS_OF_APPS))

    def handle(self, *args: Any, apps: list[str], **options: Any) -> None:
        apps = [compat.current_module(app.replace("/", ".")).replace(".", "/") for app in apps]
        if unknown := set(apps) - set(translations.FOLDERS_OF_APPS):
            raise CommandError(f"No catalogue belongs to {', '.join(sorted(unknown))}.")
        if not shutil.which("xgettext"):
            raise CommandError("This needs GNU gettext, and requirements-dev.txt installed.")
        missing = [
            text for app in apps or translations.FOLDERS_OF_APPS for text in self.update(app)
        ]
        if missing:
            raise CommandError("Translate these, then run this again:\n" + "\n".join(missing))

    def update(self, app: str) -> list[str]:
        import polib

        texts = polib.pofile(translations.extract(app))
        if not texts:
            return []
        path = translations.catalogue_path(app)
        path.parent.mkdir(parents=True, exist_ok=True)
        catalogue = polib.pofile(path) if path.exists() else polib.POFile()
        catalogue.merge(texts)
        catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
        catalogue.metadata, catalogue.wrapwidth = HEADER, 0
        for entry in catalogue:
            entry.msgstr = typeset(entry.msgstr)
            entry.msgstr_plural = {n: typeset(text) for n, text in entry.msgstr_plural.items()}
        catalogue.sort(key=lambda entry: (entry.msgid, entry.msgctxt or ""))
        catalogue.save(str(path))
        catalogue.save_as_mofile(str(path.with_suffix(".mo")))
        return [f"{app}: {entry.msgid}" for entry in catalogue.untranslated_entries()]
