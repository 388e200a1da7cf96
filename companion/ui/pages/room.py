"""The Room page: the codes that let a tablet referee and phones watch or play."""

from html import escape

import segno
import streamlit as st

from companion.errors import WordedError
from companion.locale import Translator
from companion.server.access import referee_path, seat_path, watch_path
from companion.server.key_check import LOCAL_HEADER
from companion.server.keys import keyring
from companion.server.room import origins as room_origins
from companion.server.shell.lockout import KEY_PATH
from companion.service.dealt.automatic import peoples_seats
from companion.service.dealt.seat_links import seat_id
from companion.store.tables import open_store
from companion.ui.session import plain, show_error, words

_TABLES_OFFERED = 30
_LOOK_SECONDS = 2


def show() -> None:
    """Draw the page."""
    tr = words()
    st.title(tr("Room"))
    if message := st.session_state.pop("room_message", None):
        st.toast(message, icon=":material/key:")
    if not keyring().lasting:
        st.warning(tr("These keys could not be saved: a restart will undo any change to them."))
    origins = _origins()
    if not origins:
        st.info(
            tr(
                "No other device can reach the app yet. Join the room's Wi-Fi, stop the app with "
                "Ctrl-C and start it again with this command. Your tables are kept."
            ),
            icon=":material/wifi_off:",
        )
        st.code("frontline serve --room", language=None)
    origin = origins[0] if origins else _own_origin()
    if len(origins) > 1:
        origin = st.selectbox(tr("This computer's address on the room's network"), origins)
    st.session_state["room_keys"] = keyring().current()
    # The short code stays out of sight while players crowd round to scan theirs. So the tab is in
    # the address, where it outlasts a reload and a change of language.
    tabs = [tr("Referee's tablet"), tr("Players' phones and TV")]
    for_players = "players" in st.query_params
    st.session_state["room_tab"] = tabs[for_players]
    with st.container(key="room_codes"):
        referee, watchers = st.tabs(tabs, key="room_tab", on_change=_choose_tab, args=[tabs[0]])
    with watchers if for_players else referee:
        (_show_watchers if for_players else _show_referee)(tr, origin, scannable=bool(origins))
    _follow_keys()


def _choose_tab(referees: str) -> None:
    if st.session_state["room_tab"] == referees:
        st.query_params.pop("players", None)
    else:
        st.query_params["players"] = "1"


@st.fragment(run_every=_LOOK_SECONDS)
def _follow_keys() -> None:
    """Another screen may revoke the codes on this one."""
    if st.session_state["room_keys"] != keyring().current():
        st.rerun()


def _is_local() -> bool:
    """Whether this browser is on the serving machine."""
    return LOCAL_HEADER in st.context.headers


def _own_origin() -> str:
    return st.context.headers.get("origin", "")


def _origins() -> list[str]:
    """Where other devices find us. A browser that is one of them has found a way already."""
    return room_origins() if _is_local() else [_own_origin()]


def _show_qr(address: str, description: str) -> None:
    picture = segno.make(address, error="m").png_data_uri(scale=10, border=3)
    style = "width:100%;max-width:380px;border-radius:10px;image-rendering:pixelated"
    st.html(f'<img src="{picture}" alt="{escape(description)}" style="{style}" />')


def _revoke_referee(tr: Translator) -> None:
    if _is_local():
        keyring().revoke_referee()
        st.session_state["room_message"] = tr("Done. The old codes no longer work.")
        st.rerun()
    # This device's socket dies with its key, so it revokes by a request that brings the new one.
    script = f'fetch("{KEY_PATH}", {{method: "DELETE"}}).then(() => location.reload())'
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def _revoke_watchers(tr: Translator) -> None:
    keyring().revoke_watchers()
    st.session_state["room_message"] = tr("Done. The old codes no longer work.")


def _replace_link(tr: Translator, seat: str) -> None:
    keyring().replace_link(seat)
    st.session_state["room_message"] = tr("The old link no longer plays this seat.")


