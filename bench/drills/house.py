"""The processes of one site, ready to be broken."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tests.servers import PostgreSQL, Redis
from tests.site import ROOT, Site

HOST = {"username": "host", "password": "a drill's password"}


def celery_command(role: str) -> list[str]:
    """The one that the role's systemd unit runs."""
    unit = (ROOT / f"deploy/escale-{role}.service").read_text()
    _program, *arguments = unit.partition("ExecStart=")[2].splitlines()[0].split()
    return [sys.executable, "-m", "celery", *arguments]


class House(ExitStack):
    """One process on SQLite or, if `spread`, two and a worker on PostgreSQL and Redis."""

    def __init__(self, folder: Path, *, spread: bool, own_clock: bool) -> None:
        super().__init__()
        self.folder, self.spread, self.own_clock = folder, spread, own_clock

    def open(self, settings: str = "escale.settings", copy_of: Path | None = None) -> None:
        variables = {
            "DJANGO_SETTINGS_MODULE": settings,
            "PYTHONPATH": str(Path(__file__).with_name("rigging")),
        }
        if self.own_clock:
            self.set_clock(0)
            variables["DRILL_CLOCK"] = str(self.folder / "clock")
        if self.spread:
            self.postgresql = self.enter_context(PostgreSQL())
            self.redis = self.enter_context(Redis())
            variables |= {
                "DATABASE_URL": self.postgresql.url(),
                "REDIS_URL": self.redis.url(),
                "ESCALE_WORKER": "external",
            }
        self.web = self.enter_context(Site(self.folder / "data", copy_of, **variables))
        self.webs = [self.web, self._twin("web")] if self.spread else [self.web]
        for web in self.webs:
            web.start()
        self.inside("make_host", **HOST)
        if self.spread:
            self.worker = self._twin("worker")
            self.start_worker()
            self._twin("beat").launch(celery_command("beat"))

    def _twin(self, name: str) -> Any:
        return self.enter_context(self.web.twin(name))

    def start_worker(self) -> None:
        self.worker.launch(celery_command("worker"))

    def set_clock(self, seconds_ahead: int) -> None:
        (self.folder / "next").write_text(str(seconds_ahead))
        (self.folder / "next").replace(self.folder / "clock")  # never read half written

    def inside(self, function: str, **arguments: object) -> Any:
        """Call a function of `inside.py` on the site's own database."""
        call = f"inside.{function}(**{arguments})"
        code = f"import json; from bench.drills import inside; print(json.dumps({call}))"
        return json.loads(self.web.shell(code))

    def port(self, number: int) -> int:
        """Neighbours at a table are served by different processes, if there are several."""
        return int(self.webs[number % len(self.webs)].port)
