"""`start --reload`: serve from a child process, and replace it whenever a source file changes.

Django's own reloader keeps its process when a template changes, but boards cache what they have
rendered, and static files are collected at the start.
"""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.utils.autoreload import StatReloader

from escale import network

FOLDERS = ("escale", "games", "scoring", "templates")
SUFFIXES = {".py", ".html", ".css", ".js", ".svg", ".toml", ".md", ".mo"}


class Watcher(StatReloader):
    has_changed = False

    def watched_files(self, include_globs: bool = True) -> Iterator[Path]:
        for folder in FOLDERS:
            files = (settings.PACKAGE_DIR.parent / folder).rglob("*")
            yield from (path for path in files if path.suffix in SUFFIXES)

    def notify_file_changed(self, path: object) -> None:
        self.has_changed = True


def serve(listener: socket.socket) -> None:
    """Until interrupted. A child that fails to start has shown why, and waits for the fix."""
    watcher = Watcher()
    ticks = watcher.tick()
    while True:
        with _child(listener):
            while not watcher.has_changed:
                next(ticks)
        watcher.has_changed = False


@contextmanager
def _child(listener: socket.socket) -> Iterator[None]:
    paths = [str(settings.PACKAGE_DIR.parent), os.environ.get("PYTHONPATH")]
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "escale.development_settings",
        "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        network.LISTENER_VARIABLE: str(listener.fileno()),
    }
    command = [sys.executable, "-m", "escale", "start"]
    with subprocess.Popen(command, env=environment, pass_fds=[listener.fileno()]) as child:
        try:
            yield
        finally:
            child.terminate()
