"""Finding rules and cards in either language."""

import csv
import json
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

from companion.deck.builtin import all_our_cards, builtin_deck
from companion.deck.library.shelf import reinforcements
from companion.deck.model import Card, Deck, Kind
from companion.explain.manual import book
from companion.explain.manual.reasons import REASONS, Reason
from companion.explain.search import finder, terms
from companion.explain.search.finder import find, passages
from companion.explain.search.questions import ASKED
from companion.locale import languages, translator

DECK = builtin_deck()
EN, IT = translator("en"), translator("it")


def find_rules(query, tr):
    return find(query, DECK, tr).rules


def find_cards(query, deck):
    return [each.card for each in find(query, deck, EN).cards]


@pytest.mark.parametrize("viewer", [EN, IT], ids=["en", "it"])
def test_every_rule_is_near_the_top_for_its_name_in_either_language(viewer):
    for reason in REASONS:
        for tr in (EN, IT):
            assert reason in [found.parts[0] for found in find_rules(tr(reason.name), viewer)[:3]]


@pytest.mark.parametrize(
    ("query", "code"),
    [("PUSHED", "push"), ("spinte", "push"), ("armor", "armour"), ("lineare incoming", "linear")],
)
def test_other_forms_of_a_word(query, code):
    assert find_rules(query, EN)[0].parts[0].code == code


TERMS = (
    "compagno Kommissario avanti indietro PS personaggio abilita salute Iniziativa Assalto! "
    "esplosivo manovra equipaggiamento durata evento bersaglio turno scarti Incoming"
)


@pytest.mark.parametrize("term", TERMS.split())
def test_the_rulebooks_terms_find_rules(term):
    assert find_rules(term, EN)


def test_every_card_by_code_and_by_either_title():
    for card in DECK.cards:
        assert find_cards(card.code.lower(), DECK)[0] == card
        assert card in find_cards(card.title, DECK)[:3]
        assert card in find_cards(card.title_it, DECK)[:3]


def test_incoming_finds_the_assaults():
    assert set(find_cards("Incoming", DECK)) >= set(DECK.of_kind(Kind.ASSAULT))


def test_accents_and_case_do_not_matter():
    deck = Deck(
        "d", (Card(Kind.EVENT, "Perché Straße", code="E1"), Card(Kind.EVENT, "X", code="E2"))
    )
    for query in ("perche", "PERCHÈ", "perche\u0301", "strasse"):
        assert find_cards(query, deck)[0] == deck.cards[0]
        assert deck.cards[1] not in find_cards(query, deck)


@pytest.mark.parametrize("query", ["zzzz", ".*", "(" * 9000])
def test_nonsense_finds_nothing(query):
    assert find_rules(query, EN) == find_cards(query, DECK) == []


QUESTIONS = {
    "swap": "swapping | difference between push and swap | scambiare | scambiarsi",
    "death": "killed | what happens when I die | when does the Kommissar move | morire | uccidere",
    "victory": "winner | how do I win? | when does the game end | chi vince | come si vince?",
    "push": "pu | push zzzz | how does pushing work | spingere | spinto",
    "step": "step | passo",
    "hands": "hand limit | I have no cards left | quante carte posso tenere in mano | scartare",
    "healing": "cura | can I heal above 10 | guarire | posso curarmi oltre i PS iniziali",
    "the_kommissar": "can the Kommissar die? | can I push the kommisar | il kommissario può morire",
    "all_at_once": "what if two people die at the same time | se due muoiono insieme",
    "nobody_left": "what if everyone dies | is it a draw | pareggio | se muoiono tutti",
    "early_death": "do dead players keep playing | se muoio prima dell'impatto",
    "no_half_measures": "can I move fewer spaces | devo muovermi di tutta la distanza",
    "one_at_a_time": "timing | can I respond to an event | due eventi insieme",
    "passing": "passing | can I pass | posso passare",
    "ties": "two players have the most hp | pari merito",
    "pass": "how many cards do I draw | quante carte si pescano",
    "empty_deck": "what happens when the deck runs out | il mazzo è finito",
    "targets_stay_put": "does the target move with me | il bersaglio si sposta con me?",
    "start_of_a_shot": "can a shot go through the gap",
    "seats_not_positions": "what if the initiative holder dies",
    "armour": "does armour stack | l'armatura si somma?",
    "coming_and_going": "can someone join late | a player wants to leave | un giocatore va via",
    "The idea": "how to play | which way is forward | how many players | come si gioca",
    "Setting up": "setup | who goes first | how many cards do I start with | chi inizia",
    "Components": "what's in the box | cosa c'è nella scatola",
}


