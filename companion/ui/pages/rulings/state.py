"""The dispute on the desk, and controls that show a part of it and change it."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import streamlit as st

from companion.errors import WordedError
from companion.explain.rulings.dispute import Dispute, changed
from companion.rules.table.state import Table
from companion.ui.session import plain, show_error

_T = TypeVar("_T")
Edit = Callable[[Dispute], Dispute]

LINE, ACTION, TYPING, LIVE = "line", "action", "typing", "live"
"""The groups of controls, beside which their refusals are shown."""


def current() -> Dispute:
    dispute: Dispute = st.session_state["desk_dispute"]
    return dispute


def apply(edit: Edit, place: str = ACTION) -> None:
    """Change the dispute. A refusal leaves it as it was, and lasts until the next edit."""
    try:
        st.session_state["desk_dispute"] = edit(current())
    except WordedError as error:
        refuse(error, place)
    else:
        forget_refusal()


def refuse(error: WordedError, place: str) -> None:
    st.session_state["desk_refusal"] = place, error


def forget_refusal() -> None:
    st.session_state.pop("desk_refusal", None)


def refusal(place: str) -> WordedError | None:
    where, error = st.session_state.get("desk_refusal", (None, None))
    return error if where == place else None


def show_refusal(place: str) -> None:
    """Each group of controls has its own place for this."""
    with st.container(key=f"desk_refusal_{place}"):
        if error := refusal(place):
            show_error(error)


def on_table(change: Callable[..., Table], *arguments: object) -> Edit:
    """The edit that passes the dispute's table, and these arguments, through a function."""
    return lambda dispute: changed(dispute, change(dispute.table, *arguments))


def bound(
    key: str, value: object, edit: Callable[[Any], Edit], place: str = ACTION
) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and apply `edit` of what is entered."""
    st.session_state[key] = value

    def on_change() -> None:
        if (entered := st.session_state[key]) is not None:
            apply(edit(entered), place)

    return {"key": key, "on_change": on_change}


def pick(
    label: str, key: str, options: Mapping[_T, str], value: _T | None, edit: Callable[[_T], Edit]
) -> None:
    """One of a few options, each a tap away."""
    labels = {option: plain(text) for option, text in options.items()}
    st.pills(
        plain(label),
        list(labels),
        format_func=labels.__getitem__,
        required=value is not None,
        wrap=True,
        **bound(key, value, edit),
    )
