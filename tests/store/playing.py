"""Tables and random play for the tests of storage."""

from contextlib import suppress

from companion.deck.builtin import builtin_deck
from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules.effects.choices import question
from companion.rules.table.setup import Options, new_setup
from companion.rules.table.targets import Shape, Target
from companion.store.games import rows
from companion.store.model import Redo, Undo
from companion.store.transfer import game_export

NAMES = ("Ada", "Lev", "Niccolò", "Noor")


def new_table(store, *, deck=False, names=NAMES, hp=10):
    known = builtin_deck() if deck else None
    rules = known.rules if known else ()
    options = Options(base_hp=hp, healing_cap=False)
    return store.create(new_setup(names, rules=rules, options=options, seed=7), known)


def added_again(store, export):
    """The id of a second copy of an exported table, which an import would not add."""
    with store.database.writing() as db:
        table_id = rows.free_id(db)
        game_export.insert(db, table_id, game_export.from_file(export.encode()))
    return table_id


def random_command(table, chance):
    seat = chance.randrange(len(table.names))
    position = chance.randint(1, len(table.line))
    if asked := question(table):
        return chance.choice([cmd.Choose(chance.choice(asked.options))] * 4 + [Undo()])
    commands = [
        cmd.Next(),
        cmd.Impact(),
        cmd.ChangeHp(seat, chance.choice([-2, -1, 1])),
        cmd.MoveTo(seat, position),
        cmd.LayTarget(Target(position=position, shape=Shape.EXPLOSIVE, damage=3, side=1)),
        cmd.Revive(seat, 3),
        cmd.Equip(seat, 2, "Helmet"),
        Undo(),
        Redo(),
    ]
    if table.setup.rules:
        codes = [chance.choice(table.setup.rules).code for _ in range(4)]
        commands += [cmd.Announce(), cmd.Use(seat), cmd.Play(seat, codes[0])]
        commands += map(cmd.Reveal, codes)
    return chance.choice(commands)


def play(store, table_id, chance, tries):
    """Submit this many random commands, of which some are refused."""
    for _ in range(tries):
        with suppress(RefusedError):
            store.submit(table_id, random_command(store.load(table_id).table, chance))
    return store.load(table_id)


def backdate(store, table_id, time):
    """Rows are sealed, so plain SQL would make the table a damaged one."""
    with store.database.writing() as db:
        stamp = rows.stamp(time)
        rows.amend(db, rows.entry_of(db, table_id), created=stamp, updated=stamp)
