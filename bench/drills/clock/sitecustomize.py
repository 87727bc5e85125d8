"""With this folder on its PYTHONPATH, a process has a wall clock of its own.

It is off by the seconds that a file holds, and follows that file. The monotonic clock stays true.
"""

import os
import threading
import time
from pathlib import Path

import time_machine

FILE = Path(os.environ["DRILL_CLOCK"])
TRUE_START = time.time() - time.monotonic()

offset = FILE.read_text()
clock = time_machine.travel(time.time() + int(offset), tick=True).start()


def follow(offset: str) -> None:
    while True:
        time.sleep(0.05)
        if (asked := FILE.read_text()) != offset:
            clock.move_to(TRUE_START + time.monotonic() + int(offset := asked))


threading.Thread(target=follow, args=[offset], daemon=True).start()
