"""What a card does, as typed values. docs/reference/effects.md lists their phrases."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from companion.rules.table.line import Direction
from companion.rules.table.targets import Shape


class Kind(StrEnum):
    LINE = "line"
    ABILITY = "ability"
    HEALTH = "health"
    INITIATIVE = "initiative"
    TARGET = "target"
    ASSAULT = "assault"
    MANOEUVRE = "manoeuvre"
    EQUIPMENT = "equipment"
    EVENT = "event"


ACTION_KINDS = (Kind.MANOEUVRE, Kind.EQUIPMENT, Kind.EVENT)
PLAYED_KINDS = (Kind.ABILITY, Kind.ASSAULT, *ACTION_KINDS)


class Who(StrEnum):
    SELF = "self"
    OTHER = "other"
    ANYONE = "anyone"
    NEIGHBOUR = "neighbour"
    AHEAD = "ahead"
    BEHIND = "behind"
    FIRST = "first"
    LAST = "last"
    HOLDER = "holder"
    PUSHER = "pusher"
    RIVAL = "rival"
    NEIGHBOURS = "neighbours"
    OTHERS = "others"
    EVERYONE = "everyone"
    STRONGEST = "strongest"
    WEAKEST = "weakest"
    VICTIMS = "victims"
    TICKED = "ticked"
    THEY = "they"
    GAP = "gap"


CHOSEN = frozenset({Who.OTHER, Who.ANYONE, Who.NEIGHBOUR})
"""The card's player picks one."""
GROUPS = frozenset(
    {Who.NEIGHBOURS, Who.OTHERS, Who.EVERYONE, Who.STRONGEST, Who.WEAKEST, Who.VICTIMS, Who.TICKED}
)
IMPERSONAL = frozenset(
    {
        Who.FIRST,
        Who.LAST,
        Who.HOLDER,
        Who.EVERYONE,
        Who.STRONGEST,
        Who.WEAKEST,
        Who.VICTIMS,
        Who.TICKED,
    }
)
"""Those that make sense on an Assault, which nobody plays."""


class Verb(StrEnum):
    """Each has an entry in the rules' `verbs`, the deck's `verb_words` and the bots' `verbs`."""

    FORWARD = "forward"
    BACK = "back"
    MOVE = "move"
    SWAP = "swap"
    DAMAGE = "damage"
    HEAL = "heal"
    ARMOUR = "armour"
    EXPOSED = "exposed"
    UNHITTABLE = "unhittable"
    INITIATIVE = "initiative"
    DRAW = "draw"
    DISCARD = "discard"
    CANCEL = "cancel"
    BREAK = "break"
    REPAIR = "repair"
    HP = "hp"
    TURN = "turn"
    STRONGER = "stronger"
    WEAKER = "weaker"
    STEAL = "steal"
    STOP = "stop"
    REVERSE = "reverse"
    CHOOSES = "chooses"


class Anchor(StrEnum):
    FRONT = "front"
    REAR = "rear"
    MIDDLE = "middle"
    GAP = "gap"
    INITIATIVE = "initiative"


class Trigger(StrEnum):
    HIT = "when hit"
    PUSHED = "when pushed"
    NEIGHBOUR_DIES = "when neighbour dies"
    EVENT = "when event"
    ROUND_STARTS = "when round starts"


class Limit(StrEnum):
    ROUND = "once a round"
    GAME = "once a game"


class State(StrEnum):
    """What a condition can ask about a comrade."""

    FIRST = "first"
    LAST = "last"
    HOLDER = "holder"
    STRONGEST = "strongest"
    WEAKEST = "weakest"
    TARGETED = "targeted"
    WOUNDED = "wounded"
    EQUIPPED = "equipped"


@dataclass(frozen=True, slots=True)
class Condition:
    state: State
    who: Who = Who.SELF
    """The card's player, or `THEY`."""
    unless: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class _Part:
    """What can qualify a clause. The hash leaves these out, since most cards have none."""

    up_to: bool = field(default=False, hash=False)
    """Its player picks the amount, from 1."""
    either: bool = field(default=False, hash=False)
    """Its player picks this clause or the next. Together they are one step."""
    condition: Condition | None = field(default=None, hash=False)

    @property
    def is_plain(self) -> bool:
        return not (self.up_to or self.either or self.condition)


@dataclass(frozen=True, slots=True)
class Act(_Part):
    """Something that happens to comrades. Only a swap has a partner."""

    who: Who
    verb: Verb
    amount: int = 0
    partner: Who | None = None

    @property
    def is_impersonal(self) -> bool:
        """Whether it names its comrades without a player to start from."""
        return self.who in IMPERSONAL and self.partner in (None, Who.GAP, *IMPERSONAL)


@dataclass(frozen=True, slots=True)
class Aim(_Part):
    """A change to one target of the player's choice, or to all of them."""

    every: bool
    verb: Verb
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Spot:
    """A position on a line of any length.

    `number` counts from 1 at the front or the rear. For the other anchors it is a shift of -1, 0
    or 1, positive towards the Kommissar.
    """

    anchor: Anchor
    number: int = 0


@dataclass(frozen=True, slots=True)
class Shot(_Part):
    """A target that an Assault lays."""

    shape: Shape
    spot: Spot
    damage: int
    side: int = 0
    direction: Direction = Direction.BACK


Clause = Act | Aim | Shot


@dataclass(frozen=True)
class Effect:
    """Clauses in order. With none, the referee enters the outcome by hand."""

    clauses: tuple[Clause, ...] = ()
    trigger: Trigger | None = None
    limit: Limit | None = None

    @property
    def shots(self) -> list[Shot]:
        return [clause for clause in self.clauses if isinstance(clause, Shot)]

    def step_at(self, index: int) -> range:
        """The clause with this index, together with the other side of its either/or."""
        first = index - 1 if index and self.clauses[index - 1].either else index
        return range(first, first + 1 + self.clauses[first].either)

    @cached_property
    def handed(self) -> frozenset[int]:
        """The clauses whose choices are made by the comrade whom the step before named."""
        return frozenset(
            index
            for before, clause in enumerate(self.clauses[:-1])
            if isinstance(clause, Act) and clause.verb is Verb.CHOOSES
            for index in self.step_at(before + 1)
        )

    @cached_property
    def acts(self) -> tuple[Act, ...]:
        return tuple(clause for clause in self.clauses if isinstance(clause, Act))

    @cached_property
    def damaging(self) -> tuple[Act, ...]:
        """The clauses that hurt comrades by naming them, with no target."""
        return tuple(act for act in self.acts if act.verb is Verb.DAMAGE)

    @cached_property
    def asks_for_ticks(self) -> bool:
        """Whether a referee has to say whom it hits."""
        return any(isinstance(c, Act) and c.who is Who.TICKED for c in self.clauses)

    @property
    def can_be_dealt(self) -> bool:
        """Whether the app can carry it out with no referee."""
        return bool(self.clauses) and not self.asks_for_ticks

    @cached_property
    def extra_hp(self) -> int:
        """What an ability adds to its character's starting HP."""
        return sum(c.amount for c in self.clauses if isinstance(c, Act) and c.verb is Verb.HP)


@dataclass(frozen=True, slots=True)
class Rule:
    """As much of a card as the game needs."""

    code: str
    kind: Kind
    effect: Effect
    count: int = 1
    durability: int = 1
