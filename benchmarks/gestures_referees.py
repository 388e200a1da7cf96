"""Referees who enter a simulated game on the board, each in one way."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from gestures_finger import Finger
from playwright.sync_api import Locator

from companion.deck.builtin import builtin_deck
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.effects.choices import question
from companion.rules.effects.vocabulary import Kind, Verb, Who
from companion.rules.play.impact import printed
from companion.rules.table.line import Line, position_of
from companion.rules.table.state import Table
from companion.rules.table.targets import FLYING, Shape, Target

_SHOWN = """() => {
  const cards = [...document.querySelectorAll(".line .comrade")];
  const line = Array(cards.length + 1).fill(null);
  const hp = [];
  for (const card of cards) {
    line[card.style.getPropertyValue("--at") - 1] = Number(card.dataset.seat);
    hp[card.dataset.seat] = Number(card.querySelector(".hp b").textContent);
  }
  const holder = cards.find((card) => card.querySelector(".mark.initiative"));
  return [line, hp, Number(holder.dataset.seat)];
}"""


class Step(NamedTuple):
    """One command of the simulated game."""

    before: Table
    command: cmd.Command
    events: list[ev.Event]
    after: Table

    def changes(self) -> Iterator[tuple[Table, ev.Event, Table]]:
        """Each event, between the tables before and after it."""
        table = self.before
        for event in self.events:
            before, table = table, event.apply(table)
            yield before, event, table


def shape_name(target: Target) -> str:
    way = f" {target.direction}" if target.shape in FLYING else ""
    return target.shape.capitalize() + way


def kind_name(target: Target) -> str:
    side = f"/{target.side}" if target.shape is Shape.EXPLOSIVE else ""
    return f"{shape_name(target)} {target.damage}{side}"


class Referee(ABC):
    def __init__(self, finger: Finger) -> None:
        self.finger, self.page = finger, finger.page
        self.cards = builtin_deck().by_code

    @abstractmethod
    def enter(self, step: Step) -> None: ...

    def shown(self) -> tuple[Line, tuple[int, ...], int]:
        """The line, the HP and the Initiative that are on the screen."""
        line, hp, initiative = self.page.evaluate(_SHOWN)
        return tuple(line), tuple(hp), initiative

    def button(self, name: str) -> Locator:
        layer = self.page.locator("main.board:not(:has(dialog[open])), dialog[open]")
        named = layer.locator(f'button[aria-label="{name}"]')
        return named.or_(layer.locator(f'button:text-is("{name}"), button:has(:text-is("{name}"))'))

    def face(self, seat: int) -> Locator:
        return self.page.locator(f"[data-seat='{seat}'] .face")


class ByOutcome(Referee):
    """On the quick board, with nothing learnt. Equipment and hands stay on the real table."""

    editing = 0
    """The target that the editor shows, while it is open."""

    def slot(self, position: int) -> Locator:
        return self.page.locator(".line .slot").nth(position - 1)

    def enter(self, step: Step) -> None:
        for before, event, after in step.changes():
            self.copy(before, event, after)

    def copy(self, before: Table, event: ev.Event, after: Table) -> None:
        finger = self.finger
        match event:
            case ev.Announced():
                finger.purpose = "Assault"
                self.announce(after)
            case ev.Moved(seat) if after.line != before.line:
                finger.purpose = "Moves"
                finger.drag(self.face(seat), position_of(after.line, seat))
            case ev.Exchanged(seat, other):
                finger.purpose = "Changes of places"
                swap = "Jump to the empty position"
                if other is not None:
                    swap = f"Change places with {after.names[other]}"
                finger.drag_to(self.face(seat), self.button(swap))
            case ev.HpChanged(seat):
                finger.purpose = "HP"
                self.nudge(after.names[seat], after.hp[seat] - before.hp[seat])
            case ev.Guarded(seat):
                finger.purpose = "Armour"
                if more := after.armour[seat] - before.armour[seat]:
                    self.mark(after, seat, f"Armour {more:+}".replace("-", "−"))
                if after.unhittable != before.unhittable:
                    self.mark(after, seat, "Cannot be hit")
            case ev.InitiativeTaken(seat) if seat != before.initiative:
                finger.purpose = "Initiative"
                self.mark(after, seat, "Take the Initiative")
            case ev.TargetSet(index, target):
                finger.purpose = "Changed targets"
                self.retarget(before.targets, index, target)
            case ev.AssaultCancelled():
                finger.purpose = "Changed targets"
                self.cancel(before)
            case ev.Struck():
                finger.purpose = "Impact"
                self.impact(before, after)

    def mark(self, table: Table, seat: int, label: str) -> None:
        """The target editor covers the markers."""
        if self.page.locator(".editor").count():
            self.finger.tap(self.button("Done"))
        self.finger.drag(self.button(label), position_of(table.line, seat))

    def nudge(self, name: str, delta: int) -> None:
        button = self.button(f"{name}: {'gain' if delta > 0 else 'lose'} 1 HP")
        self.finger.tap(*[button] * abs(delta))

    def edit(self, targets: tuple[Target, ...], index: int) -> None:
        """Each tap on a slot opens the next of its targets."""
        position = targets[index].position
        here = [n for n, target in enumerate(targets) if target.position == position]
        is_open = self.page.locator(".editor").count() and self.editing in here
        now = here.index(self.editing) if is_open else -1
        self.finger.tap(*[self.slot(position)] * ((here.index(index) - now) % (len(here) + 1)))
        self.editing = index

    def shape(self, target: Target) -> None:
        """Choosing the damage at the sides makes a target explosive."""
        labels = [shape_name(target), f"Damage {target.damage}"]
        if target.shape is Shape.EXPLOSIVE:
            sides = f"Sides {target.side}"
            labels.insert(0 if self.button(sides).count() else 1, sides)
        for label in labels:
            if self.button(label).get_attribute("aria-pressed") != "true":
                self.finger.tap(self.button(label))

    def retarget(self, targets: tuple[Target, ...], index: int, target: Target | None) -> None:
        old = targets[index]
        if target is None:
            self.edit(targets, index)
            self.finger.tap(self.button("Remove"))
        elif target.position != old.position:
            if sum(other.position == old.position for other in targets) > 1:
                self.edit(targets, index)
            self.finger.drag(self.slot(old.position), target.position)
        elif kind_name(target) != kind_name(old):
            self.edit(targets, index)
            self.shape(target)

    def hits_everyone(self, table: Table) -> bool:
        return any((a.who, a.verb) == (Who.EVERYONE, Verb.DAMAGE) for a in printed(table))

    def tick_everyone(self, opener: str) -> None:
        self.finger.tap(self.button(opener), self.button("Everyone"), self.button("Close"))

    def announce(self, table: Table) -> None:
        for index, target in enumerate(table.targets):
            recent = self.page.locator(f'.recent[aria-label="{kind_name(target)}"]')
            if any(other.position == target.position for other in table.targets[:index]):
                self.finger.tap(self.button("Another here"))
            elif recent.count():
                self.finger.drag(recent, target.position)
            else:
                self.finger.tap(self.slot(target.position))
            self.editing = index
            self.shape(target)
        if self.hits_everyone(table):
            self.tick_everyone("Special…")

    def cancel(self, table: Table) -> None:
        for gone in range(len(table.targets)):
            self.retarget(table.targets[gone:], 0, None)
        if self.hits_everyone(table):
            self.tick_everyone("This round's Assault")

    def impact(self, before: Table, after: Table) -> None:
        """Damage to a comrade whom the card describes, such as the strongest, is entered by −."""
        self.finger.tap(self.button("Impact"))
        if not before.targets and not self.hits_everyone(before):
            self.finger.purpose = "HP"
            for name, old, new in zip(after.names, before.hp, after.hp, strict=True):
                self.nudge(name, new - old)


class WithLearntAssaults(ByOutcome):
    """The same, but the board lays each Assault and carries out its text."""

    text_remains = False
    """The Assault was cancelled, and the board will still carry out its text."""

    def enter(self, step: Step) -> None:
        if not isinstance(step.command, cmd.Impact):
            return super().enter(step)
        self.finger.purpose = "Impact"
        self.finger.tap(self.button("Impact"))
        if self.text_remains:
            self.finger.purpose, self.text_remains = "HP", False
            for name, old, new in zip(
                step.after.names, self.shown()[1], step.after.hp, strict=True
            ):
                self.nudge(name, new - old)
        return None

    def announce(self, table: Table) -> None:
        card = self.button(self.cards[table.assault or ""].title)
        if not self.finger.sees(card):
            self.finger.tap(self.button("Pick the Assault"))
        self.finger.tap(card)

    def cancel(self, table: Table) -> None:
        super().cancel(table)
        self.text_remains = not self.hits_everyone(table) and any(
            act.who is not Who.VICTIMS for act in printed(table)
        )


class ByCard(Referee):
    """A known deck with turns. Every card is picked, and the board asks for its choices."""

    def pick(self, opener: Locator, code: str) -> None:
        self.finger.tap(opener, self.button(f"{code} {self.cards[code].title}"))

    def reveal(self, code: str | None) -> None:
        if code is None or self.cards[code].kind is Kind.EVENT:
            return self.finger.tap(self.button("Next"))
        at_hand = self.button(f"Reveal {code} {self.cards[code].title}")
        if self.finger.sees(at_hand):
            return self.finger.tap(at_hand)
        return self.pick(self.page.locator("button.lead"), code)

    def play(self, table: Table, seat: int, code: str) -> None:
        at_hand = self.button(f"Play {code} {self.cards[code].title} now")
        if self.finger.sees(at_hand):
            self.finger.drag(at_hand, position_of(table.line, seat))
        else:
            self.pick(self.button("Event"), code)
            self.finger.tap(self.face(seat))

    def use(self, table: Table, seat: int, code: str) -> None:
        offer = self.button(f"{table.names[seat]}: use {self.cards[code].title}")
        if not self.finger.sees(offer):
            self.finger.tap(self.face(seat))
        if not offer.count():
            self.finger.tap(self.button("More…"))
        self.finger.tap(offer)

    def enter(self, step: Step) -> None:
        finger, table = self.finger, step.before
        match step.command, step.events:
            case cmd.Announce(), _:
                finger.purpose = "Assault"
                self.pick(self.button("Pick the Assault"), step.after.assault or "")
            case cmd.Next(), [ev.Revealed(_, code), *_]:
                finger.purpose = "Reveals"
                self.reveal(code)
            case cmd.Choose(option), _ if asked := question(table):
                finger.purpose = "Choices"
                finger.tap(self.page.locator("button.choice").nth(asked.options.index(option)))
            case cmd.Play(seat, code), _:
                finger.purpose = "Events"
                self.play(table, seat, code)
            case cmd.Use(seat), [ev.Used(source), *_] if rule := table.rule_of(source):
                finger.purpose = "Abilities and equipment"
                self.use(table, seat, rule.code)
            case cmd.Impact(), _:
                finger.purpose = "Impact"
                finger.tap(self.button("Impact"))
