"""Setting a table up: what there is to choose from, what the choices come to, and the new table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Literal, NotRequired, TypedDict
from unicodedata import normalize

from companion.deck import advice, builtin, wording
from companion.deck.library import saved_decks, shelf
from companion.deck.model import Character, Deck
from companion.errors import RefusedError, StorageError, WordedError
from companion.locale import Translator
from companion.rules.formats import codec
from companion.rules.table import setup as setups
from companion.rules.table import state
from companion.rules.table.setup import MAX_PLAYERS, MIN_PLAYERS
from companion.service.box.characters import with_seated
from companion.service.box.saved import change_box
from companion.service.dealt import pace
from companion.service.play.tables import Opened
from companion.service.players import matching
from companion.service.players.matching import PlayerQuestion
from companion.service.players.members import Members, members
from companion.service.request import Request, Viewer
from companion.service.setup.sample import create_sample
from companion.service.setup.seating import (
    Plan,
    Player,
    Seating,
    characters_of,
    deck_for,
    follows_turns,
    left_undealt,
    my_box_is_not_dealt,
    new_seed,
    rematch_of,
)
from companion.store.model import Saved, Summary
from companion.store.tables import open_store

_USUAL_PLAYERS = 5
_MOST_OFFERED = 40


class Regular(TypedDict):
    name: str
    id: str | None
    """Only if another player shares the name, so that picking this one says which is meant."""


class Choices(TypedDict):
    seating: dict[str, object]
    """What to begin from, as `preview` and `create` take it."""
    least_players: int
    most_players: int
    builtin_deck: str
    expansion: str
    starter: str
    spellings: dict[str, str]
    """Those two decks, by every name that an address may give them, in lower case."""
    my_box: str
    """The saved deck that stands for the published game."""
    saved_decks: list[str]
    table_deck: str | None
    """The name of the deck that a rematch's table has a copy of."""
    players: list[Regular]
    titles: list[str]
    """Both begin with the latest game's, in the order of its seats."""
    notice: str | None


class DeckCharacter(TypedDict):
    title: str
    """Empty in the published game, which borrows only the portrait."""
    ability: str
    icon: str
    colour: str


class SeatPreview(TypedDict):
    name: str
    usual_hp: int


class FaultView(TypedDict):
    seat: int
    part: Literal["name", "title", "hp"]
    notice: str


class Preview(TypedDict):
    characters: list[DeckCharacter]
    seats: list[SeatPreview]
    faults: list[FaultView]
    questions: list[PlayerQuestion]
    """About names that may mean more than one person."""
    warnings: list[str]
    """About the chosen deck. None of them stops a game."""
    undealable: str | None
    """Why the app cannot deal the chosen deck."""


class Created(Opened):
    told: NotRequired[list[str]]
    """The players who were taken to be new, because nobody could be asked."""


@dataclass(frozen=True)
class AgainstBots:
    name: str = ""
    bots: int = 4
    level: setups.Player = setups.Player.EASY
    paced: bool = False


def _usual_seating() -> dict[str, object]:
    """It leaves `turns` out, so that this follows whichever cards are then chosen."""
    seating = asdict(Seating((Player(),) * _USUAL_PLAYERS))
    del seating["options"]["turns"]
    return seating


def _regulars(known: Members) -> list[Regular]:
    return [
        {"name": player.name, "id": None if known.spelling(player) == player.name else player.id}
        for player in list(known.games_of)[:_MOST_OFFERED]
    ]


def _titles(games: Sequence[Summary]) -> list[str]:
    spellings: dict[str, str] = {}
    for title in filter(None, (title for game in games[:_MOST_OFFERED] for title in game.titles)):
        spellings.setdefault(title.casefold(), title)
    return list(spellings.values())[:_MOST_OFFERED]


def _rematch(saved: Saved, tr: Translator) -> Seating:
    """With the same players, under the names that they have now."""
    seating = rematch_of(saved, tr)
    again, club = matching.carried_over(saved, state.rematch(saved.table, 0))
    seats = tuple(
        replace(player, name=seated.seat_name, player_id=seated.id)
        if (seated := club.player_called(seat.name))
        else player
        for player, seat in zip(seating.seats, again.seats, strict=True)
    )
    return replace(seating, seats=seats)


def choices(viewer: Viewer, request: Request) -> Choices:
    """For a new game or, given a table, its rematch. Unreadable storage only adds a notice."""
    saved = open_store().load(request.table) if request.table else None
    tables: Sequence[Summary] = ()
    notice = None
    try:
        tables = open_store().list()
    except StorageError as error:
        notice = request.tr.say(error)
    known = members(tables)
    return {
        "seating": asdict(_rematch(saved, request.tr)) if saved else _usual_seating(),
        "least_players": MIN_PLAYERS,
        "most_players": MAX_PLAYERS,
        "builtin_deck": builtin.NAME,
        "expansion": shelf.listed_name(builtin.EXPANSION),
        "starter": shelf.listed_name(builtin.STARTER),
        "spellings": {
            spelling: shelf.listed_name(name)
            for name in (builtin.EXPANSION, builtin.STARTER)
            for spelling in shelf.spellings(name)
        },
        "my_box": shelf.MY_BOX,
        "saved_decks": saved_decks.deck_names(),
        "table_deck": shelf.title(saved.deck.name, request.tr) if saved and saved.deck else None,
        "players": _regulars(known),
        "titles": _titles(known.games),
        "notice": notice,
    }


