"""Bots move in the browser's engine as they do on a laptop."""

from companion.store.tables import open_store
from tests.pocket.probe import Probe
from tests.service.sitting import drafted, envelope

# Each view that is shown is checked against what a reload would find.
_FOLLOW = """async (table) => {
  const { kept } = await import(pocket.address("pocket/site/storage.js"));
  window.seen = [];
  const view = async ({ revision, deal, notes }) => {
    const stored = JSON.parse((await kept("")).text.slice(3)).view.revision;
    seen.push({ revision, stored, shown: deal.log.length, duty: deal.duty, pace: notes.pace });
  };
  pocket.pocketTransport("en").follow(table, { view, alive() {}, ended() {} });
}"""


def test_bots_play_at_once_or_at_a_followers_pace_and_each_step_is_stored_first(bare, new_page):
    engine = Probe(new_page(service_workers="block"), bare.url)
    table = engine.ok("", "play", {"bots": 2})["id"]
    while (seat := engine.ok(table, "seats/0"))["duty"] == "keep":
        engine.ok(table, "commands", envelope(seat["legal"][0], seat["view"]["revision"]))
    assert seat["view"]["deal"]["waiting"] == [0] and engine.ok(table, "seats/0/hint")["hint"]

    engine.ok(table, "")
    engine.ok(table, "pace", {"speed": "fast"})
    engine.page.evaluate(_FOLLOW, table)
    bot = {"type": "set_player", "seat": 0, "player": "easy"}
    first = len(engine.ok(table, "commands", envelope(bot, 0))["view"]["deal"]["log"])
    engine.until(f"seen.at(-1)?.shown >= {first + 2}")
    engine.ok(table, "pace", {"stop": True})
    engine.until("seen.at(-1).pace.paused")
    seen = engine.page.evaluate("seen")
    assert all(each["stored"] >= each["revision"] for each in seen)
    assert {first + 1, first + 2} <= {each["shown"] for each in seen}


def test_a_request_waits_for_one_move_of_an_expert_at_most_and_a_follower_gets_the_rest(
    bare, new_page
):
    engine = Probe(new_page(service_workers="block"), bare.url)
    table = engine.add(open_store().export(drafted("xxx", hp=[2] * 3)))
    assert sum(engine.view(table)["deal"]["laid"]) == 1
    assert sum(engine.ok(table, "advance", {})["view"]["deal"]["laid"]) == 2
    engine.page.evaluate(_FOLLOW, table)
    engine.until("seen.some((each) => each.shown > 3)")
