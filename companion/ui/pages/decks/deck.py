"""One deck: its cards as they print, and what can be done with the whole of it."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import streamlit as st

from companion.deck import advice, wording
from companion.deck.box import Draft
from companion.deck.editing import cast, changes
from companion.deck.importing import terms
from companion.deck.library import recycle_bin, saved_decks, shelf
from companion.deck.model import Card, Kind, Style
from companion.deck.problems import name_of
from companion.deck.scenes import AUTO
from companion.deck.text import MAX_NAME
from companion.locale import Translator
from companion.printing.design import Designer
from companion.printing.preview import face_png
from companion.printing.proof import Proofreader, warnings_of
from companion.rules.formats.notation import fold
from companion.rules.table.setup import MAX_PLAYERS
from companion.server.streamlit_internals import Container
from companion.ui.pages.decks import damaged, parts
from companion.ui.pages.decks.state import (
    attempt,
    edit,
    edition,
    go,
    once,
    rename,
    save,
    show_outcome,
    tell,
    undo_button,
)
from companion.ui.session import plain

_PAGE = 24
_FAULTS_LISTED = 8
_THUMBNAIL = 300


def gallery(draft: Draft, cards: Sequence[Card], tr: Translator, *, opens: bool = True) -> None:
    """Cards as they print. Tapping one `opens` it in the editor."""
    designer = Designer(draft.box, tr)
    with st.container(key="decks_gallery"):
        for index, card in enumerate(cards):
            title = wording.title(card, tr)
            with st.container(key=f"tile_{'in' if card.count else 'out'}_{index}", gap=None):
                picture = face_png(designer.face(card), _THUMBNAIL)
                st.image(picture, width="stretch", output_format="PNG", alt=title)
                label = plain(f"{card.count}× {title}")
                if opens:
                    args = (draft.own.name, card.code)
                    st.button(label, f"card {card.code}", type="tertiary", on_click=go, args=args)
                else:
                    st.caption(label)


def new_card(name: str, add: Callable[[Draft], tuple[Draft, str]]) -> None:
    """Add a card and open it."""
    with attempt():
        draft = saved_decks.open_draft(name)
        after, code = add(draft)
        save(draft, after)
        go(name, code)
        st.session_state["decks_section"] = "words"


def _rename(name: str, key: str) -> None:
    with attempt():
        rename(name, st.session_state[key])


def _copy(name: str, tr: Translator) -> None:
    with attempt():
        go(saved_decks.add_deck(saved_decks.open_draft(name), shelf.title(name, tr)))


def _delete(name: str, tr: Translator) -> None:
    with attempt():
        recycle_bin.delete_deck(name)
        tell(tr("{name} is deleted. Games that use it keep their cards.", name=name))
        st.session_state["decks_just_deleted"] = True
        go()


def _extend(name: str, key: str) -> None:
    edit(name, lambda draft: changes.set_extends(draft, st.session_state[key]))


def _seats(draft: Draft, tr: Translator) -> None:
    now, name = len(draft.box.characters), draft.own.name
    key = f"decks_seats {edition()} {name} {now}"

    def chosen() -> None:
        edit(name, lambda saved: cast.set_seats(saved, st.session_state[key]))

    counts = range(len(draft.own.characters), MAX_PLAYERS + 1)
    if not draft.extends and len(counts) > 1 and now in counts:
        label = tr("Fill up with built-in characters to")
        st.selectbox(label, counts, counts.index(now), key=key, on_change=chosen, filter_mode=None)


def _manage(draft: Draft, tr: Translator) -> None:
    name = draft.own.name
    with st.popover(tr("Manage"), icon=":material/more_horiz:", key=f"decks_manage_{edition()}"):
        key = f"decks_name {edition()} {name}"
        st.text_input(
            tr("Name of the deck"), name, MAX_NAME, key, on_change=_rename, args=(name, key)
        )
        if draft.extends or not shelf.is_my_box(name):
            key = f"decks_extends {edition()} {name}"
            label = tr("Add to the built-in deck")
            st.toggle(label, draft.extends, key, on_change=_extend, args=(name, key))
        if not shelf.is_my_box(name):
            _seats(draft, tr)
        for label, icon, action in (
            (tr("Make a copy"), ":material/content_copy:", _copy),
            (tr("Delete the deck"), ":material/delete:", _delete),
        ):
            st.button(
                label, f"once {icon}", icon=icon, width="stretch", on_click=once(action, name, tr)
            )


@lru_cache(maxsize=8)
def _proofs(_name: str) -> list[dict[tuple[Card, str | None, Style], list[str]]]:
    """Holds a deck's latest results, which outlast a reload: a box of photos takes seconds."""
    return [{}]


def _faulty(draft: Draft, tr: Translator) -> dict[str, list[str]]:
    """The fields that will not print well, by card code. Only a changed card is laid out again."""
    reader = Proofreader(draft.box, tr)
    digests, style = draft.own.pictures.digests(), draft.own.style
    known = _proofs(draft.own.name)
    keys = {card: (card, digests.get(card.image), style) for card in draft.own.cards}
    before = known[0]
    now = {
        k: before[k] if k in before else [f.field for f in reader.faults(c)]
        for c, k in keys.items()
    }
    known[0] = now
    return {card.code: now[key] for card, key in keys.items() if now[key] and card.count}


