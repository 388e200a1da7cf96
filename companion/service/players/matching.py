"""Whom a name at a seat means: a known player, a new one, or a question for the referee."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import zip_longest
from typing import NamedTuple, TypedDict

from companion.deck.model import Deck
from companion.errors import StorageError, WordedError
from companion.locale import Translator
from companion.rules.table import setup as setups
from companion.rules.table.setup import Setup
from companion.service.players.members import Members, members
from companion.service.setup.seating import NEW, made_up_names
from companion.store.games.club_facts import NO_FACTS, ClubFacts, SeatedPlayer
from companion.store.model import Saved, Summary
from companion.store.players import players_file
from companion.store.players.roster import (
    Player,
    are_namesakes,
    free_name,
    new_id,
    seated_as,
    without_number,
)
from companion.store.tables import open_store

_IN_PROGRESS = timedelta(hours=6)
"""An unfinished game that nobody has touched for this long keeps no player busy."""


class PlayerAnswer(TypedDict):
    id: str
    name: str
    words: str


class PlayerQuestion(TypedDict):
    seat: int
    text: str
    answers: list[PlayerAnswer]


class Match(NamedTuple):
    name: str
    candidates: Sequence[Player]
    """Whom the name may mean. With none, it is a new player's."""
    busy: Sequence[Player] = ()
    """Those of them who are seated in another game in progress."""

    @property
    def is_clear(self) -> bool:
        return len(self.candidates) <= 1 and not self.busy

    @property
    def free(self) -> list[Player]:
        return [player for player in self.candidates if player not in self.busy]


def _latest_game(known: Members, player: Player, ignored: str | None) -> Summary | None:
    """The one that was begun last. A correction to an older game does not make that the latest."""
    played = (g for g in known.games_of[player] if not g.club.recorded_for and g.id != ignored)
    return max(played, key=lambda game: game.created, default=None)


def _is_busy(known: Members, player: Player, names: Collection[str], ignored: str | None) -> bool:
    """Whether their latest game is in progress, and is not one that this same group gave up."""
    game = _latest_game(known, player, ignored)
    if game is None or game.winners or datetime.now(UTC) - game.updated > _IN_PROGRESS:
        return False
    try:
        leavers = open_store().load(game.id).table.leavers
    except WordedError:
        return False
    present = [each for seat, each in enumerate(known.seats[game.id]) if seat not in leavers]
    others = {each.name.casefold() for each in present if each and each != player}
    shared = 1 + sum(name.casefold() in others for name in names)
    is_same_group = shared > 1 and 2 * shared > len(names)
    return player in present and not is_same_group


def match_seats(
    known: Members,
    names: Sequence[str | None],
    chosen: Sequence[str | None] = (),
    follows: str | None = None,
) -> list[Match | None]:
    """For each seat that has a name. `chosen` has a player's id, `NEW` or None for each.

    An id counts only while the seat has that player's name. The game that this one `follows`
    keeps nobody busy.
    """
    found: list[Match | None] = [None] * len(names)
    taken: set[Player] = set()
    for seat, (name, choice) in enumerate(zip(names, chosen, strict=False)):
        player = known.roster.find(choice or "")
        if name and choice == NEW:
            found[seat] = Match(name, [])
        elif name and player and player not in taken and are_namesakes(player.name, name):
            found[seat] = Match(name, [player])
            taken.add(player)
    company = [name for name in names if name]
    # A name with a number goes first, since it leaves fewer whom a bare name can mean.
    waiting = [(seat, name) for seat, name in enumerate(names) if name and not found[seat]]
    for seat, name in sorted(waiting, key=lambda pair: pair[1] == without_number(pair[1])):
        candidates = [player for player in known.meant_by(name) if player not in taken]
        bare = name == without_number(name)
        busy = [each for each in candidates if bare and _is_busy(known, each, company, follows)]
        found[seat] = Match(name, candidates, busy)
        taken.update(candidates if len(candidates) == 1 else ())
    return found


def new_player(known: Members, name: str, others: Sequence[SeatedPlayer] = ()) -> SeatedPlayer:
    """Somebody new, with a number if the name is taken. `others` are new in the same game."""
    taken = [each.name for each in others]
    earlier = known.roster.called(name)
    if earlier and earlier not in known.games_of and earlier.name not in taken:
        return SeatedPlayer(name, earlier.id, earlier.name)  # Their only games were deleted.
    taken += [player.name for player in known.roster.players]
    return SeatedPlayer(name, new_id(), free_name(name, taken))


def _seated(known: Members, match: Match, others: Sequence[SeatedPlayer]) -> SeatedPlayer:
    """When it cannot tell, it makes a new player, because one merge is enough to correct that."""
    if len(match.free) == 1:
        return SeatedPlayer(match.name, match.free[0].id, match.free[0].name)
    return new_player(known, match.name, others)._replace(unsure=not match.is_clear)


def enrol(known: Members, seated: Sequence[SeatedPlayer]) -> None:
    """Add the new ones to the roster. If that fails, their game still says who they are."""
    if new := [each for each in seated if each.id not in known.roster.records]:
        with suppress(StorageError), players_file.changing() as roster:
            for each in new:
                roster.adopt(each.id, each.name)


