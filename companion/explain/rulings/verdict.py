"""The desk's answer to a dispute, worked out by the same functions as real play."""

from dataclasses import replace
from typing import NamedTuple

from companion.deck import wording
from companion.deck.model import Card, Deck, Kind
from companion.errors import RefusedError
from companion.explain.manual import reasons
from companion.explain.rulings.dispute import Dispute, set_hp, set_starting_hp
from companion.explain.story.beat import Namer
from companion.explain.story.frames import Frame, FramePosition, cells, frames
from companion.explain.story.involved import cards_involved
from companion.explain.story.movement import move_words
from companion.explain.story.strikes import assault_words, target_words, written_words
from companion.explain.story.words import side_words
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.decide import decide
from companion.rules.effects.choices import DIRECTIONS, Ask, Question, chooser, question
from companion.rules.effects.perform import proceed
from companion.rules.effects.vocabulary import Act, Trigger, Who
from companion.rules.outcome import Outcome
from companion.rules.play.impact import forecast, losses
from companion.rules.play.ruling import damage_to, escapes, ruling
from companion.rules.table.line import Direction, comrades
from companion.rules.table.setup import MAX_HP
from companion.rules.table.state import ABILITY, Prompt, Source, Table, Task
from companion.rules.variants import ghosts


class CardChoice(NamedTuple):
    """Something that a card asks, with a label for each legal answer."""

    prompt: str
    options: dict[int, str]


class Verdict(NamedTuple):
    title: str
    card_text: str
    before: tuple[FramePosition, ...]
    steps: tuple[Frame, ...]
    after: tuple[FramePosition, ...]
    """Empty while a choice is open, and where it would only repeat a diagram."""
    choices: tuple[CardChoice, ...]
    """Those that the dispute has answered, and then the open one, if any."""
    threatened: Table | None
    """The table just before Impact, if the question is about an Assault."""


class WaysOut(NamedTuple):
    answer: str
    ways: tuple[Frame, ...] = ()


def direction_name(direction: Direction, tr: Translator) -> str:
    return f"‹ {tr('forward')}" if direction is Direction.FORWARD else f"{tr('back')} ›"


def living(table: Table) -> dict[int, str]:
    return {seat: table.names[seat] for seat in comrades(table.line)}


def directions(tr: Translator) -> dict[Direction, str]:
    return {direction: direction_name(direction, tr) for direction in Direction}


def distances(table: Table, move: cmd.Move) -> dict[int, str]:
    return {n: str(n) for n in sorted({*range(1, len(table.line) + 1), move.distance})}


def _choice(asked: Question, namer: Namer) -> CardChoice:
    tr, table, options = namer.tr, namer.table, asked.options
    if asked.ask is Ask.DIRECTION:
        return CardChoice(tr("Which way?"), {i: direction_name(DIRECTIONS[i], tr) for i in options})
    if asked.ask is Ask.TARGET:
        labels = {i: f"{i + 1}. {target_words(table.targets[i], tr)}" for i in options}
        return CardChoice(tr("Which target?"), labels)
    if asked.ask is Ask.GEAR:
        pieces = enumerate((gear for gear in table.gear if gear.id in options), 1)
        labels = {g.id: f"{n}. {namer.gear(g)} ({namer.name(g.seat)})" for n, g in pieces}
        return CardChoice(tr("Which equipment?"), labels)
    if asked.ask is Ask.AMOUNT:
        return CardChoice(tr("How far?"), {n: str(n) for n in options})
    if asked.ask is Ask.EITHER:
        return CardChoice(
            tr("Which of the two?"), {n: side_words(asked.task, n, namer) for n in options}
        )
    prompt = tr("With whom?") if asked.ask is Ask.PARTNER else tr("Which comrade?")
    return CardChoice(prompt, {seat: namer.name(seat) for seat in options})


