"""Counts over games. Two tallies add up, so that each core can keep its own."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from companion.bots.expert.bot import Expert
from companion.bots.survivor import Survivor
from companion.playtest.game import Game

Group = tuple[str, int]
"""Players of one `character`, `seat` or `position`, or all of a level: `survivor`, `expert`."""


@dataclass
class Tally:
    rounds: Counter[int] = field(default_factory=Counter)
    """Games by their length."""
    endings: Counter[str] = field(default_factory=Counter)
    """Games that were a `win`, a `draw` or `endless`."""
    troubles: Counter[str] = field(default_factory=Counter)
    """Games given up as `overworked`, and those that were finished by `tired` bots."""
    first_deaths: Counter[int] = field(default_factory=Counter)
    """Games by the round of their first death, if they had one."""
    idle_rounds: Counter[int] = field(default_factory=Counter)
    """Games by how many later rounds left that player nothing to decide."""
    cards_played: Counter[int] = field(default_factory=Counter)
    played: Counter[Group] = field(default_factory=Counter)
    won: Counter[Group] = field(default_factory=Counter)
    drawn: Counter[str] = field(default_factory=Counter)
    """By card, as are the rest."""
    drawn_to_win: Counter[str] = field(default_factory=Counter)
    """Those of its draws whose drawer won."""
    shares: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    """Summed over its draws: the drawer's share of the HP at the time."""
    shares_squared: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    winners_shares: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    held: Counter[str] = field(default_factory=Counter)
    """Surviving bots that had the card at some point of a game."""
    helped: Counter[str] = field(default_factory=Counter)
    """Those of them who met a moment when it would have done them good."""
    effects: Counter[str] = field(default_factory=Counter)
    """Times that the card took effect."""
    harm: Counter[str] = field(default_factory=Counter)
    """The damage that it dealt or added to Impact's, summed over those times."""
    harm_squared: Counter[str] = field(default_factory=Counter)
    drew_game: Counter[str] = field(default_factory=Counter)
    """Games in which it killed the last comrades together."""
    looped: Counter[str] = field(default_factory=Counter)
    """Games in which it was played until a round ran out of actions."""

    @property
    def games(self) -> int:
        return self.endings.total()

    def count(self, game: Game) -> None:
        setup = game.table.setup
        winner = game.winners[0] if len(game.winners) == 1 else None
        tired = any(isinstance(bot, Survivor | Expert) and bot.effort.spent for bot in game.bots)
        self._count_course(game, tired=tired)
        self._count_cards(game, winner)
        for seat, bot in enumerate(game.bots):
            groups = [
                ("character", setup.seats[seat].character),
                ("seat", seat),
                ("position", setup.order.index(seat)),
            ]
            if isinstance(bot, Expert):
                groups.append(("expert", 0))
            if isinstance(bot, Survivor):
                groups.append(("survivor", 0))
                if not tired:  # Else it may never have looked at a card.
                    ability = setup.seats[seat].ability
                    self.held.update(game.held[seat] | ({ability} if ability else set()))
                    self.helped.update(bot.helped)
            self.played.update(groups)
            if seat == winner:
                self.won.update(groups)

    def _count_course(self, game: Game, *, tired: bool) -> None:
        winners, falls = game.winners, game.table.falls
        self.rounds[game.rounds] += 1
        self.endings["win" if len(winners) == 1 else "draw" if winners else "endless"] += 1
        self.cards_played[game.cards_played] += 1
        self.idle_rounds[game.idle_rounds] += 1
        if falls:
            self.first_deaths[falls[0].round] += 1
        if len(winners) > 1:
            self.drew_game[game.killer] += 1
        if not winners and game.overworked:
            self.troubles["overworked"] += 1
        if winners and tired:
            self.troubles["tired"] += 1

    def _count_cards(self, game: Game, winner: int | None) -> None:
        self.effects.update(game.effects)
        self.looped.update(game.loops)
        for code, amount in game.harm:
            self.harm[code] += amount
            self.harm_squared[code] += amount * amount
        for seat, code, share in game.draws:
            self.drawn[code] += 1
            self.shares[code] += share
            self.shares_squared[code] += share * share
            if seat == winner:
                self.drawn_to_win[code] += 1
                self.winners_shares[code] += share

    def luck(self, code: str) -> tuple[float, float]:
        """The sum, and the sum of squares, of a card's draws: 1 if the drawer won, less the chance.

        That chance is their share of the HP, in as many of the games as anybody wins.
        """
        won, decided = self.drawn_to_win[code], self.endings["win"] / self.games
        squares = won - 2 * decided * self.winners_shares.get(code, 0)
        squares += decided**2 * self.shares_squared[code]
        return won - decided * self.shares[code], squares

    def add(self, other: "Tally") -> None:
        for name, counts in vars(other).items():
            mine = getattr(self, name)
            for key, value in counts.items():
                mine[key] += value
