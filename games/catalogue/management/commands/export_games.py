import io
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from escale.core import database
from games.catalogue.lists import export

FORMATS = {"csv": export.as_csv, "json": export.as_json}


class Command(BaseCommand):
    help = "Write the imported games to the standard output, in a form that imports again."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=FORMATS, default="csv")

    def handle(self, *args: Any, **options: Any) -> None:
        database.prepare()
        if isinstance(sys.stdout, io.TextIOWrapper):  # whatever the terminal's own habits
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        for piece in FORMATS[options["format"]]():
            self.stdout.write(piece, ending="")
