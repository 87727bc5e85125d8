"""What the site does by itself, and what the desk says of it."""

import shutil
import subprocess
import threading
from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.conf import settings as site_settings
from django.contrib.auth.models import User
from django.utils import timezone

from escale import tasks
from escale.backups import automatic
from escale.celery import app
from escale.core import worker
from games.matches import lifecycle
from games.tables.models import Table
from tests.guest import words
from tests.site import Site, wait_until

INSTALLED_LAST_WEEK = (
    "from django.db.migrations.recorder import MigrationRecorder as Recorder;"
    "from django.utils import timezone; from datetime import timedelta;"
    "Recorder.Migration.objects.update(applied=timezone.now() - timedelta(days=7))"
)
ASKED_AGAIN_AT_THAT_MOMENT = """
import time_machine
from django.core.management import call_command
from escale.backups import automatic
with time_machine.travel(automatic.nightly()[0].made_at, tick=False):
    call_command("backup", "--nightly")
"""


@pytest.fixture
def desk(client, settings, tmp_path, db):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    client.force_login(User.objects.create(username="host", is_staff=True))
    return lambda: words(client.get("/hote/").text)


def test_a_site_with_no_set_up_backs_itself_up_once_a_night(tmp_path, blank_data):
    with Site(tmp_path / "site", copy_of=blank_data) as site:
        site.shell(INSTALLED_LAST_WEEK)
        site.start()
        [backup] = wait_until(lambda: list(site.data.glob("backups/*_nightly.zip")), 90)
        assert str(backup) in site.shell(ASKED_AGAIN_AT_THAT_MOMENT)
    site.run("restore", backup)


def test_the_nightly_backup_finds_folders_that_were_given_as_relative_paths(tmp_path, blank_data):
    site = Site(tmp_path / "site", copy_of=blank_data)
    site.environment |= {"ESCALE_DATA_DIR": "site", "ESCALE_BACKUP_DIR": "key"}
    code = f"{INSTALLED_LAST_WEEK}; from escale import tasks; tasks.back_up()"
    subprocess.run(
        site.command("shell", "-c", code), cwd=tmp_path, env=site.environment, check=True
    )
    assert len(list(tmp_path.glob("key/*_nightly.zip"))) == 1


def test_a_nightly_backup_that_fails_leaves_its_reason_for_the_desk(tmp_path, blank_data):
    with Site(tmp_path / "site", copy_of=blank_data, ESCALE_BACKUP_DIR="/dev/null/key") as site:
        site.shell(INSTALLED_LAST_WEEK)
        site.start()
        failure = site.data / "failures" / tasks.back_up.name
        reason = wait_until(lambda: failure.exists() and failure.read_text(), 90)
    assert reason == "The backup cannot be written to /dev/null/key (Not a directory)."


def test_every_scheduled_task_exists():
    app.loader.import_default_modules()
    assert {entry["task"] for entry in site_settings.CELERY_BEAT_SCHEDULE.values()} <= set(
        app.tasks
    )


def test_the_desk_shows_a_failed_task_until_it_succeeds(desk, monkeypatch):
    lifecycle.open_match("coffre", "anne")
    Table.objects.update(changed_at=timezone.now() - timedelta(days=3))
    with monkeypatch.context() as broken:
        broken.setattr(lifecycle, "sweep", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            tasks.sweep()
    assert "Tâches en échec 1" in desk()
    assert "division by zero" in desk()
    tasks.sweep()
    assert "Tâches en échec 0" in desk()
    assert not Table.objects.exists()


def test_the_desk_shows_the_last_backup_and_warns_when_it_is_old(desk, monkeypatch):
    assert "Dernière sauvegarde pas encore" in desk()
    backup = automatic.Backup(timezone.now(), automatic.Occasion.NIGHT)
    backup.path.parent.mkdir()
    backup.path.touch()
    assert f"Dernière sauvegarde {timezone.localtime(backup.made_at):%d/%m/%Y %H:%M}" in desk()
    assert "plus de deux jours" not in desk()
    monkeypatch.setattr(timezone, "now", lambda: backup.made_at + timedelta(days=3))
    assert "plus de deux jours" in desk()


@pytest.mark.parametrize(
    ("megabytes", "shown", "warns"), [(2048, "2,0 G", False), (5, "5,0 M", True)]
)
def test_the_desk_shows_the_free_disk(desk, monkeypatch, megabytes, shown, warns):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=megabytes << 20))
    assert f"Place libre {shown}" in desk()
    assert ("presque plein" in desk()) == warns


def test_the_embedded_clock_goes_on_when_the_wall_clock_is_set_back(settings, monkeypatch):
    settings.CELERY_BEAT_SCHEDULE = {
        "often": {"task": "often", "schedule": 0.01},
        "seldom": {"task": "seldom", "schedule": 3600},
    }
    woken = []

    def wake(task):
        woken.append(task)
        clock.shift(-3600)
        if len(woken) == 5:
            worker.stopping.set()

    monkeypatch.setattr(worker, "wake", wake)
    monkeypatch.setattr(worker, "stopping", threading.Event())
    with time_machine.travel(timezone.now()) as clock:
        worker._run_schedule()
    assert sorted(woken) == ["often"] * 4 + ["seldom"]
