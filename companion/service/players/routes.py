"""What the Club page and the board send about players, results and games that do not count."""

from typing import NamedTuple, TypedDict

from companion.rules.formats import codec
from companion.service.club import recording
from companion.service.club.library import Told
from companion.service.play.tables import Opened
from companion.service.players import corrections
from companion.service.players.matching import PlayerQuestion, open_questions
from companion.service.players.members import members
from companion.service.request import Request, Viewer
from companion.service.routing import TABLE, Route
from companion.store.tables import open_store


class Questions(TypedDict):
    questions: list[PlayerQuestion]


class _Renaming(NamedTuple):
    player: str
    name: str


class _Merging(NamedTuple):
    player: str
    into: str


class _Undoing(NamedTuple):
    change: str


class _Giving(NamedTuple):
    seat: str
    """A form sends its numbers as text."""
    name: str


class _Answering(NamedTuple):
    seat: int
    player: str


class _Counting(NamedTuple):
    left_out: bool


class _Result(NamedTuple):
    order: tuple[tuple[str, ...], ...]
    date: str
    replaces: str | None = None


def _rename(viewer: Viewer, request: Request) -> Told:
    sent, known = codec.load_record(_Renaming, request.data, "player"), members()
    change = corrections.rename(known, known.with_id(sent.player), sent.name)
    return {"told": [corrections.in_words(change, request.tr)]}


def _merge(viewer: Viewer, request: Request) -> Told:
    sent, known = codec.load_record(_Merging, request.data, "player"), members()
    change = corrections.merge(known, known.with_id(sent.player), known.with_id(sent.into))
    return {"told": [corrections.in_words(change, request.tr)]}


def _undo(viewer: Viewer, request: Request) -> Told:
    change = corrections.undo(members(), codec.load_record(_Undoing, request.data, "undo").change)
    return {"told": [corrections.undone_in_words(change, request.tr)]}


def _give_seat(viewer: Viewer, request: Request) -> Told:
    sent = codec.load_record(_Giving, request.data, "seat")
    seat = int(sent.seat) if sent.seat.isdecimal() and len(sent.seat) < 4 else -1
    change = corrections.give_seat(members(), request.table, seat, sent.name)
    return {"told": [corrections.in_words(change, request.tr)]}


def _real_game(request: Request) -> str:
    return open_store().load(request.table).fork_of or request.table


def _questions(viewer: Viewer, request: Request) -> Questions:
    known, real = members(), _real_game(request)
    games = (game for game in known.games if game.id == real)
    return {"questions": [q for game in games for q in open_questions(known, game, request.tr)]}


def _answer(viewer: Viewer, request: Request) -> Told:
    sent = codec.load_record(_Answering, request.data, "answer")
    change = corrections.answer(members(), _real_game(request), sent.seat, sent.player)
    return {"told": [corrections.in_words(change, request.tr)] if change else []}


def _count(viewer: Viewer, request: Request) -> Opened:
    sent = codec.load_record(_Counting, request.data, "game")
    corrections.set_left_out(members(), request.table, left_out=sent.left_out)
    return {"id": request.table}


def _record(viewer: Viewer, request: Request) -> Opened:
    order, day, replaces = codec.load_record(_Result, request.data, "result")
    return {"id": recording.record(members(), order, recording.read_date(day), replaces)}


PLAYER_ROUTES = (
    Route("POST", "/api/players/rename", _rename, "json", thread=True),
    Route("POST", "/api/players/merge", _merge, "json", thread=True),
    Route("POST", "/api/players/undo", _undo, "json", thread=True),
    Route("POST", "/api/results", _record, "json", thread=True),
    Route("GET", f"{TABLE}/players/questions", _questions, thread=True),
    Route("POST", f"{TABLE}/players/answer", _answer, "json", thread=True),
    Route("POST", f"{TABLE}/players/give", _give_seat, "json", thread=True),
    Route("POST", f"{TABLE}/count", _count, "json", thread=True),
)
