"""What changes in each process that a test starts."""

import atexit
import gc
import os

# Imports and OCR give way to any other work, and would starve behind the tests beside them.
os.nice = lambda increment: 0

# A quarter of the time to start and stop Django goes on collecting garbage.
gc.set_threshold(200_000)
atexit.register(gc.freeze)
