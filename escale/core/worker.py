"""Background work with nothing to install: a Celery worker and its clock, in threads of `start`.

Tasks do their heavy work in child processes, so these threads mostly wait.
"""

import logging
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)

STOP_TIMEOUT = 5.0
START_DELAY = 1.0  # seconds for the first page, before Celery is even imported

# Set when the process is asked to stop. A long task checks it, and hands its work back.
stopping = threading.Event()


def wake(task: str) -> None:
    """Ask for a scheduled task now. If the broker is down, its next turn will do."""
    from kombu.exceptions import OperationalError

    from escale.core.celery import app

    try:
        with app.connection_for_write() as broker:
            app.send_task(task, connection=broker.ensure_connection(max_retries=0), retry=False)
    except OperationalError as error:
        logger.warning("The broker does not answer: %s", error)


@contextmanager
def embedded() -> Iterator[None]:
    if settings.EMBEDDED_WORKER:
        threading.Thread(target=_work, name="worker", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        _let_tasks_stop()
        # Its thread may still take a message while Python exits, and call that a crash.
        logging.getLogger("celery.worker").disabled = True


def _let_tasks_stop() -> None:
    state = sys.modules.get("celery.worker.state")
    deadline = time.monotonic() + STOP_TIMEOUT
    while getattr(state, "active_requests", None) and time.monotonic() < deadline:
        time.sleep(0.05)


def _work() -> None:
    if stopping.wait(START_DELAY):
        return
    from escale.core.celery import app

    controller = app.WorkController(
        pool_cls="threads",
        concurrency=settings.RULEBOOK_READERS + 3,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        use_eventloop=False,
    )
    threading.Thread(target=_run_schedule, name="clock", daemon=True).start()
    controller.start()


def _run_schedule() -> None:
    """Each task runs at the start, to go on where it stopped, then at its interval.

    Not Celery's beat: it follows the wall clock, and stalls for as long as that was set back.
    """
    schedule: Any = settings.CELERY_BEAT_SCHEDULE
    due = dict.fromkeys(schedule, time.monotonic())
    while not stopping.wait(min(due.values()) - time.monotonic()):
        name = min(due, key=due.__getitem__)
        due[name] = time.monotonic() + schedule[name]["schedule"]
        wake(schedule[name]["task"])
