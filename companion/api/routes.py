"""The board's routes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from companion.api.language import words_for


class Api:
    """Everything under /api/."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await JSONResponse(dict(words_for(Request(scope)).messages))(scope, receive, send)

    def end_streams(self) -> None:
        """Let every open stream finish."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The server's lifetime."""
        yield
