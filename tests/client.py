"""A phone without a browser: plain requests and a table's socket, spoken as the pages do."""

import asyncio
import json
import re
import secrets
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from http.cookiejar import CookieJar
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection, connect

REGION = re.compile(r'<div id="([\w-]+)" hx-swap-oob="region">')


class Phone:
    def __init__(self, port: int, device_cookie: str = "") -> None:
        """A phone with `device_cookie` is that device at a table's socket, and asks for no page."""
        self.port = port
        self._device_cookie = device_cookie
        self.cookies = CookieJar()
        self.headers: dict[str, str] = {}
        self.code = ""
        self.regions: dict[str, str] = {}
        self.facts: dict[str, Any] = {}
        self.revision = -1
        self.pings = 0
        self.last_message = ""
        self.shown_at = 0.0
        self.characters = 0
        self.changed = asyncio.Event()
        self.socket: ClientConnection
        self._receipts: dict[str, asyncio.Future[dict[str, Any]]] = {}

    @cached_property
    def _opener(self) -> urllib.request.OpenerDirector:
        return urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        )

    def request(self, path: str, form: dict[str, Any] | None = None) -> tuple[str, str]:
        """The address reached, and its text."""
        return self._open(path, None if form is None else urlencode(form, doseq=True).encode())

    def upload(self, path: str, name: str, content: bytes) -> tuple[str, str]:
        boundary = secrets.token_hex(16)
        part = f'Content-Disposition: form-data; name="files"; filename="{name}"'
        body = f"--{boundary}\r\n{part}\r\n\r\n".encode() + content
        kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self._open(path, body + f"\r\n--{boundary}--\r\n".encode(), **kind)

    def _open(self, path: str, body: bytes | None, **headers: str) -> tuple[str, str]:
        if body is not None:
            if not self.cookies:
                self.request("/")
            token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
            headers["X-CSRFToken"] = str(token)
        address = f"http://127.0.0.1:{self.port}{path}"
        request = urllib.request.Request(address, body, self.headers | headers)
        with self._opener.open(request, timeout=30) as response:
            return response.url, response.read().decode()

    def open_table(self, game: str, **form: Any) -> str:
        return self.request(f"/jouer/{game}/ouvrir", form)[0].rsplit("/", 1)[1]

    async def dial(self, code: str, port: int | None = None, **options: Any) -> ClientConnection:
        """A bare socket, which answers nothing by itself."""
        if not (self.cookies or self._device_cookie):
            self.request("/")
        host = f"127.0.0.1:{port or self.port}"
        cookie = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)
        cookie = cookie or f"device={self._device_cookie}"
        headers = self.headers | {"Cookie": cookie}
        options = {"origin": f"http://{host}", "additional_headers": headers} | options
        address = f"ws://{host}/t/{code}/socket"
        return await connect(address, proxy=None, ping_interval=None, **options)

    async def join(self, code: str, port: int | None = None) -> None:
        self.code, self.revision = code, -1
        self.socket = await self.dial(code, port)
        self._listening = asyncio.create_task(self._listen(self.socket))
        await self.until(lambda: self.revision >= 0)

    @property
    def is_connected(self) -> bool:
        return self.revision >= 0 and not self._listening.done()

    async def leave(self) -> None:
        await self.socket.close()
        await self._listening

    async def until(self, condition: Callable[[], object], seconds: float = 30) -> None:
        async with asyncio.timeout(seconds):
            while not condition():
                if self._listening.done():
                    raise ConnectionError("the socket closed")
                self.changed.clear()
                await self.changed.wait()

    async def act(self, **form: Any) -> dict[str, Any]:
        """The receipt, or `ConnectionError` if the socket closes first."""
        request = form.setdefault("request", secrets.token_hex(6))
        receipt = self._receipts[request] = asyncio.get_running_loop().create_future()
        with suppress(ConnectionClosed):
            await self.socket.send(json.dumps(form))
        await self.until(receipt.done)
        return dict(receipt.result())

    async def _listen(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            async for message in socket:
                text = str(message)
                header = json.loads(text[4 : text.index("-->")])
                if "ping" in header:
                    self.pings += 1
                    await socket.send(json.dumps({"pong": header["ping"]}))
                else:
                    self.show(header, text)
                self.changed.set()
        self.changed.set()

    def shows(self, revision: int) -> bool:
        return self.revision >= revision

    def show(self, header: dict[str, Any], text: str) -> None:
        self.last_message, self.shown_at = text, perf_counter()
        self.characters += len(text)
        _header, *parts = REGION.split(text)
        for name, html in zip(parts[::2], parts[1::2], strict=True):
            self.regions[name] = html.removesuffix("</div>")
        self.revision, self.facts = header["revision"], header["facts"]
        for receipt in header["receipts"]:
            if waiting := self._receipts.pop(receipt["request"], None):
                waiting.set_result({"code": ""} | receipt)
