"""Where the viewer is on the Decks page, and their changes, which are saved as they are made."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import streamlit as st

from companion.deck.box import Draft
from companion.deck.library import saved_decks
from companion.errors import WordedError
from companion.locale import Translator
from companion.ui.scroll import call_to
from companion.ui.session import plain, show_error

_UNDO_STEPS = 50


class _Step(NamedTuple):
    before: Draft
    after: Draft
    view: dict[str, str]
    """The part of the address that says what was open."""
    topic: str


def edition() -> int:
    """Part of every field's key, so that the fields start afresh from the saved card."""
    number: int = st.session_state.get("decks_edition", 0)
    return number


def start_afresh() -> None:
    """Forget what was typed and refused."""
    st.session_state["decks_edition"] = edition() + 1


def go(deck: str = "", card: str = "", *, look: str = "", importing: bool = False) -> None:
    """Open the list, a deck, one of its cards, its look or the import, at its top."""
    kept = {name: value for name, value in st.query_params.items() if name == "lang"}
    wanted = {"deck": deck, "card": card, "look": look, "import": "1" if importing else ""}
    st.query_params.from_dict(kept | {name: value for name, value in wanted.items() if value})
    st.session_state.pop("decks_visit", None)
    start_afresh()
    call_to("decks")


def rename(name: str, new_name: str) -> None:
    new_name = saved_decks.rename_deck(name, new_name)
    st.session_state["decks_renamed"] = name, new_name
    go(new_name)


def follow_rename() -> None:
    """The tap that ends a renaming is sent with the deck's old name still in the address."""
    old, new = st.session_state.get("decks_renamed", ("", ""))
    if old and st.query_params.get("deck") == old and not saved_decks.known_as(old):
        st.query_params["deck"] = new


def once(action: Callable[..., None], *args: object) -> Callable[[], None]:
    """A callback that does nothing if the page has moved on, as after a double click's first half.

    Give its button a key that starts with `once`: `fingers.js` stops a slower second half.
    """
    drawn = edition()
    return lambda: action(*args) if edition() == drawn else None


def tell(news: str) -> None:
    st.session_state["decks_news"] = news


@contextmanager
def attempt(key: str = "") -> Iterator[None]:
    """Keep a callback's refusal, to show under the field with this key or else at the top."""
    faults = st.session_state.setdefault("decks_faults", {})
    faults.pop(key, None)
    try:
        yield
    except WordedError as error:
        faults[key] = error


def show_fault(key: str) -> None:
    with st.container(key=f"fault {key}"):
        if error := st.session_state.get("decks_faults", {}).get(key):
            show_error(error)


def show_outcome() -> None:
    """What came of the last tap."""
    with st.container(key="decks_outcome"):
        if error := st.session_state.get("decks_faults", {}).pop("", None):
            show_error(error)
        if news := st.session_state.pop("decks_news", ""):
            st.success(plain(news), icon=":material/check:")


def _steps(name: str) -> list[_Step]:
    steps: list[_Step] = st.session_state.setdefault("decks_steps", {}).setdefault(name, [])
    return steps


def save(before: Draft, after: Draft, topic: str = "") -> None:
    """Save a change. A run of changes on one topic, such as typing a title, is undone as one."""
    if after == before:
        return
    saved_decks.save_deck(after)
    steps = _steps(before.own.name)
    view = {name: st.query_params.get(name, "") for name in ("card", "look")}
    if topic and steps and (steps[-1].topic, steps[-1].after) == (topic, before):
        before, _, view, _ = steps.pop()
    steps.append(_Step(before, after, view, topic))
    del steps[:-_UNDO_STEPS]


def edit(name: str, how: Callable[[Draft], Draft], key: str = "", topic: str = "") -> bool:
    """Change the deck as it is saved now, which another device may have added to."""
    with attempt(key):
        draft = saved_decks.open_draft(name)
        save(draft, how(draft), topic)
        return True
    return False


def _can_undo(draft: Draft) -> bool:
    """Not once another device has changed the deck, whose work would be lost."""
    steps = _steps(draft.own.name)
    return bool(steps) and steps[-1].after == draft


def _undo(name: str) -> None:
    with attempt():
        if _can_undo(saved_decks.open_draft(name)):
            saved_decks.save_deck(_steps(name)[-1].before)
            view = _steps(name).pop().view
            go(name, view["card"], look=view["look"])


def undo_button(draft: Draft, tr: Translator) -> None:
    st.button(
        tr("Undo"),
        "decks_undo",
        icon=":material/undo:",
        disabled=not _can_undo(draft),
        on_click=_undo,
        args=(draft.own.name,),
    )