def _show_referee(tr: Translator, origin: str, scannable: bool) -> None:
    picture, text = st.columns([2, 3], gap="large") if scannable else (None, st.container())
    if picture is not None:
        with picture:
            address = origin + referee_path(st.query_params.get("table"))
            _show_qr(address, tr("QR code that makes a device the referee"))
    with text:
        if scannable:
            st.subheader(tr("Scan to become the referee"), anchor=False)
            st.write(tr("With no camera, open this address and type the short code."))
            st.code(f"{origin}/join", language=None)
            st.metric(tr("Short code"), keyring().current().spaced_code)
        st.caption(
            tr(
                "Whoever has this key can change every table. Revoking it locks out all "
                "devices but this one and the serving computer, until they scan the new code."
            )
        )
        if st.button(tr("Revoke the referee key"), icon=":material/key_off:"):
            _revoke_referee(tr)


def _choose_table(tr: Translator) -> str | None:
    tables = open_store().list()
    wanted = st.query_params.get("table")
    offered = [t for n, t in enumerate(tables) if n < _TABLES_OFFERED or t.id == wanted]
    names = {table.id: f"{table.name or ', '.join(table.names)} · {table.id}" for table in offered}
    if not names:
        st.write(plain(tr("Start a table first: each one has a watch link of its own.")))
        return None
    # The list's order changes with every tap on any table, so the choice is kept in the address.
    table_id = wanted if wanted in names else next(iter(names))
    if table_id != wanted:
        st.query_params["table"] = table_id
    st.session_state["room_table"] = table_id
    st.selectbox(
        tr("Table"),
        list(names),
        format_func=names.__getitem__,
        key="room_table",
        on_change=lambda: st.query_params.update(table=st.session_state["room_table"]),
    )
    return table_id


def _show_watchers(tr: Translator, origin: str, scannable: bool) -> None:
    picture, text = st.columns([2, 3], gap="large") if scannable else (None, st.container())
    with text:
        st.subheader(tr("Scan to watch") if scannable else tr("Watch link"), anchor=False)
        table_id = _choose_table(tr)
        if table_id is None:
            return
        address = origin + watch_path(table_id)
        st.code(address, language=None, wrap_lines=True)
        st.caption(
            tr("This link shows one table and its rematches, live. It cannot change anything.")
        )
        st.button(
            tr("Revoke all watch links"),
            icon=":material/link_off:",
            on_click=_revoke_watchers,
            args=[tr],
        )
    if picture is not None:
        with picture:
            _show_qr(address, tr("QR code to watch this table"))
    try:
        _show_seats(tr, table_id, origin, scannable)
    except WordedError as error:
        show_error(error)


def _show_seats(tr: Translator, table_id: str, origin: str, scannable: bool) -> None:
    """One code at a time, and none unasked: whoever scans it sees that player's cards."""
    saved = open_store().load(table_id)
    table = saved.table
    seats = (
        [seat for seat in peoples_seats(table) if seat not in table.leavers] if table.deal else []
    )
    if not seats:
        return
    st.divider()
    picture, text = st.columns([2, 3], gap="large") if scannable else (None, st.container())
    with text:
        st.subheader(tr("Scan to play") if scannable else tr("Seats' links"), anchor=False)
        seat = st.pills(
            tr("Whose phone is it?"),
            seats,
            format_func=lambda seat: plain(table.names[seat]),
            key=f"room_seat_{table_id}",
        )
        st.caption(
            tr(
                "A seat's link shows one person's cards and plays them, in rematches too. It ends "
                "when they leave, their seat is renamed or the watch links are revoked."
            )
        )
        if seat is None:
            return
        address = origin + seat_path(saved, seat)
        st.code(address, language=None, wrap_lines=True)
        st.button(
            tr("Replace this link"),
            icon=":material/link_off:",
            on_click=_replace_link,
            args=[tr, seat_id(saved.id, seat)],
        )
    if picture is not None:
        with picture:
            _show_qr(address, tr("QR code to play as {name}", name=table.names[seat]))
