"""A table as it stands."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NotRequired, TypedDict

from companion.deck import wording
from companion.explain.story.beat import Namer
from companion.explain.story.variants import variant_name
from companion.locale import Translator
from companion.rules.commands import Abandon, Impact
from companion.rules.dealt.view import in_the_open
from companion.rules.play.by_hand import is_left_to_referee
from companion.rules.table.line import Line, comrades
from companion.rules.table.state import Phase, Source
from companion.rules.variants.names import variants_of
from companion.service.learn.coach import CoachView, coach_view
from companion.service.views.ahead import AheadView, ahead_view
from companion.service.views.assault import (
    TargetView,
    WrittenView,
    banner,
    target_views,
    written_view,
)
from companion.service.views.cards import (
    AbilityView,
    Face,
    GearView,
    NoteView,
    OfferView,
    ability_view,
    gear_view,
    note_views,
    offer_views,
)
from companion.service.views.deal import DealView, deal_view, dealt_told
from companion.service.views.ending import EndingView, ending_view
from companion.service.views.fallen import FallenView, fallen_views
from companion.service.views.ghosts import GhostsView, ghosts_view
from companion.service.views.outlook import OutlookView, outlook_view
from companion.service.views.question import QuestionView, is_revealing, question_view
from companion.service.views.story import Told, last_and_next
from companion.store.model import Saved, Step


class SeatView(TypedDict):
    seat: int
    name: str
    character: str
    icon: str
    colour: str
    hp: int
    left: bool
    armour: int
    unhittable: bool
    fell: int | None
    """The round in which they died or left."""
    ability: AbilityView | None
    marked: bool
    """The ability is marked as used."""
    gear: list[GearView]


class OptionsView(TypedDict):
    forecast: bool
    healing_cap: bool
    tie_break: bool
    turns: bool


class TableView(Told):
    id: str
    name: str
    revision: int
    head: int
    """The step that Undo would take back."""
    fork_of: str | None
    knows_cards: bool
    round: int
    phase: Phase
    revealing: bool
    player: int | None
    """Whose card a further part would belong to."""
    by_hand: bool
    """The last step began a card whose effect the referee must now enter."""
    after_impact: bool
    """Nothing has been entered since the last Impact."""
    alive: int
    to_reveal: tuple[int, ...]
    initiative: int
    line: Line
    hp: tuple[int, ...]
    seats: list[SeatView]
    seating: tuple[int, ...]
    """Every seat, clockwise."""
    banner: Face | None
    named: bool
    """The round's Assault has a title."""
    deck_ticks: bool
    """The Assault is a deck's card, which says what the ticked comrades take."""
    note: str
    """That of a learnt Assault."""
    targets: list[TargetView]
    written: WrittenView
    outlook: OutlookView
    question: QuestionView | None
    offers: list[OfferView]
    in_play: list[NoteView]
    winners: tuple[int, ...]
    options: OptionsView
    ahead: AheadView
    fallen: list[FallenView]
    ending: NotRequired[EndingView]
    """Only once the game is over. A "what if" has none."""
    variants: NotRequired[list[str]]
    """The names of those that are on."""
    ghosts: NotRequired[GhostsView]
    deal: NotRequired[DealView]
    """Only if the app deals the cards."""
    coach: NotRequired[CoachView]
    """Only in a lesson."""


def _seat(seat: int, namer: Namer) -> SeatView:
    table = namer.table
    character = namer.character(seat)
    return {
        "seat": seat,
        "name": table.names[seat],
        "character": namer.character_title(seat),
        "icon": wording.icon(character.line),
        "colour": character.colour,
        "hp": table.hp[seat],
        "left": seat in table.leavers,
        "fell": next((fall.round for fall in table.falls if fall.seat == seat), None),
        "armour": table.armour[seat],
        "unhittable": seat in table.unhittable,
        "ability": ability_view(seat, namer),
        "marked": Source(seat) in table.spent,
        "gear": [gear_view(gear, namer) for gear in table.gear if gear.seat == seat],
    }


def _awaits_entry(step: Step | None) -> bool:
    if step is None:
        return False
    tables = accumulate(step.events, lambda table, event: event.apply(table), initial=step.before)
    return isinstance(step.command, Abandon) or any(map(is_left_to_referee, tables, step.events))


def table_view(saved: Saved, tr: Translator, steps: Sequence[Step] = ()) -> TableView:
    """The same for every viewer, so it is made from a table that has no hidden card.

    The causes of deaths and the podium are read from `steps`, which lead up to this table.
    """
    deal = deal_view(saved, tr) if saved.table.deal else None
    table = in_the_open(saved.table) if deal else saved.table
    namer = Namer(table, saved.deck, tr)
    over = table.phase is Phase.OVER
    told = dealt_told(saved, deal["log"], tr) if deal else last_and_next(saved, tr)
    from_deck, learnt = table.setup.cards.get(table.assault or ""), table.find_learnt(table.assault)
    view: TableView = {
        "id": saved.id,
        "name": saved.name,
        "revision": saved.revision,
        "head": saved.head,
        "fork_of": saved.fork_of,
        "knows_cards": saved.deck is not None,
        "round": table.round,
        "phase": table.phase,
        "revealing": is_revealing(table),
        "player": None if over else table.player,
        "by_hand": table.options.turns and not (over or deal) and _awaits_entry(saved.last),
        "after_impact": saved.last is not None and isinstance(saved.last.command, Impact),
        "alive": len(comrades(table.line)),
        "to_reveal": () if over else table.to_reveal,
        "initiative": table.holder,
        "line": table.line,
        "hp": table.hp,
        "seats": [_seat(seat, namer) for seat in range(len(table.names))],
        "seating": table.seating,
        "banner": banner(namer),
        "named": bool(namer.assault()),
        "deck_ticks": bool(from_deck and from_deck.effect.asks_for_ticks),
        "note": learnt.note if learnt else "",
        "targets": [] if over else target_views(namer),
        "written": written_view(table),
        "outlook": outlook_view(namer),
        "question": question_view(namer, dealt=bool(deal)),
        "offers": [] if deal else offer_views(namer),
        "in_play": [] if over else note_views(namer),
        "winners": table.winners,
        "options": {
            "forecast": table.options.forecast,
            "healing_cap": table.options.healing_cap,
            "tie_break": table.options.tie_break,
            "turns": table.options.turns,
        },
        "ahead": ahead_view(saved.table),
        "fallen": fallen_views(steps, namer),
        "story": told["story"],
        "undo": told["undo"],
        "redo": told["redo"],
    }
    if deal:
        view["deal"] = deal
    if over and steps and not saved.fork_of:
        view["ending"] = ending_view(steps, namer)
    if variants := variants_of(table.options):
        view["variants"] = [variant_name(variant, tr) for variant in variants]
    if haunting := ghosts_view(namer):
        view["ghosts"] = haunting
    if coach := coach_view(saved, tr):
        view["coach"] = coach
    return view