class _Hearing:
    """Plays a dispute's action out. `outcome` collects what happens to the table `first`."""

    def __init__(self, dispute: Dispute, tr: Translator) -> None:
        self.dispute, self.tr = dispute, tr
        self.first = dispute.table
        self.outcome = Outcome(self.first)
        self.choices: list[CardChoice] = []
        self.threatened: Table | None = None
        self.remarks: list[Frame] = []
        """Steps that no event tells."""

    def _restart(self, table: Table) -> None:
        self.first, self.outcome = table, Outcome(table)

    def _add(self, events: tuple[ev.Event, ...]) -> None:
        for event in events:
            if not isinstance(event, ev.RoundEnded):
                self.outcome.add(event)

    def _do(self, command: cmd.Command) -> None:
        self._add(decide(self.outcome.table, command))

    def _ask(self, choice: CardChoice) -> int | None:
        self.choices.append(choice)
        picks = self.dispute.picks[len(self.choices) - 1 :]
        if picks and picks[0] not in choice.options:
            raise RefusedError("That is not one of the card's choices.")
        return picks[0] if picks else None

    def hear(self) -> None:
        action = self.dispute.action
        if isinstance(action, cmd.Play):
            self._card(action.seat, action.code)
        elif isinstance(action, cmd.Impact):
            self._impact()
        elif isinstance(action, cmd.Move) or action.seats:
            self._add(ruling(self.first, action))

    def _impact(self) -> None:
        self.threatened = self.outcome.table
        self._do(cmd.Impact())

    def _card(self, seat: int, code: str) -> None:
        table = self.first
        rule = table.cards[code]
        if not table.announced:  # So that a card which cancels others finds some face down.
            waiting = tuple(other for other in table.clockwise(seat) if other != seat)
            table = table._replace(announced=True, to_reveal=waiting)
        if rule.kind is Kind.ASSAULT:
            self._restart(table.without_assault())
            self._do(cmd.Announce(code))
            if rule.effect.clauses:
                self._impact()
            return
        if rule.effect.extra_hp:
            self._extra_hp(seat, rule.effect.extra_hp)
            return
        if rule.kind is Kind.ABILITY:
            seats = list(table.seats)
            seats[seat] = replace(seats[seat], ability=code)
            table = table._replace(seats=tuple(seats))
        self._restart(table)
        if rule.kind not in (Kind.MANOEUVRE, Kind.EVENT):
            self._use(seat, code)
        elif rule.effect.trigger is not Trigger.EVENT:
            self._do(cmd.Play(seat, code))
        elif (rival := self._another(self.tr("Whose event?"), seat)) is not None:
            self.outcome.add(ev.Played(seat, code))
            proceed(self.outcome, (Task(code, seat, cause=rival),))
        while asked := question(self.outcome.table):
            pick = 0 if asked.ask is Ask.ANSWER else self._ask(self._put(asked))
            if pick is None:
                break
            self._do(cmd.Choose(pick))

    def _put(self, asked: Question) -> CardChoice:
        """A question that the card hands to its victim says whose it is."""
        table = self.outcome.table
        prompt, options = _choice(asked, Namer(table, self.dispute.deck, self.tr))
        if (seat := chooser(table)) != asked.task.actor:
            prompt = f"{self.tr('{name} chooses', name=table.names[seat])}: {prompt}"
        return CardChoice(prompt, options)

    def _another(self, prompt: str, seat: int) -> int | None:
        return self._ask(
            CardChoice(prompt, {s: n for s, n in living(self.first).items() if s != seat})
        )

    def _extra_hp(self, seat: int, extra: int) -> None:
        """The comrade as if this had been their ability from the start, with the same wounds."""
        table, tr = self.first, self.tr
        own = table.rule_of(Source(seat, ABILITY))
        had = table.seats[seat].hp
        usual = max(had - (own.effect.extra_hp if own else 0), 1)
        start = min(usual + extra, MAX_HP)
        hp = min(max(table.hp[seat] + start - had, 1), MAX_HP)
        self.outcome.table = set_hp(set_starting_hp(table, seat, start), seat, hp)
        values = {"name": table.names[seat], "n": start, "usual": usual}
        text = tr("{name} starts the game with {n} HP instead of {usual}.", **values)
        self.remarks += [Frame(text, headline=True), Frame(tr("There is nothing to use in play."))]
        if table.options.healing_cap:
            text = tr("{name} can heal up to {n} HP.", **values)
            self.remarks.append(Frame(text, (reasons.HEALING,)))

    def _use(self, seat: int, code: str) -> None:
        """Use an ability, or equipment, which is first put into play if it is not there."""
        rule, source = self.first.cards[code], Source(seat, ABILITY)
        if rule.kind is Kind.EQUIPMENT:
            held = [gear.id for gear in self.first.gear if (gear.seat, gear.code) == (seat, code)]
            if not held:
                self._do(cmd.Equip(seat, rule.durability, code=code))
            source = Source(seat, held[0] if held else self.outcome.table.last_gear_id)
        acts = [clause for clause in rule.effect.clauses if isinstance(clause, Act)]
        answers = rule.effect.trigger is Trigger.EVENT
        if answers or any(Who.PUSHER in (clause.who, clause.partner) for clause in acts):
            prompt = self.tr("Whose event?") if answers else self.tr("Who pushed?")
            if (cause := self._another(prompt, seat)) is None:
                return
            self.outcome.add(ev.Prompted(Prompt(source, cause)))
        self._do(cmd.Use(*source))


