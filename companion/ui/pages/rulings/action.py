"""Choosing what the desk is asked about: a move, a death, an Assault or a card."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from companion.deck import wording
from companion.deck.model import Kind
from companion.explain.rulings import dispute as desk
from companion.explain.rulings.dispute import Action, Dispute
from companion.explain.rulings.verdict import CardChoice, directions, distances, living
from companion.locale import Translator
from companion.rules.commands import Impact, Kill, Move, Play
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.table.line import comrades
from companion.rules.table.setup import MAX_HP
from companion.rules.table.state import Table
from companion.rules.table.targets import FLYING, MAX_TARGETS, Shape, Target
from companion.ui.pages.rulings.state import Edit, apply, bound, on_table, pick
from companion.ui.session import plain

_CARD_KINDS = (*ACTION_KINDS, Kind.ASSAULT, Kind.ABILITY)


def _ask(action: Action) -> Edit:
    return lambda dispute: desk.asking(dispute, action)


def _amend(field: str) -> Callable[[Any], Edit]:
    """Makes the edit that sets one field of the action."""

    def edit(dispute: Dispute, value: Any) -> Dispute:
        if not hasattr(dispute.action, field):  # A late tap on a control that has gone.
            return dispute
        return desk.asking(dispute, replace(dispute.action, **{field: value}))

    return lambda value: lambda dispute: edit(dispute, value)


def _begin(kind: str) -> Edit:
    def edit(dispute: Dispute) -> Dispute:
        table, first = dispute.table, comrades(dispute.table.line)[0]
        if kind == "Impact" and not table.has_assault:
            dispute = on_table(desk.add_target)(dispute)
        card = min(dispute.deck.of_kind(*_CARD_KINDS), key=lambda c: _CARD_KINDS.index(c.kind))
        actions: list[Action] = [desk.first_move(table), Kill(()), Impact(), Play(first, card.code)]
        return desk.asking(dispute, next(each for each in actions if type(each).__name__ == kind))

    return edit


def _move(table: Table, move: Move, tr: Translator) -> None:
    pick(tr("Who moves?"), "desk_mover", living(table), move.seat, _amend("seat"))
    pick(tr("Which way?"), "desk_way", directions(tr), move.direction, _amend("direction"))
    pick(tr("How far?"), "desk_distance", distances(table, move), move.distance, _amend("distance"))


def _death(table: Table, kill: Kill, tr: Translator) -> None:
    names = {seat: plain(name) for seat, name in living(table).items()}
    st.pills(
        tr("Who dies?"),
        list(names),
        format_func=names.__getitem__,
        selection_mode="multi",
        wrap=True,
        **bound("desk_dead", list(kill.seats), lambda seats: _ask(Kill(tuple(seats)))),
    )


def _retarget(index: int, field: str) -> Callable[[Any], Edit]:
    def change(table: Table, value: Any) -> Table:
        if index >= len(table.targets):
            return table
        return desk.set_target(table, index, table.targets[index]._replace(**{field: value}))

    return lambda value: on_table(change, value)


def _target(table: Table, index: int, target: Target, tr: Translator) -> None:
    key = f"desk_target_{index}"
    shapes = {shape: tr(name) for shape, name in wording.SHAPES.items()}
    title = tr("Target {n}", n=index + 1)
    pick(title, f"{key}_shape", shapes, target.shape, _retarget(index, "shape"))
    places = {n: str(n) for n in sorted({*range(1, len(table.line) + 2), target.position})}
    places[len(table.line) + 1] = tr("Kommissar")
    pick(tr("Position"), f"{key}_position", places, target.position, _retarget(index, "position"))
    if target.shape in FLYING:
        turn = _retarget(index, "direction")
        pick(tr("Which way?"), f"{key}_way", directions(tr), target.direction, turn)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        damage = bound(f"{key}_damage", target.damage, _retarget(index, "damage"))
        st.number_input(tr("Damage"), 0, MAX_HP, width=145, **damage)
        if target.shape is Shape.EXPLOSIVE:
            side = bound(f"{key}_side", target.side, _retarget(index, "side"))
            st.number_input(tr("On each side"), 0, MAX_HP, width=145, **side)
        st.button(
            tr("Remove"),
            key=f"{key}_remove",
            on_click=apply,
            args=[on_table(desk.set_target, index, None)],
        )


def _assault(table: Table, tr: Translator) -> None:
    for index, target in enumerate(table.targets):
        with st.container(border=True, key=f"desk_target_{index}"):
            _target(table, index, target, tr)
    if len(table.targets) < MAX_TARGETS:
        add = on_table(desk.add_target)
        st.button(tr("Add a target"), icon=":material/add:", on_click=apply, args=[add])
    st.caption(tr("These targets stay on the line when you ask about a move or a card."))


def _answer(index: int) -> Callable[[int], Edit]:
    return lambda option: lambda d: d._replace(picks=(*d.picks[:index], option))


def _card(dispute: Dispute, play: Play, choices: Sequence[CardChoice], tr: Translator) -> None:
    deck = dispute.deck
    kind = deck.by_code[play.code].kind
    kinds = {each: tr(wording.KINDS[each]) for each in _CARD_KINDS if deck.of_kind(each)}
    pick(tr("Kind"), "desk_kind", kinds, kind, lambda k: _amend("code")(deck.of_kind(k)[0].code))
    titles = {card.code: f"{card.code} · {wording.title(card, tr)}" for card in deck.of_kind(kind)}
    chosen = bound(f"desk_card_{kind}", play.code, _amend("code"))
    st.selectbox(tr("Card"), list(titles), format_func=titles.__getitem__, **chosen)
    if kind is not Kind.ASSAULT:
        pick(tr("Whose card?"), "desk_player", living(dispute.table), play.seat, _amend("seat"))
    for index, choice in enumerate(choices):
        answered = dispute.picks[index] if index < len(dispute.picks) else None
        pick(choice.prompt, f"desk_choice_{index}", choice.options, answered, _answer(index))


def show_action(dispute: Dispute, choices: Sequence[CardChoice], tr: Translator) -> None:
    action, table = dispute.action, dispute.table
    kinds = {"Move": tr("A move"), "Kill": tr("A death"), "Impact": tr("An Assault")}
    kinds["Play"] = tr("A card")
    pick(tr("What is the question about?"), "desk_about", kinds, type(action).__name__, _begin)
    with st.container(key=f"desk_{type(action).__name__}"):
        if isinstance(action, Move):
            _move(table, action, tr)
        elif isinstance(action, Kill):
            _death(table, action, tr)
        elif isinstance(action, Play):
            _card(dispute, action, choices, tr)
        else:
            _assault(table, tr)
