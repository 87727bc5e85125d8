"""A connection's round trip, timed by the server alone."""

import secrets
import time
from collections import deque
from statistics import median_low


class RoundTrip:
    def __init__(self) -> None:
        self._sent: dict[str, float] = {}
        self._samples: deque[float] = deque(maxlen=5)
        self._last_heard = time.monotonic()
        self.lag = 0  # in ms: the median of the last few

    def ping(self) -> str:
        self._sent[token := secrets.token_hex(3)] = time.monotonic()
        return token

    def pong(self, token: str) -> None:
        if (sent := self._sent.pop(token, None)) is not None:
            self._last_heard = time.monotonic()
            self._samples.append(self._last_heard - sent)
            self.lag = round(median_low(self._samples) * 1000)

    @property
    def is_settled(self) -> bool:
        return len(self._samples) >= 3

    @property
    def silence(self) -> float:
        return time.monotonic() - self._last_heard
