"""A restore under a running site: its processes step out, and come back with a fresh memory.

They remember matches, tables and the secret. None of that may outlive the data it came from.
"""

import os
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from escale import environment, locks, network

PATIENCE = 60  # seconds


@contextmanager
def called() -> Iterator[None]:
    """Have the data to ourselves."""
    with ExitStack() as held:
        try:
            held.enter_context(locks.holding("intermission", patience=PATIENCE))
            held.enter_context(locks.holding("present", patience=PATIENCE))
        except locks.Busy:
            raise CommandError(
                _("The data is still in use, so nothing was restored. Stop the site and try again.")
            ) from None
        yield


@contextmanager
def kept_off() -> Iterator[None]:
    """Wait for the end of a restore, if there is one, and make the next one wait for us."""
    with ExitStack() as held:
        with locks.holding("intermission", shared=True):
            held.enter_context(locks.holding("present", shared=True))
        yield


@contextmanager
def observed(step_out: Callable[[], None], listener: socket.socket) -> Iterator[None]:
    """Run a server until `step_out` ends it, then its command again. Callers queue meanwhile."""
    over, is_called = threading.Event(), threading.Event()

    def watch() -> None:
        while not over.wait(0.5):
            if locks.is_taken("intermission"):
                is_called.set()
                step_out()

    with listener.dup() as spare, ExitStack() as held:  # the server closes its own
        held.enter_context(kept_off())
        if environment.secret(settings.DATA_DIR) == settings.SECRET_KEY:
            threading.Thread(target=watch, name="intermission", daemon=True).start()
            held.callback(over.set)
            yield
            if not is_called.is_set():
                return
        _start_again(spare)


def _start_again(listener: socket.socket) -> NoReturn:
    sys.stdout.flush()
    network.hand_down(listener)
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
