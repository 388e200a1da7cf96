"""Every message has every translation, with the same values in it."""

import re

import pytest

from companion.locale import languages, translator
from tests import catalogue

pytestmark = pytest.mark.parametrize("language", languages()[1:])
# Each thing has one name. A table is the furniture or the people round it, and never a saved game.
RETIRED = re.compile(
    r"own box|rulings desk|the desk\b|try a move|other screens|(tables|room) page"
    r"|(surviving|random) bots?\b|\b(this|saved|deleted) table\b|\btables\b"
    r"|scatola propria|propria scatola|banco dei verdetti|prova una mossa|altri schermi"
    r"|pagina (tavoli|sala)|bot (prudent|casual)|questo tavolo|\btavoli\b",
    re.IGNORECASE,
)


def marks(text):
    return sorted(set(re.findall(r"\{(\w*)[^}]*\}", text))), text.count("**") % 2


def test_nothing_is_missing(language):
    assert catalogue.missing(language) == {}


def test_nothing_is_left_over(language):
    assert set(catalogue.entries(language)) - set(catalogue.messages(language)) == set()


def test_translations_keep_their_values(language):
    for entry in catalogue.entries(language).values():
        if entry.msgid_plural:
            assert marks(entry.msgstr_plural[1]) == marks(entry.msgid_plural), entry.msgid
            assert set(marks(entry.msgstr_plural[0])[0]) <= {"n", *marks(entry.msgid)[0]}
        else:
            assert marks(entry.msgstr) == marks(entry.msgid), entry.msgid


def test_no_message_uses_a_retired_name(language):
    used = [
        text
        for entry in catalogue.entries(language).values()
        for text in (entry.msgid, entry.msgid_plural, entry.msgstr, *entry.msgstr_plural.values())
        if RETIRED.search(text)
    ]
    assert used == []


def test_a_region_finds_its_language(language):
    assert translator(f"{language.upper()}-CH").language == language
    assert translator("xx").language == "en"