def _plan(request: Request) -> Plan:
    seating = codec.load_record(Seating, request.data, "seating")
    assert isinstance(request.data, dict)
    deck, chosen = deck_for(seating), request.data.get("options", {}).get("turns")
    turns = follows_turns(chosen, deck, dealt=bool(seating.dealing))
    seating = replace(seating, options=replace(seating.options, turns=turns))
    return Plan.of(seating, deck, request.tr)


def _character(character: Character, deck: Deck | None, tr: Translator) -> DeckCharacter:
    ability = character.ability
    return {
        "title": wording.title(character.line, tr) if deck else "",
        "ability": wording.rules_text(ability, tr, deck.style.markup) if deck and ability else "",
        "icon": wording.icon(character.line),
        "colour": character.colour,
    }


def _warnings(plan: Plan) -> list[str]:
    """A table's copy of a deck is a finished box, which no longer says whose each card is."""
    seating, tr = plan.seating, plan.tr
    if plan.deck and seating.deck_of is None and seating.deck is not None:
        found = advice.deck_warnings(saved_decks.open_draft(seating.deck), tr)
    else:
        found = advice.cast_warnings(plan.deck, tr) if plan.deck else []
    return [tr.say(each) for each in found] + left_undealt(
        plan.deck if seating.dealing else None, tr
    )


def _undealable(plan: Plan) -> str | None:
    deck, tr = plan.deck, plan.tr
    if not deck and shelf.is_my_box(plan.seating.deck):
        return tr.say(my_box_is_not_dealt())
    two = setups.Dealing((setups.Player.PERSON,) * 2)
    try:
        setups.new_setup("AB", rules=(deck or builtin.builtin_deck()).rules, dealing=two)
    except RefusedError as error:
        return tr.say(error)
    return None


def _questions(plan: Plan) -> list[PlayerQuestion]:
    seating, seats = plan.seating, plan.seating.seats
    if any(seat.is_bot for seat in seats) or not any(seat.name for seat in seats):
        return []
    try:
        known = members()
    except StorageError:  # Starting the game says what is wrong.
        return []
    typed = [(" ".join(normalize("NFC", seat.name).split()), seat.title) for seat in seats]
    names, chosen = matching.own_names(typed, plan.deck), [seat.player_id for seat in seats]
    return [
        matching.question(known, seat, match, plan.tr)
        for seat, match in enumerate(matching.match_seats(known, names, chosen, seating.rematch_of))
        if match and not match.is_clear
    ]


def preview(viewer: Viewer, request: Request) -> Preview:
    """What the seating in `data` comes to, and what is wrong with its seats. Nothing is saved."""
    plan, tr = _plan(request), request.tr
    plan.check()
    seats = zip(plan.names(plan.seating.seats), plan.usual_hp(), strict=True)
    return {
        "characters": [_character(one, plan.deck, tr) for one in characters_of(plan.deck)],
        "seats": [{"name": name, "usual_hp": hp} for name, hp in seats],
        "faults": [
            {"seat": seat, "part": part, "notice": tr.say(error)}
            for seat, part, error in plan.faults()
        ],
        "questions": _questions(plan),
        "warnings": _warnings(plan),
        "undealable": _undealable(plan),
    }


def _create(plan: Plan, now: float) -> Created:
    seating = plan.seating
    setup = plan.setup(new_seed(dealt=bool(seating.dealing)))
    chosen = [seat.player_id for seat in seating.seats]
    known, matches = matching.match_setup(setup, plan.deck, chosen, seating.rematch_of)
    for seat, match in enumerate(matches if seating.asks else ()):
        if match and not match.is_clear:
            raise RefusedError("Seat {n}: say which {name} this is.", n=seat + 1, name=match.name)
    club = matching.facts_for(known, matches)
    table_id = open_store().create(setup, plan.deck, seating.rematch_of, club=club)
    if not plan.deck:
        with suppress(WordedError):  # A box that is damaged or full must not stop the game.
            change_box(lambda box: with_seated(box, setup.seats, setup.options))
    if seating.paced and seating.dealing:
        pace.follow(table_id, None, now)
    told = matching.remarks(club, plan.tr)
    return {"id": table_id, "told": told} if told else {"id": table_id}


def create(viewer: Viewer, request: Request) -> Created:
    """A new table, from the seating in `data`."""
    return _create(_plan(request), request.now)


def against_bots(viewer: Viewer, request: Request) -> Opened:
    """A new table for one person, who has the first seat, with the built-in deck."""
    wish = codec.load_record(AgainstBots, request.data, "game")
    setups.check_room(wish.bots + 1, MAX_PLAYERS)
    seats = (Player(wish.name), *[Player(player=wish.level)] * wish.bots)
    seating = Seating(seats, order=None, dealt=True, paced=wish.paced)
    return _create(Plan.of(seating, deck_for(seating), request.tr), request.now)


def sample(viewer: Viewer, request: Request) -> Opened:
    return {"id": create_sample()}
