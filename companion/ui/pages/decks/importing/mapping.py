"""The maker's first rows, and the lists with which they say what their columns and kinds are."""

import html
from collections.abc import Mapping, Sequence
from dataclasses import replace

import streamlit as st

from companion.deck import wording
from companion.deck.importing import layout, terms
from companion.deck.importing.choices import IGNORE, Choices, folded
from companion.deck.importing.layout import Table
from companion.deck.importing.sources import Source
from companion.deck.problems import shortened
from companion.locale import N_, Translator
from companion.ui.session import plain

_ROWS = 4
_LISTS = 60
_FIELDS = {"": N_("Not used"), **terms.LABELS}


def _read(source: Source, choices: Choices) -> list[Table]:
    return layout.with_cards(layout.tables_of(source.grids, choices), choices)


def _fields(tables: Sequence[Table]) -> dict[str, str]:
    """What each column that holds something is read as, by its header."""
    found: dict[str, tuple[str, str]] = {}
    for table in (table for table in tables if not table.grid.pictured):
        fields = {at: field for field, indexes in table.columns.items() for at in indexes}
        for at, header in enumerate(table.headers):
            if table.values(at) and (field := fields.get(at, "")) not in terms.SETTINGS:
                found.setdefault(folded(header), (header, "" if field == IGNORE else field))
    return dict(found.values())


def _rows(table: Table, named: bool, tr: Translator) -> str:
    fields = {folded(header): field for header, field in _fields([table]).items()}
    shown = [(at, name) for at, name in enumerate(table.headers) if folded(name) in fields]

    def cell(tag: str, header: str, text: str, more: str = "") -> str:
        spare = "" if fields[folded(header)] else ' class="spare"'
        return f"<{tag}{spare}>{html.escape(shortened(text))}{more}</{tag}>"

    ours = {name: html.escape(tr(_FIELDS[fields[folded(name)]])) for _, name in shown}
    rows = [[cell("th", name, name, f"<small>→ {ours[name]}</small>") for _, name in shown]]
    for _, cells in table.body[:_ROWS]:
        rows.append([cell("td", name, "".join(cells[at : at + 1])) for at, name in shown])
    caption = f"<caption>{html.escape(table.grid.sheet)}</caption>" if named else ""
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    return f'<div class="fl-rows" tabindex="0"><table>{caption}{body}</table></div>'


def _list(label: str, options: Mapping[str, str], chosen: str, key: str) -> str:
    return st.selectbox(
        plain(label),
        list(options),
        list(options).index(chosen),
        options.__getitem__,
        key=key,
        filter_mode=None,
    )


def _sheets(source: Source, start: Choices, key: str, tr: Translator) -> tuple[str, ...]:
    tables = layout.tables_of(source.grids, start)
    names = list(dict.fromkeys(table.grid.sheet for table in tables))
    if len(names) < 2 or tables[0].grid.pictured:
        return ()
    usual = [table.grid.sheet for table in _read(source, start)]
    chosen = st.pills(
        tr("Sheets with cards"),
        names,
        selection_mode="multi",
        default=usual,
        format_func=lambda name: plain(shortened(name) or "–"),
        key=f"{key} sheets",
    )
    return start.sheets if set(chosen) in (set(usual), set()) else tuple(chosen)


def _columns(source: Source, start: Choices, key: str, tr: Translator) -> dict[str, str]:
    """Only what differs from how the file reads by itself."""
    tables = _read(source, start)
    usual = _fields([Table(table.grid, replace(start, columns={})) for table in tables])
    options = {field: tr(label) for field, label in _FIELDS.items()}
    chosen = _fields(tables)
    spare = [header for header, field in chosen.items() if not field]
    with st.container(key="import_lists_columns"):
        for header in (header for header in chosen if header not in spare[_LISTS:]):
            name = f"{key} column {folded(header)}"
            chosen[header] = _list(shortened(header), options, chosen[header], name)
    columns, fields = {}, list(chosen.values())
    for header, field in chosen.items():
        named = terms.column_named(header)
        if field and (field != usual.get(header) or fields.count(field) > 1):
            columns[header] = field
        elif (
            not field
            and named
            and (usual.get(header) or named[0] not in (*fields, *terms.SWITCHES))
        ):
            columns[header] = IGNORE
    if spare := [header for header, field in chosen.items() if not field and header not in columns]:
        quiet = all(start.column(header) == (IGNORE, -1) for header in spare)
        if st.checkbox(
            tr("The cards do not need the unused columns"), quiet, f"{key} quiet", wrap=True
        ):
            columns |= dict.fromkeys(spare, IGNORE)
    return columns


def _kinds(source: Source, start: Choices, key: str, tr: Translator) -> Choices:
    tables = _read(source, start)
    guess = layout.guess(source.grids, start)
    ours = {kind.value: tr(label) for kind, label in wording.KINDS.items()}
    words = layout.kind_words(tables)
    kinds, default = {}, ""
    with st.container(key="import_lists_kinds"):
        for word in words[:_LISTS]:
            label = tr("Kind “{word}”", word=shortened(word))
            options = ours | {IGNORE: tr("Leave these out")}
            kind = _list(label, options, guess.kind(word), f"{key} kind {folded(word)}")
            if kind != terms.kind_named(word):
                kinds[word] = kind
        if guess.default_kind:
            label = tr("Cards without a kind")
            default = _list(label, ours, guess.default_kind, f"{key} default")
    return replace(start, kinds=kinds, default_kind=default)


def ask(source: Source, start: Choices, key: str, tr: Translator) -> Choices:
    """The choices as they stand on the page, where they began as `start`."""
    choices = replace(start, sheets=_sheets(source, start, key, tr))
    rows = st.container()
    choices = replace(choices, columns=_columns(source, choices, key, tr))
    choices = _kinds(source, choices, key, tr)
    if tables := [table for table in _read(source, choices) if not table.grid.pictured]:
        rows.html("".join(_rows(table, len(tables) > 1, tr) for table in tables[:3]))
        label = tr("Read markup (bold, icons…)")
        choices = replace(
            choices, markup=st.toggle(label, start.markup, f"{key} markup", wrap=True)
        )
    return choices
