"""Reading a user's deck: a list of cards as people keep it, or pictures of finished cards."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.deck.importing import attachments, bundles, styles
from companion.deck.importing.attachments import Darkroom, Use
from companion.deck.importing.bundles import MissingPictureError
from companion.deck.importing.choices import Choices
from companion.deck.importing.reading import Reading, Row, read_cards
from companion.deck.importing.sources import Source, open_files
from companion.deck.library import saved_decks
from companion.deck.model import Deck, Style
from companion.deck.problems import Problem


def _with_files(
    source: Source, darkroom: Darkroom, rows: Sequence[Row], style: Style, problems: list[Problem]
) -> Deck:
    """The deck, without the names of any files that could not be had."""
    wanted: dict[str, Use] = {card.image: "art" for card, _ in rows}
    wanted |= {card.image: "whole" for card, _ in rows if card.whole_card}
    wanted |= dict.fromkeys([*(card.back for card, _ in rows), *style.backs.values()], "whole")
    for card, _ in rows:  # These come last, so that they never take the room of one that prints.
        wanted.setdefault(card.image_original, "original")
    files, failed = attachments.gather(wanted, style.font, source.bundle, darkroom)
    cards = []
    for card, record in rows:
        for part, name in (("image", card.image), ("back", card.back)):
            if name in failed:
                # A column called Back may well hold words.
                warning = part == "back" and not bundles.is_picture(name)
                warning = warning or isinstance(failed[name], MissingPictureError)
                problems.append(record.problem(part, failed[name], warning=warning))
        if card.image in files and (error := failed.get(card.image_original)):
            problems.append(record.problem("image_original", error, warning=True))
        cards.append(card.with_files_renamed(lambda name: name if name in files else ""))
    for setting, name in styles.settings_of(style).items():
        if name in failed and setting.startswith(("deck_back", "deck_font")):
            problem = styles.setting_problem(setting, failed[name])
            problems.append(problem._replace(warning=isinstance(failed[name], MissingPictureError)))
    backs = {pile: name for pile, name in style.backs.items() if name in files}
    style = replace(style, backs=backs, font=style.font if style.font in files else "")
    return Deck("", tuple(cards), files, style)


def read_source(
    source: Source,
    choices: Choices | None = None,
    *,
    extend: bool = False,
    darkroom: Darkroom | None = None,
) -> Reading:
    """The cards, as these choices read them, with their pictures."""
    furnish = partial(_with_files, source, darkroom or Darkroom())
    return read_cards(source, choices, extend=extend, furnish=furnish)


def read_deck(
    data: bytes,
    file_name: str,
    *,
    extend: bool = False,
    pictures: Mapping[str, bytes] | None = None,
    choices: Choices | None = None,
    encoding: str = "",
) -> Reading:
    """Read a deck file's bytes. Nothing on this machine is ever opened."""
    given = [*(pictures or {}).items(), (file_name, data)]
    source = open_files([(name, bundles.in_memory(each)) for name, each in given], None, encoding)
    return read_source(source, choices, extend=extend)


def is_saved(file_or_name: str) -> bool:
    """Whether what was typed for a deck means a saved one. A file of that name comes first."""
    return not os.path.exists(file_or_name) and saved_decks.is_taken(file_or_name)  # noqa: PTH110 (never raises)
