"""The parent's side: start a child, pass on what it yields, and never leave it behind."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from typing import Any

from games.catalogue import limits
from games.catalogue.reasons import Unreadable

ROOT = Path(__file__).resolve().parents[3]


class Crashed(Unreadable):
    """The child died without a word. The file may be to blame, or the machine."""

    def __init__(self) -> None:
        super().__init__("heavy")


def stream(
    job: str,
    *arguments: object,
    tick: Callable[[], object] = lambda: None,
    seconds: float = limits.CHILD_SECONDS,
    memory: int = limits.CHILD_MEMORY,
) -> Generator[Any, None, None]:
    """Run the generator `job` ("module:name"). `seconds` is the longest wait for one value.

    `tick` is called at least twice a second, and may raise to stop the child.
    """
    order = json.dumps([f"games.catalogue.{job}", memory, arguments], default=str)
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __package__, order],
        env=os.environ | {"PYTHONPATH": path, "OMP_THREAD_LIMIT": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        # Its own group, to be stopped with its Tesseract. Not its own session: Linux shares
        # the processor equally between sessions, whatever their niceness.
        process_group=None if sys.platform == "win32" else 0,
    )
    lines: Queue[bytes] = Queue()
    threading.Thread(target=_listen, args=(process, lines), daemon=True).start()
    try:
        while (line := _next(lines, tick, seconds)).endswith(b"\n"):
            message = json.loads(line)
            if "error" in message:
                raise Unreadable(message["error"])
            yield message["value"]
        if process.wait():
            raise Crashed
    finally:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def _listen(process: subprocess.Popen[bytes], lines: Queue[bytes]) -> None:
    assert process.stdout
    with process.stdout:
        for line in process.stdout:
            lines.put(line)
    lines.put(b"")


def _next(lines: Queue[bytes], tick: Callable[[], object], seconds: float) -> bytes:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        tick()
        with suppress(Empty):
            return lines.get(timeout=0.5)
    raise Unreadable("slow")
