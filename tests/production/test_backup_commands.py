"""`backup`, `restore` and `start`, run as a host would."""

import asyncio
import json
import stat
from zipfile import ZipFile

import pytest

from tests.client import Phone
from tests.moves import sit_together
from tests.site import Site

OLDER = ("migrate", "sessions", "zero")  # the data then has a migration to go through
NEWER = (
    "from django.db.migrations.recorder import MigrationRecorder as Recorder;"
    "Recorder.Migration.objects.create(app='scoring', name='9999_from_the_future')"
)


def store(site, name, content):
    (site.data / "files" / name).parent.mkdir(parents=True, exist_ok=True)
    (site.data / "files" / name).write_bytes(content)


def refusal(site, *arguments):
    done = site.run(*arguments, check=False)
    assert done.returncode
    assert "Traceback" not in done.stderr
    return done.stderr


def rows_of(path):
    """Without the revisions, which a restore moves on."""
    with ZipFile(path) as zipped:
        names = [name for name in zipped.namelist() if name.startswith("rows/")]
        tables = {name: list(map(json.loads, zipped.open(name))) for name in names}
    return {
        name: [dict(zip(columns, row, strict=True)) | {"revision": 0} for row in rows]
        for name, (columns, *rows) in tables.items()
    }


@pytest.fixture
def idle(tmp_path, blank_data):
    return Site(tmp_path / "idle", copy_of=blank_data)


def test_a_serving_site_goes_back_to_its_backup_and_keeps_what_that_replaced(new_site, tmp_path):
    async def story(site):
        site.start()
        anne, basile = Phone(site.port), Phone(site.port)
        code = await sit_together("coffre", [anne, basile])
        store(site, "rulebooks/old", b"old")
        await asyncio.to_thread(site.run, "backup", tmp_path / "monday.zip")  # pongs must go on

        await anne.act(table="rename", seat=0, name="Tuesday")
        await anne.act(table="pause")
        later = anne.open_table("diamino")
        (site.data / "files/rulebooks/old").unlink()
        store(site, "rulebooks/new", b"new")
        shown = anne.revision
        said = (await asyncio.to_thread(site.run, "restore", tmp_path / "monday.zip")).stdout

        anne.request("/")  # it waits for the site to reopen
        await anne.join(code)
        assert anne.revision > shown
        assert (anne.facts["paused"], "Tuesday" in str(anne.regions)) == (False, False)
        assert (await anne.act(table="pause"))["code"] == ""
        assert [path.name for path in site.data.glob("files/*/*")] == ["old"]
        assert anne.open_table("diamino") != later

        [set_aside] = site.data.glob("backups/*_before-restore.zip")
        assert str(set_aside) in said
        await asyncio.to_thread(site.run, "restore", set_aside)
        assert anne.request(f"/t/{later}")[0].endswith(later)
        assert (site.data / "files/rulebooks/new").read_bytes() == b"new"

    asyncio.run(story(new_site))


def test_a_backup_moves_a_sqlite_site_to_either_database_with_its_seats(site, new_site, tmp_path):
    async def story():
        anne, basile = Phone(site.port), Phone(site.port)
        code = await sit_together("coffre", [anne, basile])
        site.stop()
        site.run("backup", tmp_path / "before.zip")
        new_site.run("restore", tmp_path / "before.zip")
        new_site.run("backup", tmp_path / "after.zip")
        assert rows_of(tmp_path / "after.zip") == rows_of(tmp_path / "before.zip")

        new_site.start()
        await anne.join(code, new_site.port)
        assert (await anne.act(table="pause"))["code"] == ""
        assert "Le Coffre" in Phone(new_site.port).request("/ludotheque/?q=coffre")[1]
        assert Phone(new_site.port).open_table("coffre")

    asyncio.run(story())
    assert stat.S_IMODE((tmp_path / "before.zip").stat().st_mode) == 0o600


def test_start_backs_up_only_when_a_migration_is_due_and_that_backup_restores(new_site):
    new_site.start()
    code = Phone(new_site.port).open_table("coffre")
    new_site.stop()
    assert not list(new_site.data.glob("backups/*migration.zip"))
    new_site.run(*OLDER)
    new_site.start()
    [backup] = new_site.data.glob("backups/*_before-migration.zip")
    assert "rows/sessions.session.jsonl" not in rows_of(backup)
    new_site.run("restore", backup)
    assert Phone(new_site.port).request(f"/t/{code}")[0].endswith(code)


def test_no_migration_runs_when_its_backup_cannot_be_written(idle):
    idle.run(*OLDER)
    (idle.data / "backups").write_text("in the way")
    assert "backups" in refusal(idle, "start", "--port", 0)
    assert "[ ] 0001_initial" in idle.run("showmigrations", "sessions").stdout


def test_newer_data_is_refused_and_an_older_backup_can_replace_it(idle, tmp_path):
    idle.run("backup", tmp_path / "older.zip")
    idle.shell(NEWER)
    assert "newer version" in refusal(idle, "start", "--port", 0)
    assert "newer version" in refusal(idle, "backup", tmp_path / "newer.zip")
    assert "unreadable-" in idle.run("restore", tmp_path / "older.zip").stdout
    with idle:
        idle.start()


def test_a_wrecked_database_is_named_then_set_aside_by_a_restore(idle, tmp_path):
    idle.run("backup", tmp_path / "sound.zip")
    (idle.data / "escale.sqlite3").write_bytes(b"wrecked" * 1000)
    assert "The database cannot be used" in refusal(idle, "start", "--port", 0)
    idle.run("restore", tmp_path / "sound.zip")
    [kept] = idle.data.glob("unreadable-*/escale.sqlite3")
    assert kept.read_bytes() == b"wrecked" * 1000
    with idle:
        idle.start()


def test_a_backup_replaces_another_but_no_other_file(idle, tmp_path):
    for _ in range(2):
        idle.run("backup", tmp_path / "backup.zip")
    assert "is not a backup" in refusal(idle, "backup", idle.data / "secret")
    assert "cannot be written" in refusal(idle, "backup", idle.data / "secret/backup.zip")
    assert "no data" in refusal(Site(tmp_path / "typo"), "backup", tmp_path / "backup.zip")
    assert "No such file" in refusal(idle, "restore", tmp_path / "missing.zip")
