"""A playtest that goes on in the background, for a page to watch and stop."""

import logging
import threading
import time
from contextlib import closing

from companion.deck.model import Deck
from companion.errors import InputError
from companion.playtest.lab import Bots, Trial, batches, playable
from companion.playtest.report import Report
from companion.playtest.tally import Tally
from companion.rules.variants.names import Variant


class Run:
    """Starts at once. Stopped early, it reports what a playtest of that many games would."""

    def __init__(
        self,
        deck: Deck,
        players: int,
        games: int,
        seed: int,
        bots: Bots,
        variants: tuple[Variant, ...] = (),
    ) -> None:
        self._cards = playable(deck)
        self.trial = Trial.of(self._cards.deck, players, games, seed, bots, variants)
        self.deck_name = deck.name
        self.done = 0
        self._began = time.monotonic()
        self.failed = False
        self.report: Report | None = None
        """There once the run is over, unless it played no game."""
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._play, name="playtest", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def stopping(self) -> bool:
        return self._stop.is_set()

    @property
    def seconds_left(self) -> float | None:
        """A guess, once there is something to go by."""
        spent = time.monotonic() - self._began
        return spent * (self.trial.games / self.done - 1) if self.done and spent > 3 else None

    def stop(self) -> None:
        self._stop.set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _play(self) -> None:
        total = Tally()
        try:
            with closing(batches(self.trial, background=self._stop)) as played:
                for tally in played:
                    total.add(tally)
                    self.done = total.games
        except Exception:
            self.failed = True
            logging.getLogger(__name__).exception("A playtest broke off")
        if total.games:
            self.report = Report(self.trial, self._cards, total)


class Lab:
    """One run at a time, since each takes all the cores."""

    def __init__(self) -> None:
        self.run: Run | None = None
        self._lock = threading.Lock()

    def start(
        self,
        deck: Deck,
        players: int,
        games: int,
        seed: int,
        bots: Bots,
        variants: tuple[Variant, ...] = (),
    ) -> Run:
        with self._lock:
            if self.run and self.run.running:
                raise InputError("Another playtest is running. Stop it, or wait for it to end.")
            self.run = Run(deck, players, games, seed, bots, variants)
            return self.run
