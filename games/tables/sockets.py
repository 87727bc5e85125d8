"""A live page's WebSocket: actions come in, scenes and a heartbeat go out.

It is a plain ASGI application. A Channels consumer spends a task and a thread on every message.
"""

import asyncio
import io
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.middleware.csrf import CsrfViewMiddleware
from django.urls import path, re_path

from games.tables import actions, doors, heartbeat, scenes
from games.tables.actions import Receipt
from games.tables.attendant import Order
from games.tables.devices import known_device
from games.tables.gathering import Gathering
from games.tables.models import Table
from games.tables.refusals import Refusal
from games.tables.rooms import Visitor
from games.tables.round_trip import RoundTrip
from games.tables.scenes import Scene
from games.tables.threads import in_thread

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

SILENCE_LIMIT = 10  # seconds without a pong, after which the socket is taken for half open
FIRST_PINGS = 0.4  # seconds apart, until the round trip is known
MAX_WAITING = 64  # actions not yet applied, or receipts not yet read
TRY_AGAIN, UNREADABLE, TOO_BIG = 4000, 4400, 4413


def handshake_request(scope: Event) -> ASGIRequest:
    """The handshake as a request, so that pages and sockets read cookies the same way."""
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    request = ASGIRequest({**scope, "method": "GET", "scheme": scheme}, io.BytesIO())
    CsrfViewMiddleware(lambda request: None).process_request(request)  # type: ignore[arg-type]
    return request


def comes_from_our_page(request: ASGIRequest) -> bool:
    try:
        return urlsplit(request.headers.get("Origin", "")).netloc == request.get_host()
    except (DisallowedHost, ValueError):
        return False


async def connect(scope: Event, receive: Receive, send: Send) -> None:
    await receive()
    request, code = handshake_request(scope), scope["url_route"]["kwargs"].get("code")
    try:
        if not (code and comes_from_our_page(request) and known_device(request)):
            raise Refusal("")
        table, visitor = await in_thread(lambda: doors.admit(request, code))
    except Refusal:
        await send({"type": "websocket.close"})
    else:
        await send({"type": "websocket.accept"})
        await Socket(visitor, receive, send).serve(table)


class Socket:
    def __init__(self, visitor: Visitor, receive: Receive, send: Send) -> None:
        self._visitor, self._receive, self._send = visitor, receive, send
        self._round_trip = RoundTrip()
        self._scene: Scene | None = None
        self._receipts: list[Receipt] = []
        self._ping_is_due = False
        self._has_news = asyncio.Event()
        self._farewell: asyncio.Future[Event] = asyncio.Future()

    async def serve(self, table: Table) -> None:
        gathering = Gathering.join(table, self._visitor, self)
        self._beat()
        try:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(job) for job in (self._listen(gathering), self._speak())]
                farewell = await self._farewell
                for task in tasks:
                    task.cancel()
        finally:
            self._next_beat.cancel()
            gathering.leave(self._visitor)
        with suppress(OSError, RuntimeError):  # it may have closed first, or never read
            await asyncio.wait_for(self._send(farewell), SILENCE_LIMIT)

    def show(self, scene: Scene, receipt: Receipt | None) -> None:
        """Never waits: a slow reader skips to the newest scene and holds nobody up."""
        self._scene = scene
        self._receipts += [receipt] if receipt else []
        self._has_news.set()
        if len(self._receipts) > MAX_WAITING:
            self.dismiss()

    def dismiss(self, code: int = TRY_AGAIN, reason: str = "") -> None:
        if not self._farewell.done():
            self._farewell.set_result({"type": "websocket.close", "code": code, "reason": reason})

    async def _listen(self, gathering: Gathering) -> None:
        while (event := await self._receive())["type"] == "websocket.receive":
            text = event.get("text") or ""
            if len(text.encode() or event.get("bytes") or b"") > actions.MAX_BYTES:
                return self.dismiss(TOO_BIG, "A message has at most 4 KB.")
            try:
                fields = dict(json.loads(text))
                form = None if "pong" in fields else actions.read_form(fields)
            except (ValueError, TypeError, RecursionError):
                return self.dismiss(UNREADABLE, "A message is a JSON object.")
            if form is None:
                self._round_trip.pong(str(fields["pong"]))
            elif gathering.take(Order(self._visitor, form, self._round_trip.lag)) > MAX_WAITING:
                return self.dismiss(TRY_AGAIN, f"At most {MAX_WAITING} actions may wait.")
        return self.dismiss()

    async def _speak(self) -> None:
        shown = None
        with suppress(OSError, RuntimeError):  # the page has gone, as `_listen` is about to hear
            while await self._has_news.wait():
                self._has_news.clear()
                if self._ping_is_due:
                    self._ping_is_due = False
                    await self._say(scenes.header(ping=self._round_trip.ping()))
                scene, receipts, self._receipts = self._scene, self._receipts, []
                if scene and (receipts or (scene is not shown and scene != shown)):
                    await self._say(scenes.message(scene, shown, receipts))
                shown = scene

    def _say(self, text: str) -> Awaitable[None]:
        return self._send({"type": "websocket.send", "text": text})

    def _beat(self) -> None:
        patience = SILENCE_LIMIT - self._round_trip.silence
        if patience <= 0:
            self.dismiss()
            return
        self._ping_is_due = True
        self._has_news.set()
        interval = heartbeat.INTERVAL if self._round_trip.is_settled else FIRST_PINGS
        self._next_beat = heartbeat.after(min(interval, patience), self._beat)


routes = [
    path("t/<str:code>/socket", connect),  # type: ignore[arg-type]
    # Refused like a wrong code, rather than with an error.
    re_path("", connect),  # type: ignore[arg-type]
]
