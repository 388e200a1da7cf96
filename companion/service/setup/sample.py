"""A table in mid-round, played there by the rules, for a newcomer to try."""

import random
from dataclasses import replace
from functools import cache
from itertools import count

from companion.deck.builtin import builtin_deck
from companion.rules import commands as cmd
from companion.rules.decide import resolve
from companion.rules.effects.choices import question
from companion.rules.effects.vocabulary import Anchor, Kind
from companion.rules.events import Moved, TargetSet
from companion.rules.play.impact import forecast
from companion.rules.table.setup import Setup, new_setup
from companion.rules.table.state import Phase, Table, start
from companion.store.games.samples import NAMES
from companion.store.tables import open_store

FIRST_SEED = 3713
"""About one seed in a thousand gives a good sample, so the search starts at one that does."""
_ROUND = 5
_STILL_TO_REVEAL = 3


def _next_command(table: Table, dice: random.Random) -> cmd.Command:
    if asked := question(table):
        return cmd.Choose(dice.choice(asked.options))
    if table.phase is Phase.ASSAULT:
        return cmd.Announce()
    if table.phase is Phase.IMPACT:
        return cmd.Impact()
    return cmd.Reveal(dice.choice(builtin_deck().of_kind(Kind.MANOEUVRE, Kind.EQUIPMENT)).code)


def _play(setup: Setup) -> list[cmd.Command] | None:
    """The commands up to the sample's moment, if that moment has something to show."""
    table, commands, dice = start(setup), [], random.Random(setup.seed)
    while True:
        commands.append(_next_command(table, dice))
        outcome = resolve(table, commands[-1])
        table = outcome.table
        # A target that has left its place would contradict the Assault's text, to a newcomer.
        retargeted = table.round == _ROUND and any(isinstance(e, TargetSet) for e in outcome.events)
        if retargeted or not all(table.hp):
            return None
        if table.round == _ROUND and len(table.to_reveal) == _STILL_TO_REVEAL and not table.tasks:
            break
    damage = forecast(table).damage
    someone_moved = any(isinstance(e, Moved) and e.steps[0].others for e in outcome.events)
    deadly = any(amount >= table.hp[seat] for seat, amount in damage)
    shots = setup.cards[table.assault or ""].effect.shots
    settled = all(shot.spot.anchor not in (Anchor.GAP, Anchor.INITIATIVE) for shot in shots)
    telling = someone_moved and deadly and settled and len(damage) > 2 and table.gear
    return commands if telling else None


@cache
def _found() -> tuple[Setup, list[cmd.Command]]:
    rules = builtin_deck().rules
    setups = (new_setup(NAMES, rules=rules, seed=seed) for seed in count(FIRST_SEED))
    return next((setup, found) for setup in setups if (found := _play(setup)))


@cache
def commands() -> tuple[cmd.Command, ...]:
    """The sample's, with each Assault named, so that any seed comes to the same moment."""
    setup, played = _found()
    table, named = start(setup), list[cmd.Command]()
    for command in played:
        table = resolve(table, command).table
        named.append(cmd.Announce(table.assault) if isinstance(command, cmd.Announce) else command)
    return tuple(named)


def create_sample(seed: int | None = None) -> str:
    """Save a new sample table and return its id. A seed is for the draws still to come."""
    (setup, played), store = _found(), open_store()
    if seed is not None:
        setup, played = replace(setup, seed=seed), list(commands())
    table_id = store.create(setup, builtin_deck(), sample=True)
    for command in played:
        store.submit(table_id, command)
    return table_id
