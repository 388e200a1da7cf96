"""Counts the gestures that simulated rounds take on the board, beside the cardboard they handle.

    python benchmarks/gestures.py

It prints the figures in docs/reference/speed.md, and exits 1 if one misses its aim.
"""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from gestures_finger import Finger
from gestures_referees import ByCard, ByOutcome, Referee, Step, WithLearntAssaults, kind_name
from playwright.sync_api import Browser, sync_playwright
from table_speed import HERE, NAMES, chromium, serving

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.library.recycle_bin import delete_deck
from companion.deck.library.saved_decks import save_deck
from companion.deck.library.shelf import MY_BOX
from companion.deck.model import Deck
from companion.playtest.lab import Bots, Trial
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.decide import resolve
from companion.rules.effects.vocabulary import Kind
from companion.rules.table.line import comrades, position_of
from companion.rules.table.setup import Options, Setup, new_setup
from companion.rules.table.state import Table, start
from companion.store.tables import open_store

SEED = 20
MOST_A_PIECE, MOST_FOR_PLAIN_MOVES = 0.75, 8

Round = list[Step]
Game = list[Round]


class Way(NamedTuple):
    title: str
    referee: type[Referee]


WAYS = {
    "learnt": Way("Quick board, Assaults learnt", WithLearntAssaults),
    "unlearnt": Way("Quick board, nothing learnt", ByOutcome),
    "known": Way("Known deck with turns", ByCard),
    "plain": Way("Five plain moves and a learnt Assault", WithLearntAssaults),
}


def step(table: Table, command: cmd.Command) -> Step:
    outcome = resolve(table, command)
    return Step(table, command, outcome.events, outcome.table)


def bots_game(number: int) -> Iterator[Step]:
    game = Trial.of(builtin_deck(), len(NAMES), 1, SEED, Bots.SURVIVE).deal(number)
    table = game.table._replace(names=NAMES)
    game.play()
    for command in game.commands:
        yield (made := step(table, command))
        table = made.after


def plain_game(number: int) -> Iterator[Step]:
    """In each round, everybody moves by one or two positions."""
    dice = random.Random(f"{SEED} {number}")
    table = start(new_setup(NAMES, rules=builtin_deck().rules, seed=dice.getrandbits(32)))
    while True:
        yield (made := step(table, cmd.Announce()))
        for seat in made.after.to_reveal:
            here = position_of(made.after.line, seat)
            near = [to for to in range(1, len(table.line) + 1) if 0 < abs(to - here) <= 2]
            yield (made := step(made.after, cmd.MoveTo(seat, dice.choice(near))))
        yield (made := step(made.after, cmd.Impact()))
        table = made.after


def before_the_first_death(steps: Iterable[Step]) -> Game:
    rounds: Game = [[]]
    for made in steps:
        if made.after.falls:
            break
        rounds[-1].append(made)
        if isinstance(made.command, cmd.Impact):
            rounds.append([])
    return rounds[:-1]


def simulate(plain: bool, rounds: int) -> list[Game]:
    """Whole games up to their first death, until they have this many rounds."""
    games: list[Game] = []
    for number in count():
        if sum(map(len, games)) >= rounds:
            break
        games.append(before_the_first_death((plain_game if plain else bots_game)(number)))
    return [game for game in games if game]


def pieces(steps: Iterable[Step]) -> Counter[str]:
    """A piece counts once each time that a card's effect or Impact changes it."""
    handled: Counter[str] = Counter()
    for made in steps:
        for before, event, after in made.changes():
            shifted = [before.line.index(s) != after.line.index(s) for s in comrades(after.line)]
            handled["Line cards"] += sum(shifted)
            handled["Health sliders"] += sum(map(int.__ne__, before.hp, after.hp))
            handled["Targets"] += abs(len(after.targets) - len(before.targets))
            if isinstance(event, ev.TargetSet) and (new := event.target):
                old = before.targets[event.index]
                handled["Targets"] += (old.position, kind_name(old)) != (
                    new.position,
                    kind_name(new),
                )
            handled["Initiative"] += before.initiative != after.initiative
    return handled


def new_table(setup: Setup, known: bool) -> str:
    """With the simulated game's line and HP."""
    if known:
        seats = tuple(replace(s, name=name) for s, name in zip(setup.seats, NAMES, strict=True))
        return open_store().create(replace(setup, seats=seats, dealing=None), builtin_deck())
    hp = [seat.hp for seat in setup.seats]
    quick = new_setup(NAMES, order=setup.order, hp=hp, options=Options(turns=False))
    return open_store().create(quick, None)


def play(browser: Browser, url: str, way: Way, games: list[Game]) -> tuple[Finger, list[int]]:
    """The finger that has entered these games, and its gestures in each round."""
    page = browser.new_page(viewport={"width": 1180, "height": 820}, has_touch=True)
    page.set_default_timeout(10_000)
    page.add_init_script(path=HERE / "gestures_pause.js")
    finger = Finger(page)
    counts: list[int] = []
    for game in games:
        table_id = new_table(game[0][0].before.setup, way.referee is ByCard)
        with page.expect_response(lambda got: got.url.split("?")[0].endswith(("deck", "learnt"))):
            page.goto(f"{url}/board?table={table_id}")
        page.evaluate("document.fonts.ready.then(pause).then(pause)")
        referee = way.referee(finger)
        for steps in game:
            earlier = finger.gestures.total()
            for made in steps:
                referee.enter(made)
            table, shown = steps[-1].after, referee.shown()
            wanted = table.line, table.hp, table.initiative
            assert shown == wanted, f"Round {len(counts) + 1} shows {shown}, and not {wanted}."
            counts.append(finger.gestures.total() - earlier)
    page.close()
    return finger, counts


def each_round(counts: Counter[str], rounds: int) -> str:
    return ", ".join(f"{name} {n / rounds:.2f}" for name, n in counts.most_common())


def measure(browser: Browser, url: str, name: str, least: int) -> bool:
    way, games = WAYS[name], simulate(name == "plain", least)
    learnt = way.referee is WithLearntAssaults
    if learnt:
        save_deck(Draft(Deck(MY_BOX, tuple(builtin_deck().of_kind(Kind.ASSAULT)))))
    finger, counts = play(browser, url, way, games)
    if learnt:
        delete_deck(MY_BOX)
    handled = pieces(made for game in games for steps in game for made in steps)
    rounds, a_piece = len(counts), sum(counts) / handled.total()
    print(f"{way.title}: {rounds} rounds of {len(games)} games")
    print(f"  {handled.total() / rounds:.1f} pieces a round: {each_round(handled, rounds)}")
    print(f"  {sum(counts) / rounds:.1f} gestures a round: {each_round(finger.gestures, rounds)}")
    print(f"  {a_piece:.2f} gestures a piece, {min(counts)} to {max(counts)} in a round,", end=" ")
    print(f"{finger.swipes} swipes in all", flush=True)
    if name == "plain":
        return max(counts) <= MOST_FOR_PLAIN_MOVES
    return name == "known" or a_piece <= MOST_A_PIECE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50, help="at least, for each way")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    asked = parser.parse_args()
    with ExitStack() as stack:
        os.environ["FRONTLINE_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        url, _ = stack.enter_context(serving("frontline", "serve", "--no-browser", "--port"))
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=chromium())
        met = [measure(browser, url, name, asked.rounds) for name in asked.ways]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
