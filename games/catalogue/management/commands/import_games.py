import json
import os
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.db.models import Sum
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from tqdm import tqdm

from escale.core import database, restore_lock, worker
from games.catalogue.imports import running, uploads
from games.catalogue.imports.outcome import outcome
from games.catalogue.imports.report import COUNTS, Line, Report
from games.catalogue.models import Import, Rulebook
from games.catalogue.rulebooks import reading


class Command(BaseCommand):
    help = "Import lists of games, rulebooks, folders and zips, and wait until they are searchable."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")
        parser.add_argument("--json", action="store_true", dest="as_json")

    @restore_lock.shared()
    def handle(
        self, *args: Any, paths: list[Path], dry_run: bool, as_json: bool, **options: Any
    ) -> None:
        database.prepare()
        self.tell(self.bring(paths, dry_run), dry_run, as_json)

    def bring(self, paths: list[Path], dry_run: bool) -> Report:
        sources = [(path.name or str(path), path) for path in paths]
        batch = Import(
            name=uploads.label([name for name, _path in sources]), language=get_language()
        )
        with tqdm(desc=_("Rows and files"), unit="", disable=None, leave=False) as bar:
            if dry_run:
                return running.preview(sources, batch, bar.update)
            running.apply_at_once(sources, batch, bar.update)
        self.read_rulebooks()
        return outcome(batch)

    def tell(self, report: Report, dry_run: bool, as_json: bool) -> None:
        if as_json:
            shown = {name: getattr(report, name) for name in (*COUNTS, "problems", "notes")}
            self.stdout.write(json.dumps(shown))
        else:
            self.stdout.write("\n".join(_sentences(report, dry_run)))
        if report.failed:
            first = next(line for line in report.problems if line["kind"] == "failure")
            count = ngettext("%(n)d failure.", "%(n)d failures. The first:", report.failed)
            raise CommandError(f"{count % {'n': report.failed}} {_sentence(first)}")

    def read_rulebooks(self) -> None:
        """Read all that waits, including what an interrupted import left, beside any worker."""
        reading.retry_scans()
        waiting = Rulebook.objects.waiting()
        total = waiting.count()
        bar = tqdm(desc=_("Rulebooks"), total=total, unit="", disable=None if total else True)
        with bar, ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as readers:
            try:
                while rulebooks := list(waiting.order_by("pk")):
                    turns = [readers.submit(_read, rulebook) for rulebook in rulebooks]
                    while wait(turns, timeout=0.5).not_done:
                        pages = waiting.aggregate(read=Sum("pages_read"))["read"]
                        bar.set_postfix_str(f"p. {pages or 0}", refresh=False)
                        bar.update(max(total - waiting.count() - bar.n, 0))
                    if not any([turn.result() for turn in turns]):  # noqa: C419
                        time.sleep(0.5)  # a worker has the rest
                bar.update(total - bar.n)
            except KeyboardInterrupt:
                worker.stopping.set()
                readers.shutdown(cancel_futures=True)
                raise CommandError(
                    _("Stopped. Reading goes on at the next import or start.")
                ) from None


def _read(rulebook: Rulebook) -> bool:
    try:
        return reading.read(rulebook)
    finally:
        connection.close()


def _sentence(line: Line) -> str:
    place = [line["file"]]
    if line["row"]:
        place.append(_("row %(row)s") % line)
    if line["column"]:
        place.append(_("column “%(column)s”") % line)
    return f"{', '.join(place)} — {line['message']}"


def _sentences(report: Report, dry_run: bool) -> Iterator[str]:
    yield from map(_sentence, report.problems)
    if report.lines_left_out:
        yield _("%(n)d more lines are not shown.") % {"n": report.lines_left_out}
    yield _(
        "Added: %(added)d. Updated: %(updated)d. Unchanged: %(unchanged)d. "
        "Skipped: %(skipped)d (duplicates: %(duplicates)d). Failed: %(failed)d."
    ) % vars(report)
    if dry_run:
        yield _("This was a dry run: nothing was changed.")
