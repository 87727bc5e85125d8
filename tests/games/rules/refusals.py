from contextlib import contextmanager

import pytest

from games.rules.protocol import Illegal, Malformed


@contextmanager
def refused(code, *, until=None, **details):
    with pytest.raises(Illegal) as caught:
        yield
    assert (caught.value.code, caught.value.until) == (code, until)
    assert details.items() <= caught.value.details.items()


@contextmanager
def malformed(code, **details):
    with pytest.raises(Malformed) as caught:
        yield
    assert caught.value.code == code
    assert details.items() <= caught.value.details.items()
