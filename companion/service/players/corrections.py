"""Renaming and merging players, giving a seat to another player, and undoing each of these."""

from companion.errors import RefusedError
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules.table.setup import clean_name
from companion.service.players.matching import new_player
from companion.service.players.members import Members
from companion.service.setup.seating import NEW
from companion.store.games import rows
from companion.store.games.club_facts import ClubFacts, SeatedPlayer
from companion.store.model import Summary, Undo
from companion.store.players import players_file
from companion.store.players.roster import (
    Change,
    Player,
    Roster,
    free_name,
    new_id,
    seated_as,
)
from companion.store.tables import open_store


def _present(roster: Roster, player: Player) -> Player:
    """The player as the file has them now. Another process may have changed it."""
    return roster.adopt(player.id, player.name)


def _set_name(known: Members, roster: Roster, player: Player, name: str) -> None:
    holder = roster.called(name)
    if holder and holder.id != player.id:
        spare = free_name(holder.name, [each.name for each in roster.players])
        if holder in known.games_of:
            raise RefusedError(
                "Another player is called {name}. If they are one person, merge them. If not, "
                "use another name, such as “{spare}”.",
                name=holder.name,
                spare=spare,
            )
        roster.put(holder._replace(name=spare))  # They have no game here.
    roster.put(player._replace(name=name, renamed=rows.stamp()))


def rename(known: Members, player: Player, name: str) -> Change:
    name = clean_name(name)
    with players_file.changing() as roster:
        player = _present(roster, player)
        if name == player.name:
            raise RefusedError("{name} has that name already.", name=name)
        _set_name(known, roster, player, name)
        roster.changes.append(
            Change(new_id(), rows.stamp(), "rename", player.id, player.name, name)
        )
        return roster.changes[-1]


def shared_game(known: Members, one: Player, other: Player) -> Summary | None:
    """A game in which both have a seat, which shows that they are two people."""
    return next((g for g in known.games_of.get(one, ()) if other in known.seats[g.id]), None)


def merge(known: Members, player: Player, into: Player) -> Change:
    """All of the first player's games become the second's."""
    with players_file.changing() as roster:
        player, into, now = _present(roster, player), _present(roster, into), rows.stamp()
        if player == into:
            raise RefusedError("{name} is one player already.", name=into.name)
        if game := shared_game(known, player, into):
            raise RefusedError(
                "{name} and {other} both have a seat in game {id}, so they cannot be one player. "
                "Give one of those seats to somebody else first.",
                name=player.name,
                other=into.name,
                id=game.id,
            )
        roster.put(player._replace(merged_into=into.id, merged=now))
        roster.changes.append(Change(new_id(), now, "merge", player.id, player.name, into.name))
        return roster.changes[-1]


def club_game(known: Members, game_id: str) -> Summary:
    """Raises for a game that is unknown, deleted or damaged, or of which the club takes no note."""
    if game := next((game for game in known.games if game.id == game_id), None):
        return game
    open_store().load(game_id)
    raise RefusedError("Sample games, trials and games with bots are not part of the standings.")


def _players_at(known: Members, game: Summary, seat: int) -> list[Player | None]:
    if not 0 <= seat < len(game.names):
        raise RefusedError("Game {id} has no seat {n}.", id=game.id, n=seat + 1)
    return known.seats[game.id]


def give_seat(known: Members, game_id: str, seat: int, name: str) -> Change:
    """Give a seat to the player of this name, or to a new one. Renaming it adds a step."""
    store, game, name = open_store(), club_game(known, game_id), clean_name(name)
    players, player = _players_at(known, game, seat), known.only(name)
    if player and player in players:
        raise RefusedError("{name} has a seat in this game already.", name=player.name)
    seated = SeatedPlayer(name, player.id, player.name) if player else new_player(known, name)
    old_name = game.names[seat]
    seat_name = free_name(seated.name, [each for each in game.names if each != old_name])
    seated = seated._replace(seat_name=seat_name, given=True)
    with players_file.changing() as roster:
        roster.adopt(seated.id, seated.name)
        if seat_name != old_name:
            store.submit(game.id, cmd.Rename(seat, seat_name))
        store.change_club_facts(game.id, lambda facts: facts.with_player(seated))
        names, before = (old_name, seat_name), game.club.player_called(old_name)
        change = Change(new_id(), rows.stamp(), "seat", seated.id, *names, game.id, seat, before)
        roster.changes.append(change)
    return change


def answer(known: Members, game_id: str, seat: int, player_id: str) -> Change | None:
    """Say who a seat's new player is: a known one, or `NEW` for somebody who really is new."""
    game = club_game(known, game_id)
    player, change = _players_at(known, game, seat)[seat], None
    seated = seated_as(game.club, game.names[seat])
    if not (player and seated.unsure):
        return None
    if player_id != NEW:
        change = merge(known, player, known.with_id(player_id))
    sure = seated._replace(unsure=False)
    open_store().change_club_facts(game.id, lambda facts: facts.with_player(sure))
    return change


def set_left_out(known: Members, game_id: str, *, left_out: bool) -> None:
    game = club_game(known, game_id)
    open_store().change_club_facts(game.id, lambda facts: facts._replace(left_out=left_out))


def _take_seat_back(change: Change) -> None:
    store = open_store()
    saved = store.load(change.game)
    if saved.table.names[change.seat : change.seat + 1] != (change.new_name,):
        raise RefusedError("That seat has changed again since. Undo the later change first.")
    if saved.last and saved.last.command == cmd.Rename(change.seat, change.new_name):
        if change.old_name != change.new_name:
            store.submit(saved.id, Undo())
    elif change.old_name != change.new_name:
        store.submit(saved.id, cmd.Rename(change.seat, change.old_name))

    def as_before(facts: ClubFacts) -> ClubFacts:
        before = change.seated_before
        return facts.with_player(before) if before else facts.without(change.old_name)

    store.change_club_facts(saved.id, as_before)


def in_force(known: Members, change: Change) -> bool:
    """Whether a change is not undone. A given seat must also still have its new name here."""
    if change.undone or change.kind != "seat":
        return not change.undone
    games = (game for game in known.games if game.id == change.game)
    return any(game.names[change.seat : change.seat + 1] == (change.new_name,) for game in games)


def undo(known: Members, change_id: str | None = None) -> Change:
    """Take back one change, or the latest that is in force."""
    with players_file.changing() as roster:
        open_ = [c for c in roster.changes if not c.undone and c.id == change_id]
        if change_id is None:
            open_ = [each for each in roster.changes if in_force(known, each)]
        if not open_:
            raise RefusedError("There is nothing to undo.")
        change = open_[-1]
        record = roster.own_record(change.player)
        if change.kind == "seat":
            _take_seat_back(change)
        elif change.kind == "merge":
            roster.put(record._replace(merged_into=None, merged=rows.stamp()))
        elif record.merged_into or record.name != change.new_name:
            raise RefusedError("That player has changed again since. Undo the later change first.")
        else:
            _set_name(known, roster, record, change.old_name)
        roster.changes[roster.changes.index(change)] = change._replace(undone=True)
    return change


def in_words(change: Change, tr: Translator) -> str:
    names = {"old": change.old_name, "new": change.new_name}
    if change.kind == "rename":
        return tr("{old} was renamed {new}.", **names)
    if change.kind == "merge":
        return tr("{old} was merged into {new}.", **names)
    return tr("The seat of {old} in game {id} was given to {new}.", id=change.game, **names)


def undone_in_words(change: Change, tr: Translator) -> str:
    return tr("Undone: {change}", change=in_words(change, tr))