def _show_faulty(draft: Draft, faulty: dict[str, list[str]], tr: Translator) -> None:
    lines = [
        tr.n(
            "{n} card needs attention before printing:",
            "{n} cards need attention before printing:",
            len(faulty),
        )
    ]
    for code, fields in list(faulty.items())[:_FAULTS_LISTED]:
        name = name_of(code, wording.title(draft.own.by_code[code], tr))
        lines.append(f"{name}: {', '.join(tr(terms.LABELS[f]) for f in dict.fromkeys(fields))}")
    if len(faulty) > _FAULTS_LISTED:
        lines.append(tr("…and {n} more.", n=len(faulty) - _FAULTS_LISTED))
    st.warning(plain("\n".join(lines)), icon=":material/warning:")


def _chosen(draft: Draft, row: Container, tr: Translator) -> list[Card]:
    name = draft.own.name
    faulty = {} if shelf.is_ours(name) else _faulty(draft, tr)
    cards = changes.editable(draft)
    groups = {"all": (tr("All cards"), cards)}
    if draft.extends:
        mine = tr("Only mine"), list(draft.own.cards)
        new = tr("The new cards"), [card for card in draft.own.cards if card.count]
        groups = {"own": new, **groups} if shelf.is_ours(name) else {**groups, "own": mine}
    if faulty:
        groups["faulty"] = (tr("Needing attention"), [c for c in cards if c.code in faulty])
    for kind, label in wording.KINDS.items():
        groups[kind.value] = (tr(label), [card for card in cards if card.kind is kind])
    with row:
        query = st.text_input(
            tr("Find a card"),
            key=f"decks_query {name}",
            type="search",
            live=True,
            placeholder=tr("Find a card"),
            label_visibility="collapsed",
            persist_state="page",
        )
        group = st.selectbox(
            tr("Which cards"),
            [key for key, (_, members) in groups.items() if members],
            format_func=lambda key: groups[key][0] if key in groups else "",
            key=f"decks_group {name}",
            label_visibility="collapsed",
            filter_mode=None,
            width=220,
            persist_state="page",
        )
    if faulty:
        _show_faulty(draft, faulty, tr)
    wanted = fold(query).split()

    def matches(card: Card) -> bool:
        text = fold(f"{card.code} {card.title} {card.title_it} {wording.rules_text(card, tr)}")
        return all(word in text for word in wanted)

    members = groups.get(group, groups["all"])[1]
    return list(filter(matches, members)) if wanted else members


def _show_cards(draft: Draft, tr: Translator) -> None:
    if not changes.editable(draft):
        st.info(tr("No cards yet. Tap “New card” to make the first."), icon=":material/style:")
        return
    row = st.container(horizontal=True, vertical_alignment="center")
    cards = _chosen(draft, row, tr)
    if not cards:
        st.info(tr("No card fits that search."), icon=":material/search_off:")
    pages, page = math.ceil(len(cards) / _PAGE), 1
    if pages > 1:
        page = row.pagination(
            pages, max_visible_pages=5, key=f"decks_page {pages}", persist_state="page"
        )
    shown = cards[(page - 1) * _PAGE :][:_PAGE]
    gallery(draft, shown, tr, opens=not shelf.is_ours(draft.own.name))


def show(name: str, tr: Translator) -> None:
    draft = saved_decks.open_draft(name)
    name = draft.own.name
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(tr("All decks"), icon=":material/arrow_back:", on_click=go)
        with st.container(gap=None):
            st.header(plain(shelf.title(name, tr)), anchor=False)
            st.caption(parts.summary(draft, tr))
        if shelf.is_ours(name):
            label, icon = tr("Edit a copy"), ":material/content_copy:"
            st.button(label, "once copy", type="primary", icon=icon, on_click=once(_copy, name, tr))
        else:
            undo_button(draft, tr)
            st.button(tr("Look"), icon=":material/palette:", on_click=partial(go, name, look="1"))
            card = Card(Kind.MANOEUVRE, tr("New card"), scene=AUTO)
            add = once(new_card, name, partial(changes.add_card, card=card))
            st.button(
                tr("New card"), "once new", type="primary", icon=":material/add:", on_click=add
            )
    with st.container(horizontal=True, vertical_alignment="center", key="decks_links"):
        parts.onward(draft, tr)
        st.space("stretch")
        parts.export(draft, tr)
        if not shelf.is_ours(name):
            _manage(draft, tr)
    show_outcome()
    if note := advice.recast_note(draft, tr):
        st.info(plain(note), icon=":material/info:")
    if warnings := warnings_of(draft, tr):
        st.warning("\n\n".join(plain(tr.say(each)) for each in warnings), icon=":material/warning:")
    damaged.offer_pictures(draft.own, tr)
    _show_cards(draft, tr)
