"""What one TV is sent: its tiles, and whatever has changed in them since it was last told."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NotRequired, TypedDict

from companion.errors import WordedError
from companion.locale import Translator
from companion.service.box.character_routes import CharacterView, at_table
from companion.service.club.standings import Game
from companion.service.dealt.pace import pace_view
from companion.service.play.shown import shared_view
from companion.service.request import TV, Request
from companion.service.tv.evening import evening_html, tonight
from companion.service.tv.tiles import STANDINGS, candidates, lay_out
from companion.service.views.table import TableView
from companion.store.model import Saved
from companion.store.tables import open_store

_STANDINGS_LAST = timedelta(seconds=4)
"""They take longer to work out than a view does, so they are not made again at every tap."""


class TvGame(TypedDict):
    view: TableView
    """The same as a watcher's."""
    status: str
    """What a dealt game is waiting for."""
    characters: NotRequired[dict[str, CharacterView]]
    """They may have photos, so they are sent only at first and when a seat's character changes."""


class TvUpdate(TypedDict):
    tiles: list[str]
    """The games' ids in reading order, and `STANDINGS` for the tile that has those."""
    games: dict[str, TvGame]
    """Only those that are new or have changed."""
    standings: str
    """HTML, which is empty while they have no tile."""
    note: str


def _game(saved: Saved, tr: Translator) -> TvGame:
    view, pace = shared_view(saved, tr), pace_view(saved, tr)
    waiting = view["deal"]["status"] if "deal" in view else ""
    return {"view": view, "status": (pace and pace["text"]) or waiting}


def _cast(game: TvGame) -> list[str]:
    return [seat["character"] for seat in game["view"]["seats"]]


class Screen:
    """One TV's connection. A TV that connects again says what it was showing, to keep its order."""

    def __init__(self, tr: Translator, shown: Sequence[str] = ()) -> None:
        self._tr = tr
        self._told: TvUpdate = {"tiles": list(shown), "games": {}, "standings": "", "note": ""}
        self._evening: list[Game] = []
        self._evening_read: datetime | None = None

    async def _tonight(self, now: datetime) -> list[Game]:
        if self._evening_read is None or abs(now - self._evening_read) >= _STANDINGS_LAST:
            self._evening, self._evening_read = await asyncio.to_thread(tonight, now), now
        return self._evening

    async def _with_characters(self, table_id: str, game: TvGame) -> TvGame:
        told = self._told["games"].get(table_id)
        if told is None or _cast(told) != _cast(game):
            with suppress(WordedError):  # With a damaged box, the usual portraits stand in.
                found = await asyncio.to_thread(at_table, TV, Request(table_id, self._tr))
                return {**game, "characters": found["characters"]}
        return game

    async def update(self, now: datetime) -> TvUpdate | None:
        """None if nothing has changed. Call it only on the thread that makes tables' views."""
        tr, told = self._tr, self._told
        tiles, left_out = lay_out(told["tiles"], candidates(now), now)
        games = {each: _game(open_store().load(each), tr) for each in tiles if each != STANDINGS}
        standings = ""
        if STANDINGS in tiles:
            evening = await self._tonight(now)
            if evening or len(games) != 1:
                standings = evening_html(evening, tr, beside_games=bool(games))
            else:
                tiles.remove(STANDINGS)
        note = tr.n("{n} more game is being played.", "{n} more games are being played.", left_out)
        whole: TvUpdate = {
            "tiles": tiles,
            "games": games,
            "standings": standings,
            "note": note if left_out else "",
        }
        if whole == told:
            return None
        changed = {
            table_id: await self._with_characters(table_id, game)
            for table_id, game in games.items()
            if game != told["games"].get(table_id)
        }
        self._told = whole
        return {**whole, "games": changed}