@pytest.mark.parametrize(
    ("query", "answer"),
    [(query, answer) for answer, queries in QUESTIONS.items() for query in queries.split(" | ")],
)
def test_a_question_gets_its_answer_first(query, answer):
    chapter, (part, *_) = find_rules(query, EN)[0]
    assert (part.code if isinstance(part, Reason) else chapter) == answer


def test_every_way_of_asking_belongs_to_a_passage():
    keys = {reason.code for reason in REASONS} | {each.key for each in book.chapters(EN)}
    assert set(ASKED) <= keys


def test_unsearched_it_is_the_whole_manual():
    assert find_rules(" ", IT) == list(passages(IT))
    shown = [part for passage in passages(IT) for part in passage.parts]
    assert all(part in shown for chapter in book.chapters(IT) for part in chapter.parts)


def test_unsearched_it_teaches_before_it_gives_any_reading():
    found = find_rules("", EN)
    first = next(n for n, each in enumerate(found) if each.chapter == "Our readings")
    cited = [part for each in found[:first] for part in each.parts if isinstance(part, Reason)]
    assert {reason.source for reason in cited} == {"rulebook"}
    assert {"push", "linear", "death"} <= {reason.code for reason in cited}


@pytest.mark.parametrize(
    ("query", "code"),
    [("A7", "A07"), ("a 7", "A07"), ("q-1", "Q01"), ("bayo", "M20"), ("careless knife", "M20")],
)
def test_a_card_by_a_short_code_or_a_part_of_its_title(query, code):
    assert find_cards(query, DECK)[0].code == code


@pytest.mark.parametrize("query", ["cura", "healing"])
def test_cards_by_what_they_do(query):
    assert {card for card in DECK.cards if "heal " in card.effect} <= set(find_cards(query, DECK))


def test_a_cards_name_is_told_from_a_rules():
    assert find("Kommissar card", DECK, EN).cards_first
    for query in ("Kommissar", "what is the target", "what happens after you die", "health"):
        assert not find(query, DECK, EN).cards_first


@pytest.mark.parametrize(
    ("query", "tr", "first"),
    [
        ("znipper", EN, "sniper"),
        ("iquipagiamento", IT, "equipaggiamento"),
        ("zzzz", EN, "how to play"),
        ("(" * 9000, IT, "come si gioca"),
    ],
)
def test_suggestions_all_find_something(query, tr, first):
    offered = find(query, DECK, tr).suggestions
    assert offered[0] == first
    assert all(find_rules(each, tr) or find_cards(each, DECK) for each in offered)


SETS = {"tuning": 50, "held-out": 50, "later": 30}


def first_answer(query, tr):
    """A card's code, a rule's code, or `#` and a chapter's key."""
    found = find(query, DECK, tr)
    if found.cards_first:
        return found.cards[0].card.code
    if not found.rules:
        return ""
    chapter, (part, *_) = found.rules[0]
    keys = {each.title: f"#{each.key}" for each in book.chapters(tr)}
    return part.code if isinstance(part, Reason) else keys[chapter]


