"""The Club page: standings over all time and by evening."""

from html import escape

import streamlit as st

from companion.locale import Translator
from companion.service.club import standings
from companion.service.club.standings import Game
from companion.store.tables import open_store
from companion.ui.session import plain, show_error, time_zone, words

_EVENINGS = 3
_STYLE = """<style>
.fl-standings { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
.fl-standings :is(td, th) { padding: 6px 4px; border-bottom: 1px solid #8886; text-align: right; }
.fl-standings thead th { font-size: 0.8rem; line-height: 1.1; vertical-align: bottom; }
.fl-standings th:first-child { width: 40%; text-align: left; overflow-wrap: anywhere; }
.fl-standings tbody tr:first-child { background: color-mix(in srgb, var(--gold) 22%, transparent); }
</style>"""


def _show_table(title: str, games: list[Game], tr: Translator) -> None:
    heading, *rows = standings.in_words(games, tr)
    html = "<thead><tr>" + "".join(f'<th scope="col">{escape(each)}</th>' for each in heading)
    html += "</tr></thead><tbody>"
    for name, *figures in rows:
        html += f'<tr><th scope="row">{escape(name)}</th><td>{"</td><td>".join(figures)}</td></tr>'
    st.subheader(plain(f"{title} · {tr.n('{n} game', '{n} games', len(games))}"), anchor=False)
    st.html(f'<table class="fl-standings" aria-label="{escape(title)}">{html}</tbody></table>')


def _offer_csv(label: str, name: str, text: str) -> None:
    data = text.encode("utf-8-sig")  # Without the byte order mark, Excel garbles accents.
    st.download_button(label, data, name, "text/csv", on_click="ignore", icon=":material/download:")


def show() -> None:
    """Draw the page."""
    tr = words()
    st.title(tr("Standings"), anchor=False)
    st.html(_STYLE)
    with st.spinner(tr("Counting the games…")):
        club = standings.club(open_store(), time_zone())
    if club.missing:
        show_error(club.missing)
    notes = [
        tr("Sample games and trials do not count. A draw is a shared first place, and no win."),
        tr("A game in which a bot has played does not count."),
        *standings.left_out(club, tr),
    ]
    st.caption(plain(" ".join(notes)))
    if not club.evenings:
        st.write(tr("There is no finished game to count."))
        return
    overall, by_evening = st.columns(2, gap="large")
    with overall:
        _show_table(tr("All time"), club.games, tr)
        with st.container(horizontal=True):
            _offer_csv(tr("All time (CSV)"), "standings.csv", standings.to_csv(club))
            every = standings.to_csv(club, by_evening=True)
            _offer_csv(tr("Every evening (CSV)"), "standings-by-evening.csv", every)
    with by_evening:
        shown = st.session_state.get("standings_shown", _EVENINGS)
        for evening, games in list(club.evenings.items())[:shown]:
            _show_table(str(evening), games, tr)
        if len(club.evenings) > shown:
            st.button(
                tr("Show more ({count} left)", count=len(club.evenings) - shown),
                on_click=st.session_state.update,
                args=[{"standings_shown": shown * 2}],
            )
