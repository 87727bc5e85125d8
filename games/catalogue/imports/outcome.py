"""An import's report as of now: its rulebooks are read, and may fail, after it is applied."""

from copy import deepcopy

from django.utils.translation import gettext as _

from games.catalogue import reasons
from games.catalogue.imports.report import Report
from games.catalogue.models import Import, Rulebook


def outcome(batch: Import) -> Report:
    report = Report(**deepcopy(batch.report))
    for path, state, problem in batch.rulebooks.exclude(problem="").values_list(
        "path", "state", "problem"
    ):
        if state == Rulebook.State.FAILED:
            report.added -= 1
            report.rulebooks -= 1
            report.fail(path, reasons.sentence(problem))
        else:
            report.doubt(path, reasons.sentence(problem))
    for path in Rulebook.objects.in_review().filter(added_by=batch).values_list("path", flat=True):
        report.doubt(
            path, _("Its game is unsure. Choose it at the hosts’ desk, under “To review”.")
        )
    return report