def missed(name):
    with Path(__file__).with_name("questions.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["set"] == name]
    assert len(rows) == SETS[name]
    return [
        row["question"]
        for row in rows
        if first_answer(row["question"], translator(row["language"])) not in row["answers"].split()
    ]


def test_the_questions_that_the_search_was_tuned_on():
    assert set(missed("tuning")) <= {
        "If I have a helmet does the bullet go on to the next guy?",
        "How many can play this?",
        "What wrecks somebody's gear?",
    }


@pytest.mark.parametrize(("name", "floor"), [("held-out", 45), ("later", 21)])
def test_the_held_out_questions(name, floor):
    """Only the total is shown, so that nobody tunes the search on these by accident."""
    right = SETS[name] - len(missed(name))
    assert right >= floor


@pytest.mark.parametrize(
    "query",
    ["Which card lets me heal?", "healing cards", "cards that heal", "quale carta mi fa curare?"],
)
def test_asking_for_the_healing_cards_lists_them_all_with_the_decks_own_first(query):
    found = find(query, DECK, EN)
    healing = {card.code for card in all_our_cards().cards if "heal " in card.effect}
    codes = [each.card.code for each in found.cards]
    assert found.cards_first
    assert set(codes) == healing
    assert set(codes[:6]) == healing & set(DECK.by_code)


@pytest.mark.parametrize(
    ("tr", "wording"),
    [
        (EN, "{} card"),
        (EN, "what does the {} do"),
        (EN, "Can I heal or move if somebody plays {} before the damage?"),
        (IT, "carta {}"),
        (IT, "cosa fa la carta {}?"),
    ],
)
def test_a_card_that_is_named_comes_first(tr, wording):
    wrong = []
    for card in all_our_cards().cards:
        is_marker = card.kind in (Kind.HEALTH, Kind.INITIATIVE, Kind.TARGET) or card.is_kommissar
        query = wording.format(card.title_it if tr is IT else card.title)
        if not is_marker and first_answer(query, tr) != card.code:
            wrong.append(query)
    assert wrong == []


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("Can I play an event to cancel an event?", "one_at_a_time"),
        ("posso giocare un evento per annullare un evento?", "one_at_a_time"),
        ("sniiper", "A01"),
        ("the barber's ability", "B08"),
    ],
)
def test_first_answers(query, answer):
    assert first_answer(query, EN) == answer


def test_every_deck_finds_our_cards_that_it_lacks():
    more = reinforcements().box
    censored, portion = find("Censored", DECK, EN).cards[0], find("B01", more, EN).cards[0]
    assert (censored.card.code, censored.deck.cards, censored.lacking) == ("R30", more.cards, True)
    assert (portion.card.title, portion.deck, portion.lacking) == ("Spare Portion", DECK, True)
    assert [each.lacking for each in find("Sniper", more, EN).cards] == [False]


def test_a_decks_own_card_comes_before_ours_with_its_code():
    mine = Deck("Mine", (replace(DECK.by_code["A01"], title="Catapult"),))
    assert [card.title for card in find_cards("A01", mine)] == ["Catapult", "Sniper"]


def test_the_published_game_finds_our_cards_but_not_our_characters():
    assert find("Censored", None, EN).cards[0].card.code == "R30"
    assert find("The Cook", None, EN).cards == []


def test_the_stored_stems_spare_the_stemmer_and_change_no_result(tmp_path, monkeypatch):
    def found():
        for cached in (terms.stem, terms._stored_stems, terms.alike, finder._rules):
            cached.cache_clear()
        return finder.find("swapping the Sniper", all_our_cards(), translator())

    stems = {code: terms.stems_to_store(finder.vocabulary(code), code) for code in languages()}
    (tmp_path / "stems.json").write_text(json.dumps(stems))
    with monkeypatch.context() as patch:
        stemmer = Mock(wraps=terms.snowballstemmer.stemmer)
        patch.setattr(terms, "STEMS_FILE", tmp_path / "stems.json")
        patch.setattr(terms.snowballstemmer, "stemmer", stemmer)
        with_stored = found()
    assert stemmer.call_count < len(stems["en"]) / 20
    assert with_stored == found()
