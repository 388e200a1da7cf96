"""The Playtest page: bots play a deck in the background, and the report follows."""

from pathlib import Path

import streamlit as st

from companion.deck import builtin
from companion.deck.advice import PlayError
from companion.deck.library import saved_decks, shelf
from companion.deck.problems import shortened
from companion.errors import InputError, WordedError
from companion.explain.story.variants import variant_name, variant_rule
from companion.locale import Translator
from companion.playtest.lab import MAX_GAMES, Bots
from companion.playtest.run import Lab, Run
from companion.printing.proof import warnings_of
from companion.rules.table.setup import MAX_PLAYERS, MIN_PLAYERS
from companion.rules.variants.names import Variant
from companion.ui.pages.playtest.report import BOT_NAMES, show_report
from companion.ui.session import plain, show_error, words

_STYLE = Path(__file__).with_suffix(".css")
_MAX_SEED = 999_999_999
_STOPPING = 0.5


@st.cache_resource(show_spinner=False)
def _lab() -> Lab:
    """One for the whole server, so that a reload or another tab finds the same playtest."""
    return Lab()


def _wanted_deck(last: Run | None) -> str:
    """The deck that the address names, or else the last one played."""
    asked = st.query_params.get("deck")
    found = saved_decks.known_as(asked or (last.deck_name if last else ""))
    if asked and not found:
        show_error(InputError("There is no saved deck called {name}.", name=shortened(asked)))
    return found or builtin.NAME


def _deck_warnings(name: str, last: Run | None, tr: Translator) -> None:
    try:
        warnings = warnings_of(saved_decks.open_draft(name), tr)
    except WordedError as error:
        show_error(error)
        return
    if last and last.report and last.deck_name == name and not last.report.outdated(tr):
        warnings = [each for each in warnings if not isinstance(each, PlayError)]
    if warnings:
        lines = [f"{shelf.title(name, tr)}: {tr.say(warning)}" for warning in warnings]
        st.warning(plain("\n".join(lines)), icon=":material/warning:")


def _form(lab: Lab, tr: Translator, *, busy: bool) -> None:
    last = lab.run
    names = saved_decks.choices()
    first = names.index(_wanted_deck(last))
    players, games, seed, bots = 5, 1000, 1, Bots.SURVIVE
    if last:
        trial = last.trial
        players, games, seed, bots = trial.players, trial.games, trial.seed, trial.bots
    with (
        st.container(key="card_playtest"),
        st.form("playtest", border=False, enter_to_submit=False),
    ):
        with st.container(horizontal=True):
            name = st.selectbox(
                tr("Deck"),
                names,
                first,
                format_func=lambda name: shelf.title(name, tr),
                key=f"pt_deck_{st.query_params.get('deck')}",
            )
            chosen = st.selectbox(
                tr("Bots"),
                list(Bots),
                list(Bots).index(bots),
                format_func=lambda each: tr(BOT_NAMES[each]),
                key="pt_bots",
            )
        with st.container(horizontal=True):
            variants = tuple(
                variant
                for variant in Variant
                if st.checkbox(
                    f"{tr('Our variant')}: {variant_name(variant, tr)}",
                    bool(last and variant in last.trial.variants),
                    help=variant_rule(variant, tr),
                    key=f"pt_{variant}",
                )
            )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            players = st.number_input(
                tr("Players (2 to 10)"), MIN_PLAYERS, MAX_PLAYERS, players, key="pt_players"
            )
            games = st.number_input(
                tr("Games (up to 1,000,000)"), 1, MAX_GAMES, games, step=500, key="pt_games"
            )
            seed = st.number_input(tr("Seed"), 0, _MAX_SEED, seed, key="pt_seed")
            asked = st.form_submit_button(
                tr("Run the playtest"),
                type="primary",
                icon=":material/play_arrow:",
                disabled=busy,
            )
    if asked:
        try:
            lab.start(saved_decks.open_deck(name), players, games, seed, chosen or bots, variants)
        except WordedError as error:
            show_error(error)
        else:
            st.rerun()
    else:
        _deck_warnings(name, last, tr)


def _stop(run: Run) -> None:
    run.stop()
    run.wait(_STOPPING)  # So that this very rerun brings the report.


@st.fragment(run_every=0.5)
def _progress(run: Run) -> None:
    tr = words()
    if not run.running:
        st.rerun()
    text = tr("{done} of {games} games played", done=run.done, games=run.trial.games)
    if (seconds := run.seconds_left) is not None:
        left = tr("about {n} s left", n=round(seconds))
        if seconds > 90:
            left = tr("about {n} min left", n=round(seconds / 60))
        text = f"{text} · {left}"
    with st.container(key="pt_progress", horizontal=True, vertical_alignment="bottom"):
        st.progress(run.done / run.trial.games, plain(text))
        st.button(
            tr("Stop"), icon=":material/stop:", on_click=_stop, args=(run,), disabled=run.stopping
        )
    st.caption(tr("It carries on if you leave this page. Stopping keeps the games played so far."))


def _outcome(run: Run, tr: Translator) -> None:
    counts = {"done": run.done, "games": run.trial.games}
    if run.failed:
        st.error(tr("The playtest broke off after {done} of {games} games.", **counts))
    elif run.done < run.trial.games:
        st.info(tr("Stopped after {done} of {games} games.", **counts))
    if run.report:
        show_report(run.report, tr)


def show() -> None:
    """Draw the page."""
    tr, lab = words(), _lab()
    st.html(_STYLE)
    st.title(tr("Playtest"), anchor=False)
    st.caption(
        tr(
            "Bots play whole games with a deck, seeing only what a player sees. "
            "The same seed gives the same result."
        )
    )
    run = lab.run
    running = bool(run and run.running)
    _form(lab, tr, busy=running)
    if run and running:
        _progress(run)
    elif run:
        _outcome(run, tr)
