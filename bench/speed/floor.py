"""The floor: our ASGI server, one SQLite commit a message, then an echo to the table."""

import sqlite3
import sys
from collections import defaultdict
from typing import Any

import uvicorn

tables: defaultdict[str, list[Any]] = defaultdict(list)


def main(port: str, store: str) -> None:
    database = sqlite3.connect(store, isolation_level=None)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log (m)")

    async def echo(scope: Any, receive: Any, send: Any) -> None:
        await receive()
        await send({"type": "websocket.accept"})
        tables[scope["path"]].append(send)
        while text := (await receive()).get("text"):
            database.execute("INSERT INTO log VALUES (?)", [text])
            for seat in tables[scope["path"]]:
                await seat({"type": "websocket.send", "text": text})

    uvicorn.run(echo, port=int(port), ws="websockets-sansio", lifespan="off", log_level="error")


if __name__ == "__main__":
    main(*sys.argv[1:])
