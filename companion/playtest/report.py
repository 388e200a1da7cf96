"""What a playtest found."""

import math
from collections.abc import Callable
from contextlib import closing
from typing import Any

from companion.deck.library import saved_decks
from companion.deck.model import Deck, Kind
from companion.errors import WordedError
from companion.explain.story.variants import variants_line
from companion.locale import Translator
from companion.playtest.figures import Estimate
from companion.playtest.findings import findings
from companion.playtest.lab import Bots, Trial, batches, playable
from companion.playtest.results import Results
from companion.playtest.tally import Tally
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.variants.names import Variant

FORMAT_VERSION = 1
_ENOUGH_GAMES = 500


class Report(Results):
    """The figures with what follows from them, in words and as JSON."""

    def summary(self, tr: Translator, deck_name: str) -> str:
        variants = self.trial.variants
        return tr.n(
            "{deck}: {n} simulated game, {players} players, seed {seed}",
            "{deck}: {n} simulated games, {players} players, seed {seed}",
            self.tally.games,
            deck=deck_name,
            players=self.trial.players,
            seed=self.trial.seed,
        ) + (f". {variants_line(variants, tr)}" if variants else "")

    def outdated(self, tr: Translator) -> str:
        """Why the report no longer describes the saved deck that was played. Empty if it does."""
        try:
            now = saved_decks.open_deck(self.cards.deck.name)
        except WordedError:
            return tr("The deck has been renamed, deleted or damaged since this playtest.")
        if playable(now) == self.cards:
            return ""
        return tr("The deck has changed since this playtest. Run it again to test the changes.")

    def warnings(self, tr: Translator) -> list[str]:
        return [finding.text for finding in findings(self, tr)]

    def all_clear(self, tr: Translator) -> str:
        """What to say when there are no warnings."""
        if self.tally.games < _ENOUGH_GAMES:
            return tr("No warnings, but so few games show only the grossest faults. Try 1,000.")
        return tr("No warnings: these games show nothing to change.")

    def to_data(self, tr: Translator) -> dict[str, Any]:
        """The report as JSON data. `intervals` has the 95% interval of each figure beside it."""
        trial, deck = self.trial, self.cards.deck
        single = {"median_rounds": self.median, "p99_rounds": self.p99}
        single |= {"draw_rate": self.ending("draw"), "endless_rate": self.ending("endless")}
        single |= {"round_one_death_rate": self.round_one_deaths, "idle_rounds": self.idle_rounds}
        single["cards_played"] = self.cards_played
        if self.first_death:
            single["first_death_round"] = self.first_death
        if self.survivor:
            single["survivor_win_rate"] = self.survivor
        if self.expert:
            single["expert_win_rate"] = self.expert
        figures = self.card_figures(*ACTION_KINDS) + self.card_figures(Kind.ASSAULT)
        grouped = {
            "win_rate": self.by_character(tr),
            "seat_win_rate": {str(i + 1): e for i, e in self.win_rates("seat").items()},
            "position_win_rate": {str(i + 1): e for i, e in self.win_rates("position").items()},
            "card_effect": {card.code: effect for card, effect in figures},
        }

        def each(part: Callable[[Estimate], object]) -> dict[str, Any]:
            return {name: part(estimate) for name, estimate in single.items()} | {
                name: {key: part(estimate) for key, estimate in group.items()}
                for name, group in grouped.items()
            }

        found = findings(self, tr)
        return {
            "version": FORMAT_VERSION,
            "deck": deck.name,
            "players": trial.players,
            "games": self.tally.games,
            "seed": trial.seed,
            "bots": trial.bots.value,
            "variants": [variant.value for variant in trial.variants],
            **each(lambda estimate: _rounded(estimate.value)),
            "intervals": each(lambda estimate: [_rounded(estimate.low), _rounded(estimate.high)]),
            "rounds": {str(length): count for length, count in sorted(self.tally.rounds.items())},
            "left_out": [{"code": card.code, "title": card.title} for card in self.cards.left_out],
            "never_worth_playing": [card.code for card in self.never_worth_playing],
            "warnings": [finding.text for finding in found],
            "findings": [
                {"code": f.card.code if f.card else None, "kind": f.fault.value, "text": f.text}
                for f in found
            ],
        }


def _rounded(figure: float) -> float | None:
    return round(figure, 4) if math.isfinite(figure) else None


def playtest(
    deck: Deck,
    players: int,
    games: int,
    seed: int,
    bots: Bots = Bots.SURVIVE,
    *,
    variants: tuple[Variant, ...] = (),
    jobs: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Play whole games with a deck. The same arguments give the same report, whatever `jobs` is."""
    cards = playable(deck)
    trial = Trial.of(cards.deck, players, games, seed, bots, variants)
    total = Tally()
    with closing(batches(trial, jobs)) as played:
        for tally in played:
            total.add(tally)
            if progress:
                progress(total.games)
    return Report(trial, cards, total)
