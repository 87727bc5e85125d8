"""Send a file without holding it in memory, as `FileResponse` would under ASGI."""

import asyncio
from collections.abc import AsyncIterator
from typing import IO

from django.core.handlers.asgi import ASGIRequest
from django.http import FileResponse, HttpRequest

BLOCK = 256 * 1024


def attachment(request: HttpRequest, file: IO[bytes], name: str) -> FileResponse:
    async def blocks() -> AsyncIterator[bytes]:
        while block := await asyncio.to_thread(file.read, BLOCK):
            yield block

    response = FileResponse(
        file, as_attachment=True, filename=name, content_type="application/octet-stream"
    )
    if isinstance(request, ASGIRequest):
        response.streaming_content = blocks()
    return response
