"""The manual's pages on deck files and effects say what the product does."""

import re
from pathlib import Path

from companion.deck import wording
from companion.deck.importing import terms
from companion.deck.model import Card, Kind
from companion.locale import translator
from companion.printing.proof import proofread
from companion.rules.effects.vocabulary import Anchor, Limit, Trigger, Verb, Who
from companion.rules.table.targets import Shape
from tests.deck.samples import read

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ("reference/deck-files.md", "reference/effects.md", "maker.md")
MANUAL = "".join((DOCS / name).read_text("utf-8") for name in PAGES)


def test_each_example_reads_as_shown():
    examples = re.findall(r"^\| (\w+) \| `(.+)` \| (.+) \|$", MANUAL, re.MULTILINE)
    assert len(examples) >= 10
    for kind, effect, words in examples:
        assert wording.rules_text(Card(Kind(kind), "", effect=effect), translator()) == words


def test_every_word_and_field_is_explained():
    vocabulary = {*Who, *Verb, *Shape, *Anchor, *Trigger, *Limit, *Kind, *terms.FIELDS}
    assert vocabulary - set(re.findall(r"`([^`\n]+)`", MANUAL)) == set()


def test_the_other_names_of_columns_are_understood():
    table = MANUAL.split("## The file")[1].split("\n\n")[1]
    for row in table.splitlines()[2:]:
        _, fields, others, *_ = row.split("|")
        for name in others.split(","):
            assert f"`{terms.column_named(name)[0]}`" in fields


def test_the_sample_deck_is_sound():
    sample = MANUAL.split("```csv\n")[1].split("```")[0]
    reading = proofread(read(sample, extend=True), translator())
    assert (len(reading.draft.own.cards), reading.problems) == (4, ())
