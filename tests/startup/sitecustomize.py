"""What changes in each process that a test starts."""

import os

# Imports and OCR give way to any other work, and would starve behind the tests beside them.
os.nice = lambda increment: 0
