"""Small tables written as diagrams, and random whole games."""

from companion.deck.model import Card, Deck, Kind
from companion.rules import commands as cmd
from companion.rules.decide import resolve
from companion.rules.effects.choices import question
from companion.rules.formats.notation import parse_line, spell_line
from companion.rules.legal import offers
from companion.rules.table.line import Direction, comrades
from companion.rules.table.setup import Options, new_setup
from companion.rules.table.state import Phase, start
from companion.rules.table.targets import Shape, Target
from companion.rules.variants import ghosts

_KINDS = {"A": Kind.ASSAULT, "M": Kind.MANOEUVRE, "Q": Kind.EQUIPMENT, "E": Kind.EVENT}


class Game:
    """Seats go by the alphabet. `M1="self back 1"` adds a card, of the kind its letter says."""

    def __init__(self, diagram, hp=None, abilities=(), options=None, **effects):
        in_line, line = parse_line(diagram)
        names = sorted(in_line)
        cards = [Card(Kind.ABILITY, f"Ability {i}", 1, f"B{i}", e) for i, e in enumerate(abilities)]
        cards += [
            Card(_KINDS[c[0]], f"Card {c}", 1, c, e, durability=2) for c, e in effects.items()
        ]
        self.deck = Deck("test", tuple(cards))
        line = tuple(None if seat is None else names.index(in_line[seat]) for seat in line)
        setup = new_setup(
            names, order=comrades(line), options=Options(**options or {}), rules=self.deck.rules
        )
        table = start(setup)._replace(line=line)
        self.table = table._replace(
            hp=tuple((hp or {}).get(name, full) for name, full in zip(names, table.hp, strict=True))
        )
        self.events = []

    def do(self, *commands):
        for command in commands:
            self.before = self.table
            outcome = resolve(self.table, command)
            self.table, self.events = outcome.table, outcome.events
        return self

    def named(self, seats):
        return "".join(self.table.names[seat] for seat in seats)

    @property
    def line(self):
        return spell_line(self.table.names, self.table.line)

    @property
    def hp(self):
        return dict(zip(self.table.names, self.table.hp, strict=True))


A, B, C, D, E = range(5)


def blast(position, damage=3, side=1):
    return cmd.LayTarget(Target(position, Shape.EXPLOSIVE, damage, side))


def shot(position, direction, damage=2):
    return cmd.LayTarget(Target(position, Shape.LINEAR, damage, 0, Direction(direction)))


def card(part, which="reveal", player=None):
    return cmd.Enter(part, cmd.Entry(which), player)


def _by_hand(table, dice):
    seat, other = dice.sample(comrades(table.line), 2)
    position = dice.randint(1, len(table.line))
    dead = [each for each, hp in enumerate(table.hp) if not hp]
    return dice.choice(
        [
            cmd.ChangeHp(seat, dice.choice([-2, -1, 1])),
            cmd.Enter(
                cmd.Move(seat, dice.choice(list(Direction)), dice.randint(1, 4)), cmd.Entry.REVEAL
            ),
            cmd.Place(seat, position),
            cmd.Exchange(seat, other),
            cmd.SetInitiative(seat),
            cmd.SetPhase(Phase.REVEAL, seat),
            cmd.Guard(seat, dice.randint(-1, 2), dice.random() < 0.2),
            cmd.Equip(seat, 1, "Helmet") if len(table.gear) < 8 else cmd.Impact(),
            cmd.Revive(dead[0]) if dead and len(table.line) <= 10 else cmd.ChangeHp(seat, -1),
            cmd.RemoveTarget(0) if table.targets else blast(position),
        ]
    )


def _own_card(table, dice):
    """A card that the table learns, now and then with another effect than last time."""
    kind, effect = dice.choice(
        [
            (Kind.ASSAULT, "ticked damage 2; victims back 1"),
            (Kind.MANOEUVRE, "other move 1; they damage 1"),
            (Kind.MANOEUVRE, "self heal 1"),
            (Kind.EQUIPMENT, "self armour 1"),
            (Kind.EQUIPMENT, ""),
        ]
    )
    own = cmd.OwnCard(kind, "Own", effect, 2, dice.choice(["", "A note."]))
    seat = dice.choice(comrades(table.line))
    if len(table.gear) >= 8 or len(table.tasks) >= 5:
        return cmd.WriteAssault((seat,), 1, replaces=True)
    return dice.choice([cmd.PlayOwn, cmd.NameCard])(own, seat)


def _own_box(table, dice):
    """A card or an Assault that is entered by hand, or somebody who comes or goes."""
    alive = comrades(table.line)
    seat = dice.choice(alive)
    part = _by_hand(table, dice)
    part = part if isinstance(part, cmd.Part) else cmd.Kill((seat,))
    ticked = tuple(dice.sample(alive, dice.randint(0, len(alive))))
    present = [each for each in table.seating if each not in table.leavers]
    if not table.announced and len(alive) < 10 and len(table.seats) < 13 and dice.random() < 0.5:
        return cmd.Join(f"Late {len(table.seats)}", after=dice.choice(table.seating))
    return dice.choice(
        [
            card(part),
            card(part, "same"),
            card(part, "event", dice.choice([seat, None])),
            cmd.WriteAssault(ticked, *(dice.randint(least, 2) for least in (0, -2, 0, 0))),
            cmd.LayAssault("Mortar", "explosive gap 3 1; victims back 1", dice.randint(0, 1)),
            _own_card(table, dice),
            cmd.MarkAbility(seat, dice.random() < 0.5),
            cmd.RenameCharacter(seat, dice.choice(["", "Boris"])),
            cmd.Leave(dice.choice(present)),
        ]
    )


def random_command(table, dice):
    """Any command that this table accepts: mostly the round's next, sometimes an interruption."""
    cards = table.setup.rules
    if (dead := ghosts.ghosts(table)) and dice.random() < 0.15:
        return dice.choice(ghosts.choices(table, dice.choice(dead)))
    if dice.random() < 0.15:
        return _own_box(table, dice)
    roll = dice.random()
    if roll < 0.15:
        return _by_hand(table, dice)
    if roll < 0.25 and cards and len(table.tasks) < 5:
        event = dice.choice([rule for rule in cards if rule.kind is Kind.EVENT])
        return cmd.Play(dice.choice(comrades(table.line)), event.code)
    if asked := question(table):
        return cmd.Choose(dice.choice(asked.options))
    if roll < 0.6 and (usable := offers(table)):
        return cmd.Use(*dice.choice(usable))
    if table.phase is Phase.ASSAULT:
        position = dice.randint(1, len(table.line))
        return cmd.Announce() if cards else dice.choice([blast(position), shot(position, "back")])
    if table.phase is Phase.IMPACT:
        return cmd.Impact()
    actions = [rule for rule in cards if rule.kind not in (Kind.ABILITY, Kind.ASSAULT)]
    return cmd.Reveal(dice.choice(actions).code) if actions else cmd.Next()


def random_game(setup, dice):
    """Yields the table before, the command, and its outcome, until the game ends."""
    table = start(setup)
    while not table.winners:
        command = random_command(table, dice)
        outcome = resolve(table, command)
        yield table, command, outcome
        table = outcome.table