def facts_for(known: Members, matches: Sequence[Match | None]) -> ClubFacts:
    """Who sits in a new game. Raises if a name means several players who are not busy."""
    seated: list[SeatedPlayer] = []
    for match in filter(None, matches):
        if len(match.free) > 1:
            raise known.which_one(match.name, match.free)
        seated.append(_seated(known, match, seated))
    enrol(known, seated)
    return ClubFacts(tuple(seated))


def own_names(seats: Sequence[tuple[str, str]], deck: Deck | None) -> list[str | None]:
    """From each seat's name and its character's: the name, or None if it is no person's."""
    made_up = made_up_names(deck)
    return [None if name in ("", title) or name in made_up else name for name, title in seats]


def match_setup(
    setup: Setup, deck: Deck | None, chosen: Sequence[str | None] = (), follows: str | None = None
) -> tuple[Members, list[Match | None]]:
    """The club takes no note of a game with bots."""
    if setup.dealing and set(setup.dealing.players) != {setups.Player.PERSON}:
        return members([]), []
    known, names = members(), own_names([(seat.name, seat.title) for seat in setup.seats], deck)
    return known, match_seats(known, names, chosen, follows)


def seat_newcomer(saved: Saved, seat: int) -> None:
    """Find the player for a latecomer, or for a seat that has just been renamed."""
    store, table, real = open_store(), saved.table, saved.fork_of or saved.id
    titles = [each.title for each in table.seats]
    names = own_names(list(zip(table.names, titles, strict=True)), saved.deck)
    name, facts = names[seat], store.club_facts(real)
    if name is None or facts.player_called(name):
        return
    # The new name must not count as a known player's yet.
    games = store.list()
    known = members([_without_seat(game, name) if game.id == real else game for game in games])
    if real not in known.seats:
        return
    chosen = [None if n in (None, name) else seated_as(facts, n or "").id for n in names]
    match = match_seats(known, names, chosen, real)[seat]
    assert match
    seated = _seated(known, match, ())
    store.change_club_facts(real, lambda old: old.with_player(seated))
    enrol(known, [seated])


def _without_seat(game: Summary, name: str) -> Summary:
    """A seat that is called after its character is nobody's."""
    seats = zip_longest(game.names, game.titles, fillvalue="")
    return replace(game, titles=tuple(name if each == name else title for each, title in seats))


def carried_over(saved: Saved, setup: Setup) -> tuple[Setup, ClubFacts]:
    """A rematch's set-up with the names that its players have now, and who they are."""
    before, roster = open_store().club_facts(saved.fork_of or saved.id), players_file.load()[0]
    facts, seats = NO_FACTS, list(setup.seats)
    for number, seat in enumerate(setup.seats):
        seated = seated_as(before, seat.name)
        player = roster.find(seated.id)
        if player is None and before.player_called(seat.name) is None:
            continue
        name = player.name if player else seated.name
        is_free = all(other.name.casefold() != name.casefold() for other in seats)
        if is_free and not are_namesakes(name, seat.name):
            seats[number] = replace(seat, name=name)
        facts = facts.with_player(SeatedPlayer(seats[number].name, seated.id, name))
    return replace(setup, seats=tuple(seats)), facts


def _answer(known: Members, player: Player, ignored: str | None, tr: Translator) -> PlayerAnswer:
    words = player.name
    if game := _latest_game(known, player, ignored):
        seats = zip(game.names, known.seats[game.id], strict=True)
        names = tr.join([name for name, other in seats if other != player][:3])
        values = {"name": player.name, "names": names}
        if game.winners:
            words = tr("{name}, who last played with {names}", **values)
        else:
            words = tr("{name}, who is in a game with {names}", **values)
    return {"id": player.id, "name": player.name, "words": words}


def question(
    known: Members, seat: int, match: Match, tr: Translator, ignored: str | None = None
) -> PlayerQuestion:
    """The answers tell the players apart by their latest game, unless that is `ignored`."""
    name = without_number(match.name)
    other: PlayerAnswer = {"id": NEW, "name": name, "words": tr("Another {name}", name=name)}
    answers = [_answer(known, player, ignored, tr) for player in match.candidates]
    text = tr("Which {name} is this?", name=name)
    return {"seat": seat, "text": text, "answers": [*answers, other]}


def open_questions(known: Members, game: Summary, tr: Translator) -> list[PlayerQuestion]:
    """About the seats of a saved game that got a new player because the app could not tell."""
    found, players = [], known.seats[game.id]
    unsure = {each.id for each in game.club.players if each.unsure}
    for seat, player in enumerate(players if unsure else ()):
        if player and player.id in unsure:
            others = [p for p in known.meant_by(without_number(player.name)) if p not in players]
            if others:
                found.append(question(known, seat, Match(player.name, others), tr, game.id))
    return found


def remarks(facts: ClubFacts, tr: Translator) -> list[str]:
    """For a program or the command line, which cannot be asked."""
    return [
        tr(
            "{name} is seated in another game in progress, so this is a new player, {new}. If they "
            "are one person, merge them on the Club page or with: frontline player merge",
            name=each.seat_name,
            new=each.name,
        )
        for each in facts.players
        if each.unsure
    ]