def _title(dispute: Dispute, tr: Translator) -> str:
    action, namer = dispute.action, Namer(dispute.table, dispute.deck, tr)
    if isinstance(action, cmd.Move):
        return move_words(namer.name(action.seat), action.direction, action.distance, tr)
    if isinstance(action, cmd.Play):
        return f"{namer.card(action.code)} ({action.code})"
    if isinstance(action, cmd.Kill) and action.seats:
        return tr.n(
            "{names} dies.", "{names} die.", len(action.seats), names=namer.names(action.seats)
        )
    if isinstance(action, cmd.Kill):
        return tr("Who dies?")
    return namer.assault() or tr("Assault")


def _card_text(dispute: Dispute, tr: Translator) -> str:
    """Bare targets need none: the diagram shows them."""
    action, namer = dispute.action, Namer(dispute.table, dispute.deck, tr)
    if isinstance(action, cmd.Play):
        return wording.rules_text(dispute.deck.by_code[action.code], tr, dispute.deck.style.markup)
    if isinstance(action, cmd.Impact):
        return assault_words(namer) if namer.assault() else written_words(namer)
    return ""


def _if_impact_came(table: Table, deck: Deck, tr: Translator) -> list[Frame]:
    struck = Outcome(table)
    struck.add(forecast(table))
    ghosts.spook(struck)
    headline, *strikes = frames(table, struck.events, deck, tr)
    steps = [Frame(tr("If Impact came now:"), headline=True), *(strikes or [headline])]
    if dying := [seat for seat in comrades(table.line) if not struck.table.hp[seat]]:
        names = Namer(table, deck, tr).names(dying)
        text = tr.n("{names} would die.", "{names} would die.", len(dying), names=names)
        steps.append(Frame(text, (reasons.DEATH,)))
    return steps


def cards_in(dispute: Dispute, tr: Translator) -> list[Card]:
    """The card that is asked about, the Assault on the table, and the others that take part."""
    hearing, namer = _Hearing(dispute, tr), Namer(dispute.table, dispute.deck, tr)
    hearing.hear()
    asked = dispute.action.code if isinstance(dispute.action, cmd.Play) else None
    named = [namer.find_card(code) for code in (asked, hearing.first.assault) if code]
    involved = cards_involved(hearing.first, hearing.outcome.events, dispute.deck)
    return list(dict.fromkeys([*filter(None, named), *involved]))


def verdict(dispute: Dispute, tr: Translator) -> Verdict:
    """Each step of the action. After a move or a card, also what any targets would now do."""
    hearing = _Hearing(dispute, tr)
    hearing.hear()
    action, table, title = dispute.action, hearing.outcome.table, _title(dispute, tr)
    steps = hearing.remarks + frames(hearing.first, hearing.outcome.events, dispute.deck, tr)
    if steps and steps[0].text == title:
        del steps[0]
    settled = len(hearing.choices) <= len(dispute.picks)
    aimed = table.targets or table.ticked or ghosts.haunted(table)
    if steps and settled and aimed and not hearing.threatened and not table.winners:
        steps += _if_impact_came(table, dispute.deck, tr)
    with_hp = dispute.shows_hp
    focus = action.seats if isinstance(action, cmd.Kill) else ()
    if isinstance(action, cmd.Move | cmd.Play) and not hearing.threatened:
        focus = (action.seat,)
    ending = table._replace(targets=()) if hearing.threatened else table
    return Verdict(
        title,
        _card_text(dispute, tr),
        cells(hearing.first, focus, hp=with_hp),
        tuple(steps),
        cells(ending, hp=True) if with_hp and settled and steps else (),
        tuple(hearing.choices),
        hearing.threatened,
    )


def ways_out(table: Table, seat: int, tr: Translator) -> WaysOut:
    """Which single moves get a comrade out of the Assault: their own first, shortest first."""
    name = table.names[seat]
    if not damage_to(table, seat):
        return WaysOut(tr("{name} takes no damage as things stand.", name=name))
    found = sorted(escapes(table, seat), key=lambda way: way[0].seat != seat)
    if not found:
        return WaysOut(tr("No single move gets {name} out of this Assault.", name=name))
    ways = tuple(
        Frame(
            move_words(table.names[move.seat], move.direction, move.distance, tr),
            cells=cells(after, (seat,), losses(after)),
        )
        for move, after in found
    )
    answer = tr.n(
        "{n} single move gets {name} out of this Assault.",
        "{n} single moves get {name} out of this Assault.",
        len(ways),
        name=name,
    )
    return WaysOut(answer, ways)
