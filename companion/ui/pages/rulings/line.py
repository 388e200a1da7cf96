"""Building the desk's line: by tapping, or by typing as a short cut."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from companion.explain.rulings import dispute as desk
from companion.explain.rulings.dispute import Dispute
from companion.explain.rulings.links import notation
from companion.locale import Translator
from companion.rules.formats.notation import MAX_TEXT
from companion.rules.table.line import comrades
from companion.rules.table.setup import MAX_HP, MAX_NAME, MAX_PLAYERS, MIN_PLAYERS
from companion.rules.table.state import Table
from companion.service.html.rulings import icon_html
from companion.ui.pages.rulings import state
from companion.ui.pages.rulings.state import LINE, TYPING, Edit, current, on_table
from companion.ui.scroll import call_to
from companion.ui.session import plain

CHOSEN = "desk_chosen"
"""The position that was tapped first."""

apply, bound = partial(state.apply, place=LINE), partial(state.bound, place=LINE)


def _tap(position: int) -> None:
    first = st.session_state.pop(CHOSEN, None)
    if first is None:
        st.session_state[CHOSEN] = position
    elif first != position:
        apply(on_table(desk.rearrange, first, position))


def _reshape(edit: Edit, place: str = LINE) -> None:
    st.session_state.pop(CHOSEN, None)
    state.apply(edit, place)


def _with_hp(change: Callable[[Table, int, int], Table], seat: int) -> Callable[[int], Edit]:
    return lambda hp: lambda dispute: on_table(change, seat, hp)(dispute)._replace(with_hp=True)


def _comrade(dispute: Dispute, seat: int, tr: Translator) -> None:
    table = dispute.table
    with st.container(border=True, horizontal=True, vertical_alignment="bottom"):
        name = bound(
            f"desk_name_{seat}", table.names[seat], lambda n: on_table(desk.rename, seat, n)
        )
        st.text_input(tr("Name"), max_chars=MAX_NAME, width=165, **name)
        hp = bound(f"desk_hp_{seat}", table.hp[seat], _with_hp(desk.set_hp, seat))
        st.number_input(tr("HP"), 1, MAX_HP, width=135, **hp)
        start = bound(
            f"desk_start_{seat}", table.seats[seat].hp, _with_hp(desk.set_starting_hp, seat)
        )
        st.number_input(tr("Starting HP"), 1, MAX_HP, width=135, **start)
        armour = bound(
            f"desk_armour_{seat}", table.armour[seat], lambda n: on_table(desk.set_armour, seat, n)
        )
        st.number_input(tr("Armour"), -MAX_HP, MAX_HP, width=135, **armour)
        hidden = seat in table.unhittable
        st.button(
            tr("Cannot be hit"),
            icon=":material/check_box:" if hidden else ":material/check_box_outline_blank:",
            on_click=apply,
            args=[on_table(desk.set_unhittable, seat, not hidden)],
        )
        st.button(
            tr("Initiative"),
            icon=":material/star:" if seat == table.holder else ":material/star_outline:",
            disabled=seat == table.holder,
            on_click=apply,
            args=[on_table(lambda table: table._replace(initiative=seat))],
        )
        st.button(
            tr("Remove"),
            icon=":material/person_remove:",
            disabled=len(comrades(table.line)) <= MIN_PLAYERS,
            on_click=_reshape,
            args=[on_table(desk.remove_comrade, seat)],
        )


def _label(dispute: Dispute, seat: int, tr: Translator) -> str:
    table = dispute.table
    notes = ["★"] if seat == table.holder else []
    if title := table.seats[seat].title:
        notes.append(plain(title))
    if dispute.shows_hp:
        notes.append(tr("{n} HP", n=table.hp[seat]))
    if table.armour[seat] or seat in table.unhittable:
        notes.append(":material/shield:")
    note = f"  \n:small[{' '.join(notes)}]" if notes else ""
    return f"**{plain(table.names[seat])}**{note}"


def show_line(dispute: Dispute, tr: Translator) -> None:
    """The line as buttons. Two taps change two places; one tap opens a comrade."""
    line, chosen = dispute.table.line, st.session_state.get(CHOSEN)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="desk_line"):
        for position, seat in enumerate(line, 1):
            key = f"desk_{'gap' if seat is None else 'comrade'}_{position}"
            st.button(
                tr("empty") if seat is None else _label(dispute, seat, tr),
                key=f"{key}_chosen" if position == chosen else key,
                on_click=_tap,
                args=[position],
                wrap=True,
            )
        name = tr("Kommissar")
        tile = f'<div class="fl-tile fl-kommissar" role="img" aria-label="{name}">'
        st.html(f"{tile}{icon_html('bullhorn')}</div>", width="content")
        if len(line) <= MAX_PLAYERS:
            st.button(
                tr("Add a comrade"),
                icon=":material/person_add:",
                on_click=_reshape,
                args=[on_table(desk.add_comrade)],
            )
    if chosen is None:
        st.caption(tr("The front comes first. Tap a comrade to move, rename or remove them."))
    else:
        st.caption(tr("Tap another position to change places, or the same one to finish."))
    state.show_refusal(LINE)
    with st.container():
        if chosen and (seat := line[chosen - 1]) is not None:
            _comrade(dispute, seat, tr)


def _retype(line: str, action: str) -> Edit:
    def edit(dispute: Dispute) -> Dispute:
        if line == notation(dispute)[0]:  # The same line keeps its HP and equipment.
            return desk.with_typed_action(dispute, action)
        return desk.typed(line, action, dispute.deck)

    return edit


def _submit() -> None:
    line, action = st.session_state["desk_typed_line"], st.session_state["desk_typed_action"]
    _reshape(_retype(line, action), TYPING)
    call_to(f"desk_refusal_{TYPING}" if state.refusal(TYPING) else "desk_ruling")


def show_typing(tr: Translator) -> None:
    """The notation of `frontline rule`. What was refused stays in its field, to be mended."""
    if not state.refusal(TYPING):
        line, action = notation(current())
        st.session_state.update(desk_typed_line=line, desk_typed_action=action)
    with (
        st.expander(tr("Type it instead"), icon=":material/keyboard:"),
        st.form("desk_typing", border=False),
    ):
        st.text_input(tr("Line, front first"), key="desk_typed_line", max_chars=MAX_TEXT * 2)
        st.text_input(tr("Action"), key="desk_typed_action", max_chars=MAX_TEXT * 2)
        st.caption(plain(tr("Such as “A B _ C”, and “A back 2”, “B dies” or “explosive 3 3 1”.")))
        state.show_refusal(TYPING)
        st.form_submit_button(tr("Give the ruling"), on_click=_submit)
