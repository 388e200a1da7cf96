"""The club's players. Each has an id, and a name that no other has.

People who share a name are told apart by a number: Anna, Anna (2), Anna (3).
"""

import hashlib
import re
import secrets
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Literal, NamedTuple

from companion.rules.table.setup import MAX_NAME
from companion.store.games.club_facts import ClubFacts, SeatedPlayer

KEPT_CHANGES = 200
_NUMBER = re.compile(r"(?<=\S) ?\(([1-9][0-9]{0,3})\)$")


class Player(NamedTuple):
    id: str
    name: str
    renamed: str = ""
    """When, if ever."""
    merged_into: str | None = None
    """The id of the player that this one turned out to be."""
    merged: str = ""
    """When somebody last made or undid that merge. It is empty if the app matched the names."""


class Change(NamedTuple):
    """Something that was done to the players, with what is needed to undo it."""

    id: str
    time: str
    kind: Literal["rename", "merge", "seat"]
    player: str
    """The id of the player who was renamed, merged into another, or given a seat."""
    old_name: str
    new_name: str
    game: str = ""
    seat: int = 0
    seated_before: SeatedPlayer | None = None
    undone: bool = False


def new_id() -> str:
    return secrets.token_hex(6)


@lru_cache(maxsize=4096)
def id_for_name(name: str) -> str:
    """The id of a seat that has only a name. Every device gives a name the same one."""
    return "n" + hashlib.sha256(name.casefold().encode()).hexdigest()[:15]


@lru_cache(maxsize=4096)
def seated_as(facts: ClubFacts, seat_name: str) -> SeatedPlayer:
    """Whom a name stands for in a game, even in one that does not say."""
    known = facts.player_called(seat_name)
    return known or SeatedPlayer(seat_name, id_for_name(seat_name), seat_name)


def without_number(name: str) -> str:
    return _NUMBER.sub("", name)


def with_number(name: str) -> str:
    """A spelling that can mean only this player: Anna is Anna (1)."""
    return name if _NUMBER.search(name) else numbered(name, 1)


def numbered(name: str, number: int) -> str:
    return f"{without_number(name)} ({number})"


def are_namesakes(one: str, other: str) -> bool:
    return without_number(one).casefold() == without_number(other).casefold()


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, or else with the lowest number that is."""
    used = {each.casefold() for each in taken}
    if name.casefold() not in used:
        return name
    stem = without_number(name)
    tried = (numbered(stem[: MAX_NAME - 3 - len(str(n))].rstrip(), n) for n in count(2))
    return next(each for each in tried if each.casefold() not in used)


class Roster:
    """The players by id, with those that were merged away, and the changes, the oldest first."""

    def __init__(self, players: Iterable[Player] = (), changes: Iterable[Change] = ()) -> None:
        self.records = {player.id: player for player in players}
        self.changes = list(changes)

    @property
    def players(self) -> list[Player]:
        return [each for each in self.records.values() if each.merged_into is None]

    def find(self, player_id: str) -> Player | None:
        """The player that an id stands for, after any merges."""
        found = self.records.get(player_id)
        while found and found.merged_into:
            found = self.records[found.merged_into]
        return found

    def own_record(self, player_id: str) -> Player:
        """The record that stands here for an id, before any merge that somebody asked for."""
        found = self.records[player_id]
        while found.merged_into and not found.merged:
            found = self.records[found.merged_into]
        return found

    def called(self, name: str) -> Player | None:
        """The player with exactly this name in any letter case, or else Anna for Anna (1)."""
        wanted = name.casefold()
        same = [each for each in self.players if each.name.casefold() == wanted]
        first = (each for each in self.players if with_number(each.name).casefold() == wanted)
        return same[0] if same else next(first, None)

    def namesakes(self, name: str) -> list[Player]:
        return [each for each in self.players if are_namesakes(each.name, name)]

    def put(self, player: Player) -> Player:
        """Add or replace a record. If another player has its name, it gets a number."""
        if player.merged_into is None:
            taken = (each.name for each in self.players if each.id != player.id)
            player = player._replace(name=free_name(player.name, taken))
        self.records[player.id] = player
        return player

    def adopt(self, player_id: str, name: str) -> Player:
        """The player with this id, or else the only one of this name, or else a new one."""
        if known := self.find(player_id):
            return known
        namesakes = self.namesakes(name)
        if [each.name.casefold() for each in namesakes] == [name.casefold()]:
            self.put(Player(player_id, name, merged_into=namesakes[0].id))
            return namesakes[0]
        return self.put(Player(player_id, name))

    def named_now(self, facts: ClubFacts, seat_names: Iterable[str]) -> ClubFacts:
        """A game's facts with its players' present names, for a device that lacks this roster."""
        for name in seat_names:
            seated = seated_as(facts, name)
            if (
                player := self.find(seated.id)
            ) and player.name.casefold() != seated.name.casefold():
                facts = facts.with_player(seated._replace(name=player.name))
        return facts

    def take_in(self, theirs: "Roster") -> None:
        """Add another device's players. Where the two differ, the later change is kept."""
        for known in [each for each in theirs.records if each in self.records]:
            matched = theirs.own_record(known)  # They have matched one of ours by name.
            if matched.id not in self.records:
                self.put(Player(matched.id, matched.name, merged_into=known))
        for player in theirs.players:
            if player.id in self.records:
                continue
            match = self.called(player.name)
            if len(theirs.namesakes(player.name)) > 1 or (match and theirs.find(match.id)):
                self.put(Player(player.id, player.name))
            else:
                self.adopt(player.id, player.name)
        for record in theirs.records.values():
            self.records.setdefault(record.id, record)
        for record in theirs.records.values():
            self._take_merge(record)
        for player in theirs.players:
            self._take_name(player)
        changes = {change.id: change for change in theirs.changes}
        changes |= {c.id: c for c in self.changes if c.undone or c.id not in changes}
        self.changes = sorted(changes.values(), key=lambda change: change.time)[-KEPT_CHANGES:]

    def _take_merge(self, theirs: Player) -> None:
        ours = self.own_record(theirs.id)
        if theirs.merged <= ours.merged:
            return
        if theirs.merged_into is None:
            self.put(ours._replace(merged_into=None, merged=theirs.merged))
            return
        source, target = self.find(theirs.id), self.find(theirs.merged_into)
        if source and target and source is not target:
            self.put(source._replace(merged_into=target.id, merged=theirs.merged))

    def _take_name(self, theirs: Player) -> None:
        ours = self.own_record(theirs.id)
        if theirs.renamed > ours.renamed:
            self.put(ours._replace(name=theirs.name, renamed=theirs.renamed))
