"""A live page's WebSocket: actions come in, scenes and a heartbeat go out."""

import asyncio
import io
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.middleware.csrf import CsrfViewMiddleware
from django.urls import path, re_path

from games.tables import actions, doors, scenes
from games.tables.actions import Receipt
from games.tables.devices import known_device
from games.tables.gathering import HEARTBEAT, Gathering
from games.tables.refusals import Refusal
from games.tables.rooms import Form, Visitor
from games.tables.round_trip import RoundTrip
from games.tables.scenes import Scene
from games.tables.threads import in_thread

SILENCE_LIMIT = 10  # seconds without a pong, after which the socket is taken for half open
MAX_WAITING = 64  # actions not yet applied, or receipts not yet read
TRY_AGAIN, UNREADABLE, TOO_BIG = 4000, 4400, 4413


def handshake_request(scope: dict[str, Any]) -> ASGIRequest:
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


class TableSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = None  # one relay a process listens to Redis, not each socket
    visitor: Visitor
    gathering: Gathering | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would cross into a thread here, to close connections that we do not open.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        request = handshake_request(self.scope)
        code = self.scope["url_route"]["kwargs"].get("code")
        try:
            if not (code and comes_from_our_page(request) and known_device(request)):
                raise Refusal("")
            table, self.visitor = await in_thread(lambda: doors.admit(request, code))
        except Refusal:
            await self.close()
            return
        await self.accept()
        self.round_trip = RoundTrip()
        self.inbox: asyncio.Queue[Form] = asyncio.Queue(MAX_WAITING)
        self.scene: Scene | None = None
        self.receipts: list[Receipt] = []
        self.has_news = asyncio.Event()
        self.dismissed = asyncio.Event()
        self.gathering = Gathering.join(table, self)
        self.serving = asyncio.create_task(self.serve(self.gathering))

    async def disconnect(self, code: int) -> None:
        if self.gathering:
            self.serving.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.serving.done():
            return
        if len((text_data or "").encode() or bytes_data or b"") > actions.MAX_BYTES:
            await self.refuse(TOO_BIG, "A message has at most 4 KB.")
            return
        try:
            fields = dict(json.loads(text_data or ""))
            if "pong" not in fields:
                self.inbox.put_nowait(actions.read_form(fields))
                return
        except (ValueError, TypeError, RecursionError):
            await self.refuse(UNREADABLE, "A message is a JSON object.")
        except asyncio.QueueFull:
            await self.refuse(TRY_AGAIN, f"At most {MAX_WAITING} actions may wait.")
        else:
            self.round_trip.pong(str(fields["pong"]))

    async def refuse(self, code: int, reason: str) -> None:
        self.serving.cancel()
        await asyncio.wait([self.serving])
        await self.close(code, reason)

    def show(self, scene: Scene, receipts: Sequence[Receipt]) -> None:
        """Never waits: a slow reader skips to the newest scene and holds nobody up."""
        self.scene = scene
        self.receipts += receipts
        self.has_news.set()
        if len(self.receipts) > MAX_WAITING:
            self.dismiss()

    def dismiss(self) -> None:
        self.dismissed.set()

    async def serve(self, gathering: Gathering) -> None:
        """Run the socket's jobs until one of them ends."""
        jobs = [self.apply_actions(gathering), self.send_scenes(), self.beat(), self.watch()]
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            gathering.leave(self)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        with suppress(OSError, RuntimeError):  # the peer may have closed first
            await self.close(TRY_AGAIN)

    async def apply_actions(self, gathering: Gathering) -> None:
        while True:
            form = await self.inbox.get()
            while (
                receipt := await gathering.perform(self, form, self.round_trip.milliseconds)
            ).held:
                await asyncio.sleep((receipt.wait or 1) / 1000)

    async def send_scenes(self) -> None:
        shown = None
        while await self.has_news.wait():
            self.has_news.clear()
            scene, receipts, self.receipts = self.scene, self.receipts, []
            if scene and (receipts or scene != shown):
                await self.send(scenes.message(scene, shown, receipts))
                shown = scene

    async def beat(self) -> None:
        while True:
            await self.send(scenes.header(ping=self.round_trip.ping()))
            await asyncio.sleep(HEARTBEAT if self.round_trip.is_settled else 0.4)

    async def watch(self) -> None:
        while not self.dismissed.is_set() and self.round_trip.silence < SILENCE_LIMIT:
            with suppress(TimeoutError):
                await asyncio.wait_for(
                    self.dismissed.wait(), SILENCE_LIMIT - self.round_trip.silence
                )


routes = [
    path("t/<str:code>/socket", TableSocket.as_asgi()),
    re_path("", TableSocket.as_asgi()),  # refused like a wrong code, rather than with an error
]
