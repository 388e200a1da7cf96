"""A source's cards as a deck. This much needs no Pillow: `files` adds the pictures."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from companion.deck.advice import short_pile_warning
from companion.deck.box import Draft, with_codes
from companion.deck.builtin import builtin_deck
from companion.deck.colours import told_apart
from companion.deck.editions import every_edition
from companion.deck.importing import bundles, prose, styles, terms
from companion.deck.importing.cells import read_card, read_number
from companion.deck.importing.choices import Choices
from companion.deck.importing.records import CardRow, Contents, benched, read_contents
from companion.deck.importing.sources import Source
from companion.deck.model import NOBODY, Card, Deck, Kind, Style
from companion.deck.problems import (
    MAX_CARDS,
    Problem,
    in_order,
    once_each,
    refusal,
    shortened,
    too_many,
)
from companion.deck.snapshot import Snapshot
from companion.deck.text import MAX_NAME, deck_name
from companion.errors import InputError
from companion.rules.table.setup import MAX_PLAYERS

_YES = ("builtin", "standardissue", "base", *terms.YES)
_NO_COPIES = re.compile(r"[x×]? ?0+([.,]0+)? ?[x×]?")
Row = tuple[Card, CardRow]


@dataclass(frozen=True)
class Reading:
    """A deck as far as it could be read, and everything that is wrong with it."""

    draft: Draft
    problems: tuple[Problem, ...]
    records: Mapping[str, CardRow]
    """Where each card stands in the file, by code."""
    unused: tuple[str, ...] = ()
    """The headers of the columns that were not read."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """What the file says of the whole deck."""
    missing_pictures: tuple[Problem, ...] = ()
    """A warning for each card whose picture did not come. `problems` has them grouped."""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.warning]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.warning]

    def adding(self, problems: Sequence[Problem]) -> "Reading":
        return replace(self, problems=tuple(sorted((*self.problems, *problems), key=in_order)))

    def sound(self, file_name: str) -> Draft:
        """The deck, or one error that lists every problem."""
        if self.errors:
            raise refusal(file_name, self.errors)
        return self.draft


def _extends(contents: Contents) -> bool:
    word = contents.settings.get(terms.EXTENDS, "")
    if terms.key(word) not in (*_YES, *terms.NO):
        error = InputError(
            "A deck can extend only the built-in one: write builtin, not “{value}”.",
            value=shortened(word),
        )
        contents.problems.append(Problem(error))
    return terms.key(word) in _YES


def _seats(contents: Contents) -> int | None:
    try:
        return read_number(contents.settings.get(terms.SEATS, ""), 0, MAX_PLAYERS)
    except InputError as error:
        contents.problems.append(styles.setting_problem(terms.SEATS, error))
        return None


def _cards(contents: Contents, extends: bool) -> list[Row]:
    rows = []
    first_with: dict[str, CardRow] = {}
    ours = {code.casefold() for code in builtin_deck().by_code} if extends else set()
    for record in contents.records:
        replacing = record.cells.get("code", "").strip().casefold() in ours
        if _NO_COPIES.fullmatch(record.cells.get("count", "").strip()) and not replacing:
            contents.problems.append(benched(record.place))
            continue
        if not record.cells.get("title", "").strip() and not replacing:
            contents.warn(InputError("This row has no title yet, and is left out."), record.place)
            continue
        card = read_card(record, contents.problems, removing=replacing)
        if card is None:
            continue
        first = first_with.setdefault(card.code.casefold(), record)
        if card.code and first is not record:
            error = InputError(
                "{code} is already the code of row {row}. Change one, or leave it empty.",
                code=card.code,
                row=first.place.row,
            )
            contents.problems.append(record.problem("code", error))
            card = replace(card, code="")
        rows.append((card, record))
    if sum(card.count for card, _ in rows) > MAX_CARDS:
        contents.problems.append(Problem(too_many()))
    coded = with_codes([card for card, _ in rows])
    return [(card, record) for card, (_, record) in zip(coded, rows, strict=True)]


def _with_characters(rows: Sequence[Row], problems: list[Problem]) -> list[Row]:
    """An ability may name its character by title as well as by code."""
    lines = [c for c in (*every_edition(), *(card for card, _ in rows)) if c.kind is Kind.LINE]
    parts = ("title_it", "title", "code")
    codes = {getattr(card, part).casefold(): card.code for part in parts for card in lines}
    codes[NOBODY] = NOBODY
    found = []
    for card, record in rows:
        if card.colour and card.kind is not Kind.LINE:
            error = InputError("Only a character's line card has a colour of its own.")
            problems.append(record.problem("colour", error, warning=True))
        if card.character and card.kind is not Kind.ABILITY:
            error = InputError("Only an ability belongs to a character.")
            problems.append(record.problem("character", error, warning=True))
        elif card.character and card.character.casefold() not in codes:
            error = InputError("There is no character “{name}”.", name=shortened(card.character))
            problems.append(record.problem("character", error, warning=True))
        elif card.character:
            card = replace(card, character=codes[card.character.casefold()])
        found.append((card, record))
    return found


def _with_namesakes(rows: Sequence[Row], source: Source) -> list[Row]:
    """In a list without pictures, a card takes one that came with it under its code or title."""
    if any("image" in record.headers for _, record in rows):
        return list(rows)
    given = bundles.Bundle({n: f for n, f in source.bundle.given.items() if bundles.is_picture(n)})
    found = []
    for card, record in rows:
        alike = given.like(card.code) or given.like(card.title.replace("/", " "))
        found.append((replace(card, image=alike[0][0]) if len(alike) == 1 else card, record))
    return found


def _without_files(rows: Sequence[Row], style: Style, problems: list[Problem]) -> Deck:
    cards = tuple(
        replace(c.with_files_renamed(lambda _: ""), whole_card=False, bleed=None) for c, _ in rows
    )
    if style.backs or style.font or any(card.image or card.back for card, _ in rows):
        error = InputError("Its pictures and its font are left out here. The cards play the same.")
        problems.append(Problem(error, warning=True))
    return Deck("", cards, {}, replace(style, backs={}, font=""))


def _name(contents: Contents, file_name: str) -> str:
    for text in (contents.settings.get(terms.DECK_NAME, ""), PurePosixPath(file_name).stem):
        try:
            return deck_name(text[:MAX_NAME])
        except InputError:
            continue
    return "Deck"


def read_cards(
    source: Source,
    choices: Choices | None = None,
    *,
    extend: bool = False,
    furnish: Callable[[Sequence[Row], Style, list[Problem]], Deck] = _without_files,
) -> Reading:
    """The cards, as these choices read them. `furnish` makes them a deck, with its files."""
    choices = choices or Choices()
    try:
        contents = read_contents(source, choices)
    except InputError as error:
        contents = Contents(problems=[Problem(error)])
    problems = contents.problems
    extends = _extends(contents) or extend
    style = styles.read_style(contents.settings, problems)
    style = replace(style, markup=style.markup or choices.markup)
    prose.sort_out(contents.records, problems)
    rows = _with_namesakes(_with_characters(_cards(contents, extends), problems), source)
    deck = furnish(rows, style, problems)
    draft = Draft(replace(deck, name=_name(contents, source.name)), extends, _seats(contents))
    if all(problem.warning for problem in problems):
        draft = told_apart(draft)
        if not rows and not extends:
            problems.append(Problem(InputError("The file has no cards.")))
        elif short := short_pile_warning(draft):
            problems.append(Problem(short, warning=True))
    records = {card.code: record for card, record in rows}
    unused = tuple(dict.fromkeys(contents.unused))
    missing = tuple(
        each for each in problems if isinstance(each.error, bundles.MissingPictureError)
    )
    draft = replace(draft, imported=Snapshot.of(draft.own))
    return Reading(draft, tuple(once_each(problems)), records, unused, contents.settings, missing)
