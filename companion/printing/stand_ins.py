"""Names to print in place of those that the font cannot spell, and a note that says so."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count

from companion.locale import Translator


class StandIns:
    """Rewrites the texts of one page. `can_print` says whether the page's font spells a text."""

    def __init__(self, can_print: Callable[[str], bool], tr: Translator) -> None:
        self._can_print, self._tr = can_print, tr
        self._players: dict[str, str] = {}
        self._titles: dict[str, str] = {}
        self._replaced: set[str] = set()

    def add_players(self, players: Sequence[tuple[str, Iterable[str]]]) -> None:
        """Each player's name, with the names of their character, if any, best first.

        No two players end up with the same name. One with no other name gets a number.
        """
        taken = {name.casefold() for name, _ in players}
        for number, (name, characters) in enumerate(players, 1):
            if not self._can_print(name):
                numbered = (self._tr("Player {n}", n=n) for n in count(number))
                self._players[name] = next(
                    other
                    for other in chain(characters, numbered)
                    if other and self._can_print(other) and other.casefold() not in taken
                )
                taken.add(self._players[name].casefold())

    def add_title(self, title: str, instead: str) -> None:
        """Any other words of the players' own, such as the title of a card."""
        if not self._can_print(title):
            self._titles.setdefault(title, instead)

    def title(self, title: str, instead: str) -> str:
        """The words themselves if they can be printed, and otherwise those others."""
        if self._can_print(title):
            return title
        self._replaced.add(title)
        return instead

    def rewrite(self, text: str) -> str:
        """The text with every stand-in in its place."""
        others = self._titles | self._players
        if not others:
            return text
        pattern = "|".join(map(re.escape, sorted(others, key=len, reverse=True)))
        self._replaced.update(re.findall(pattern, text))
        return re.sub(pattern, lambda match: others[match[0]], text)

    def note(self) -> str:
        """What has been replaced so far, in words. Empty if nothing has."""
        tr, sentences = self._tr, []
        if shown := [other for name, other in self._players.items() if name in self._replaced]:
            sentences.append(
                tr.n(
                    "{names} stands for a player whose name this font cannot print.",
                    "{names} stand for players whose names this font cannot print.",
                    len(shown),
                    names=tr.join(shown),
                )
            )
        if self._replaced - self._players.keys():
            sentences.append(
                tr("Titles and card texts that this font cannot print are replaced or left out.")
            )
        return " ".join(sentences)
