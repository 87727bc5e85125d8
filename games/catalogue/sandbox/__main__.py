"""The child's side: run one generator under the caps, and print what it yields as JSON lines."""

import json
import os
import sys
from contextlib import suppress
from pkgutil import resolve_name

from games.catalogue.reasons import Unreadable


def cap(memory: int) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(15)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if memory:
            with suppress(ValueError):  # macOS refuses, and so does a lower cap already in place
                resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


def main() -> None:
    job, memory, arguments = json.loads(sys.argv[1])
    cap(memory)
    try:
        for value in resolve_name(job)(*arguments):
            print(json.dumps({"value": value}), flush=True)
    except Unreadable as error:
        print(json.dumps({"error": error.code}))
    except MemoryError:
        print(json.dumps({"error": "heavy"}))
    except BrokenPipeError:  # the parent is gone
        os._exit(1)


if __name__ == "__main__":
    main()
