"""A playtest's report on the screen."""

import json
from functools import partial

import streamlit as st

from companion.deck import wording
from companion.deck.library import shelf
from companion.deck.model import Card, Kind
from companion.locale import N_, Translator
from companion.playtest.figures import Estimate, interval, percent, rounds_interval
from companion.playtest.lab import Bots
from companion.playtest.report import Report
from companion.playtest.results import card_name
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.ui.pages.playtest.charts import Row, columns, effects, rates, tiles
from companion.ui.session import plain

BOT_NAMES = {
    Bots.SURVIVE: N_("Hard bots"),
    Bots.RANDOM: N_("Easy bots"),
    Bots.MIXED: N_("One hard bot among easy ones"),
    Bots.EXPERT: N_("One expert among hard bots"),
}
_MOST_CARDS = 120
_MOST_WARNINGS = 12


def _headline(report: Report, tr: Translator) -> str:
    def rounds(name: str, estimate: Estimate) -> tuple[str, str, str]:
        return name, str(estimate.value), rounds_interval(estimate, tr)

    def rate(name: str, estimate: Estimate) -> tuple[str, str, str]:
        return name, percent(estimate.value, tr), interval(estimate, tr)

    figures = [
        rounds(tr("Median rounds"), report.median),
        rounds(tr("Rounds in which 99% end"), report.p99),
        rate(tr("Drawn games"), report.ending("draw")),
    ]
    if report.survivor:
        figures.append(rate(tr("The hard bot wins"), report.survivor))
    if report.expert:
        figures.append(rate(tr("The expert wins"), report.expert))
    figures.append(rate(tr("Games with a death in round 1"), report.round_one_deaths))
    if report.first_death:
        figures.append(rounds(tr("Round of the first death"), report.first_death))
    figures.append(rounds(tr("Idle rounds for the first to die"), report.idle_rounds))
    figures.append(rounds(tr("Cards played in a game"), report.cards_played))
    return tiles(figures)


def _game_charts(report: Report, tr: Translator) -> list[str]:
    fair = report.even_share
    note = tr("The dashed line is an even share of the wins: {share}.", share=percent(fair, tr))
    characters = sorted(report.by_character(tr).items(), key=lambda each: -each[1].value)
    seats = [Row(tr("Seat {n}", n=i + 1), e) for i, e in report.win_rates("seat").items()]
    places = [Row(tr("Position {n}", n=i + 1), e) for i, e in report.win_rates("position").items()]
    length_note = tr("The share of games that last each number of rounds.")
    length_note += " " + tr("The built-in deck's median is {n}.", n=report.usual_rounds)
    return [
        columns(tr("Game length"), length_note, report.lengths, tr),
        rates(tr("Win rate by character"), note, [Row(*each) for each in characters], fair, tr),
        rates(tr("Win rate by seat"), note, seats, fair, tr),
        rates(tr("Win rate by starting position"), note, places, fair, tr),
    ]


def _card_chart(report: Report, title: str, note: str, tr: Translator, *kinds: Kind) -> str:
    def row(card: Card, effect: Estimate) -> Row:
        text = wording.rules_text(card, tr, report.cards.deck.style.markup)
        return Row(wording.title(card, tr), effect, card.code, text)

    figures = report.card_figures(*kinds)
    own = [each for each in figures if report.is_own(each.card)]
    ours = figures[len(own) :]
    if len(own) > _MOST_CARDS:
        own = own[: _MOST_CARDS // 2] + own[-_MOST_CARDS // 2 :]
        ends = tr("These are the best and the worst {n}. The JSON has all.", n=_MOST_CARDS // 2)
        note = f"{note} {ends}"
    if not figures:
        return ""
    return effects(title, note, [row(*each) for each in own], [row(*each) for each in ours], tr)


def _card_charts(report: Report, tr: Translator) -> list[str]:
    actions = tr("How drawing it changes the chance to win, against an average action card.")
    assaults = tr("How it changes the Initiative holder's chance, against an average Assault.")
    return [
        _card_chart(report, tr("Effect of each action card"), actions, tr, *ACTION_KINDS),
        _card_chart(report, tr("Effect of each Assault"), assaults, tr, Kind.ASSAULT),
    ]


def _notices(report: Report, tr: Translator) -> None:
    if warnings := report.warnings(tr):
        many = len(warnings) > _MOST_WARNINGS
        with st.container(key="pt_findings", height=420 if many else "content", border=False):
            listed = "\n".join(f"- {plain(warning)}" for warning in warnings)
            st.warning(f"**{plain(tr('What to change'))}**\n\n{listed}", icon=":material/warning:")
    else:
        st.info(plain(report.all_clear(tr)))
    if cards := report.cards.left_out:
        label = tr.n(
            "{n} card is left out, because it has no effect",
            "{n} cards are left out, because they have no effect",
            len(cards),
        )
        with st.expander(label, expanded=len(cards) <= 20, icon=":material/block:"):
            st.text(" · ".join(card_name(card, tr) for card in cards))


def _json(report: Report, tr: Translator) -> str:
    """Made at the moment of the download, as the deck may change while the page stays open."""
    data = report.to_data(tr)
    if outdated := report.outdated(tr):
        data = {"outdated": outdated, **data}
    return json.dumps(data, ensure_ascii=False, indent=2)


def show_report(report: Report, tr: Translator) -> None:
    trial, name = report.trial, report.cards.deck.name
    with st.container(key="pt_head", horizontal=True, vertical_alignment="center"):
        summary = report.summary(tr, shelf.title(name, tr))
        st.header(plain(summary), anchor=False, width="stretch")
        st.download_button(
            tr("Download JSON"),
            partial(_json, report, tr),
            f"playtest-{trial.players}-players-seed-{trial.seed}.json",
            "application/json",
            on_click="ignore",
            icon=":material/download:",
        )
    if outdated := report.outdated(tr):
        st.warning(plain(outdated), icon=":material/history:")
    key = tr(
        "Whiskers and small figures are 95% confidence intervals. ▲ and ▼ mark those that lie "
        "clear of the dashed line, as 1 in 20 does by chance."
    )
    st.caption(plain(f"{tr(BOT_NAMES[trial.bots])}. {key}"))
    _notices(report, tr)
    st.html(_headline(report, tr))
    grids = [_game_charts(report, tr), _card_charts(report, tr)]
    if any(map(report.is_own, report.cards.deck.of_kind(Kind.ASSAULT, *ACTION_KINDS))):
        grids.reverse()
    for charts in grids:
        st.html(f'<div class="pt-grid">{"".join(charts)}</div>')
