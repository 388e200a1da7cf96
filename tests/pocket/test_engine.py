"""The service gives the same answers in the browser as on the laptop."""

import base64
import io
import json
from dataclasses import replace
from itertools import zip_longest

import pytest
from starlette.testclient import TestClient

from companion.deck.builtin import builtin_deck
from companion.deck.library import export, saved_decks
from companion.deck.model import Deck
from companion.locale import translator
from companion.server.routes import Api
from companion.service.setup.sample import create_sample
from companion.store.tables import open_store
from companion.store.transfer import import_everything
from tests.browser.tablet import new_table
from tests.playthroughs.recording import TABLES, stored
from tests.pocket.hosting import Host
from tests.pocket.probe import SEATS, Probe
from tests.store.playing import added_again

_REPLAY = """async ([table, language, commands]) => {
  const answers = [];
  for (const [seen, command] of JSON.parse(commands).entries()) {
    const sent = { id: `${seen}`, device: "a", seen, command };
    answers.push(await pocket.pocketTransport(language).ask(table, "commands", sent));
  }
  return JSON.stringify(answers);
}"""


@pytest.fixture(scope="module")
def engine(browser, bare_site):
    with Host(bare_site) as host, browser.new_context(service_workers="block") as context:
        yield Probe(context.new_page(), host.url)


@pytest.mark.parametrize("name", TABLES)
def test_a_stored_playthrough_has_the_same_views(engine, name):
    script, (first, *steps) = TABLES[name], stored(name)
    laptop = open_store().create(script.setup(), builtin_deck() if script.known_deck else None)
    table = engine.add(open_store().export(laptop))
    shown = engine.ok(table, "", language=script.language)["view"]
    assert {**shown, "id": None} == first["view"]
    commands = json.dumps([step["command"] for step in steps])
    answers = json.loads(engine.page.evaluate(_REPLAY, [table, script.language, commands]))
    for number, (step, answer) in enumerate(zip(steps, answers, strict=True), 2):
        view = answer["view"]
        changed = {part: value for part, value in view.items() if value != shown.get(part)}
        if "seats" in changed:
            pairs = zip_longest(view["seats"], shown["seats"])
            changed["seats"] = [new for new, old in pairs if new != old]
        assert (answer["status"], changed) == (step["status"], step["view"]), f"line {number}"
        shown = view
    exported = json.loads(engine.exported(table))
    played = [step["events"] for step in steps if step["command"]["type"] not in ("undo", "redo")]
    assert [step["events"] for step in exported["steps"]] == played


def test_an_export_is_the_same_file_both_ways(engine):
    store, table = open_store(), engine.ok("", "sample", {})["id"]
    engine.ok(table, "rename", {"name": "Zoë's ☭"})
    from_pocket = engine.exported(table)
    assert store.export(added_again(store, from_pocket)) == from_pocket

    from_laptop = store.export(new_table(deck=builtin_deck()))
    assert engine.exported(engine.add(from_laptop)) == from_laptop


@pytest.mark.parametrize("language", ["en", "it"])
def test_look_ups_and_refusals_are_the_laptops(engine, language):
    laptop = added_again(open_store(), open_store().export(create_sample()))
    table = engine.add(open_store().export(laptop))
    asked = ["deck", "lines", "moves/1", "moves/99", "report", "ruling", "learnt", "story", "fork"]
    client = TestClient(Api(), "http://localhost", client=("127.0.0.1", 1))
    for action in [*asked, "rules?q=pushing", "rules?q=spingere+più", "nothing"]:
        theirs = client.get(f"/api/tables/{laptop}/{action}", headers={"accept-language": language})
        expected = {**json.loads(theirs.text.replace(laptop, table)), "code": theirs.status_code}
        assert engine.ask(table, action, language=language) == expected, action
    refusal = engine.ask("gone", "", language=language)
    notice = translator(language)("There is no game “{id}”.", id="gone")
    assert refusal == {"code": 404, "status": "refused", "notice": notice}
    assert engine.ask(table, "commands", {"id": "x" * 20_000})["code"] == 413


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_a_deck_from_the_laptop_is_played(engine, kind):
    draft = saved_decks.open_draft(builtin_deck().name).named(f"Club {kind}")
    before = {each["name"] for each in engine.ok("", "decks")["decks"]}
    for name in before:
        engine.ok("", "decks/delete", {"name": name})
    engine.ok("", "import", getattr(export, f"to_{kind}")(draft))
    (name,) = engine.ok("", "setup")["saved_decks"]
    table = engine.ok("", "tables", SEATS | {"deck": name})["id"]
    sent = {"id": "1", "device": "a", "seen": 0, "command": {"type": "announce"}}
    assert engine.ok(table, "commands", sent)["view"]["banner"]["code"].startswith("A")


def test_a_list_of_cards_is_named_after_its_file(engine):
    told = engine.ok("", "import?name=Caff%C3%A8.csv", b"kind,title\nevent,Tea")["told"]
    engine.ok("", "decks/delete", {"name": "Caffè"})
    assert told[0] == "Caffè is ready to play."


def test_only_our_own_cards_have_pictures(engine):
    *ours, last = builtin_deck().cards
    other = Deck("Other", (*ours, replace(last, title="Another")))
    picture = "([table]) => pocket.pocketTransport('it').cardAddress(table, 'A01')"
    for deck, found in [(builtin_deck(), True), (None, True), (other, False)]:
        table = engine.add(open_store().export(new_table(deck=deck)))
        engine.view(table)
        address = engine.page.evaluate(picture, [table])
        assert bool(address and engine.page.request.get(address).ok) == found


def test_everything_moves_to_the_laptop(engine):
    table = engine.new_table()
    packed = base64.b64decode(engine.ok("", "library/export")["base64"])
    assert import_everything.unpack(open_store(), io.BytesIO(packed)).is_whole
    assert open_store().export(table) == engine.exported(table)
    before = engine.tables()
    engine.ok("", "library/import", packed)
    assert engine.tables() == before
