"""What a drill changes in each process of the site, by putting this folder on its PYTHONPATH."""

import atexit
import gc
import os
import threading
import time
from pathlib import Path


def follow_clock(file: Path) -> None:
    """Set the wall clock off by the seconds that the file holds. The monotonic one stays true."""
    import time_machine

    true_start = time.time() - time.monotonic()
    clock = time_machine.travel(time.time() + int(first := file.read_text()), tick=True).start()

    def follow(offset: str) -> None:
        while True:
            time.sleep(0.05)
            if (asked := file.read_text()) != offset:
                clock.move_to(true_start + time.monotonic() + int(offset := asked))

    threading.Thread(target=follow, args=[first], daemon=True).start()


# Imports and OCR give way to play, and would wait for ever behind a crowd that never rests.
os.nice = lambda increment: 0

# A quarter of the time to start and stop Django goes on collecting garbage.
gc.set_threshold(200_000)
atexit.register(gc.freeze)

if clock_file := os.environ.get("DRILL_CLOCK"):
    follow_clock(Path(clock_file))
