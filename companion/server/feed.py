"""Server-sent events: each open screen follows its table, and a TV follows them all."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, suppress
from datetime import UTC, datetime

from companion.errors import WordedError
from companion.locale import translator
from companion.server.keys import keyring
from companion.service.dealt.pace import pace_view
from companion.service.play import board
from companion.service.request import Request, Viewer
from companion.service.tv.tiles import recent_games
from companion.store.tables import open_store

EVERY_GAME = "/"
"""Stands for a table's id in a stream that follows them all. No route can be given it as one."""
PING_SECONDS = 5.0
# Changes that no command announces, such as another process's, are found by looking at each game.
_LOOK_SECONDS = 0.25
# Lets the referee's own confirmation go first, and folds a burst of taps into one message.
_SETTLE_SECONDS = 0.04


def to_json(data: object) -> bytes:
    """Compact JSON on one line."""
    return json.dumps(data, separators=(",", ":")).encode()


def _state_of(table_id: str) -> object:
    """All that can change what a game's streams say, or end them."""
    store = open_store()
    try:
        if table_id == EVERY_GAME:
            return recent_games(datetime.now(UTC)), keyring().current()
        saved = store.load(table_id)
        game = saved.revision, store.rematches(table_id), pace_view(saved, translator())
    except WordedError:
        return None
    return game, str(store.backups.trouble), keyring().current()


class Feed:
    """The open streams. Used only on the server's event loop."""

    def __init__(self) -> None:
        self._alarms: dict[asyncio.Event, str] = {}
        self._due: set[str] = set()
        self._states: dict[str, object] = {}
        self._next_look: asyncio.TimerHandle | None = None
        self._ended = False

    @property
    def streams(self) -> int:
        """How many are open."""
        return len(self._alarms)

    def changed(self, table_id: str) -> None:
        """Have this table's streams look at it in a moment."""
        if self._alarms and table_id not in self._due:
            self._due.add(table_id)
            asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._wake, table_id)

    def _wake(self, table_id: str) -> None:
        self._due.discard(table_id)
        for alarm, followed in self._alarms.items():
            if followed in (table_id, EVERY_GAME):
                alarm.set()

    def _look(self) -> None:
        """Once for each game that is followed, however many streams follow it."""
        loop = asyncio.get_running_loop()
        self._next_look = loop.call_later(_LOOK_SECONDS, self._look) if self._alarms else None
        states = {table_id: _state_of(table_id) for table_id in set(self._alarms.values())}
        for table_id, state in states.items():
            if state is None or state != self._states.get(table_id):
                self._wake(table_id)
        self._states = states

    def end(self) -> None:
        """Finish every stream, so that the server can stop."""
        self._ended = True
        for alarm in self._alarms:
            alarm.set()

    async def wakes(self, table_id: str, allowed: Callable[[], bool]) -> AsyncGenerator[bool]:
        """Yields now, whenever the table may have changed, and with True when a ping is due."""
        alarm = asyncio.Event()
        self._alarms[alarm] = table_id
        if self._next_look is None:
            self._look()
        pinged = time.monotonic()
        try:
            while not self._ended and allowed():
                alarm.clear()
                if ping := time.monotonic() - pinged >= PING_SECONDS:
                    pinged = time.monotonic()
                yield ping
                with suppress(TimeoutError):
                    async with asyncio.timeout(pinged + PING_SECONDS - time.monotonic()):
                        await alarm.wait()
        finally:
            del self._alarms[alarm]

    async def follow(
        self, viewer: Viewer, request: Request, allowed: Callable[[], bool]
    ) -> AsyncIterator[bytes]:
        """The view now and after each change, for as long as the table and the key last.

        The viewer's notes ride on it, if there are any.
        """
        told = None
        async with aclosing(self.wakes(request.table, allowed)) as wakes:
            async for ping in wakes:
                try:
                    shown = board.table(viewer, request)
                except WordedError:  # The screen connects again, and is told why.
                    return
                view, notes = shown["view"], shown["notes"]
                if (view["revision"], notes) != told:
                    retry = b"retry: 1000\n" if told is None else b""
                    told = view["revision"], notes
                    data = {**view, "notes": notes} if notes else view
                    yield retry + b"data: " + to_json(data) + b"\n\n"
                if ping:
                    yield b"event: ping\ndata: %d\n\n" % view["revision"]
