"""Keeps dealt tables moving. It is the clock that `service/dealt/pace.py` does without."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from companion.errors import StorageError, WordedError
from companion.service.dealt import automatic, pace
from companion.store.tables import open_store

# Tables that a page or another process has made or changed are found by looking.
_LOOK_SECONDS = 1.0
# With no person left to ask, an answer does not wait for the whole game.
_PATIENCE_SECONDS = 2.0
_LOG = logging.getLogger(__name__)


class Driver:
    """Used only on the server's event loop. Bots think in a thread, so no tap waits for them."""

    def __init__(self, changed: Callable[[str], None]) -> None:
        self._changed = changed
        self._runs: dict[str, asyncio.Task[None]] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._looked_at: dict[str, int] = {}
        self._thinking = asyncio.Lock()

    def start(self, table_id: str) -> asyncio.Task[None]:
        """Take the steps that are due, and later ones when their time comes."""
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if table_id not in self._runs or self._runs[table_id].done():
            self._runs[table_id] = asyncio.create_task(self._run(table_id))
        return self._runs[table_id]

    async def settle(self, table_id: str) -> bool:
        """Wait until a person has to decide, unless a screen follows. False with paper cards."""
        if open_store().load(table_id).table.deal is None:
            return False
        run = self.start(table_id)
        while not (run.done() or pace.is_followed(table_id, time.monotonic())):
            await asyncio.wait([run], timeout=_PATIENCE_SECONDS)
            if not automatic.playing_people(open_store().load(table_id).table):
                break
        return True

    async def _step(self, table_id: str) -> float | None:
        async with self._thinking:
            saved = open_store().load(table_id)
            command = await asyncio.to_thread(automatic.next_command, saved)
        wait = pace.take(saved, command, time.monotonic())
        self._changed(table_id)
        return wait

    async def _run(self, table_id: str) -> None:
        try:
            while (wait := await self._step(table_id)) == 0:
                pass
            if wait:
                loop = asyncio.get_running_loop()
                self._timers[table_id] = loop.call_later(wait, self.start, table_id)
        except StorageError:  # The next look tries again.
            self._looked_at.pop(table_id, None)
        except WordedError:  # It was deleted.
            pass
        except Exception:
            _LOG.exception("Table %s cannot go on", table_id)
        finally:
            del self._runs[table_id]

    async def watch(self) -> None:
        """For as long as the server runs."""
        try:
            while True:
                with suppress(WordedError):
                    games = await asyncio.to_thread(open_store().dealt_games)
                    for table_id, _ in games.items() - self._looked_at.items():
                        self.start(table_id)
                    self._looked_at = games
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            for run in self._runs.values():
                run.cancel()
            for timer in self._timers.values():
                timer.cancel()
