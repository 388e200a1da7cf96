"""Stored games, with all that the app made of them.

A table's file has its set-up on the first line, and then a line for each step: the command, its
events, its story, and the parts of the board's view that it changed. `bots.jsonl` has a line for
each simulated game. After a change that is meant, `python -m tests.playthroughs.recording` plays
the same commands again and rewrites the files. Read the diff.
"""

import json
import os
import random
import tempfile
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from starlette.testclient import TestClient

from companion.deck.builtin import builtin_deck
from companion.explain.story.timeline import paragraph
from companion.locale import translator
from companion.playtest.lab import Bots, Trial
from companion.rules.formats import codec
from companion.rules.table.setup import new_setup
from companion.server.routes import Api
from companion.store.tables import open_store
from tests.games import random_game

FOLDER = Path(__file__).parent
NAMES = ["Ada", "Lev", "Gio", "Marta", "Noor", "Massimiliano", "Zoë", "Mary Ann", "Ivy", "Bo"]
_PREVIEW_EVERY = 25


class Script(NamedTuple):
    players: int
    hp: int
    known_deck: bool
    language: str
    seed: int

    def setup(self):
        return new_setup(
            NAMES[: self.players],
            characters=random.Random(self.seed).sample(range(10), self.players),
            hp=[self.hp] * self.players,
            rules=builtin_deck().rules if self.known_deck else (),
            seed=self.seed,
        )


TABLES = {
    "own-box-3": Script(3, 6, False, "it", 1),
    "own-box-6": Script(6, 4, False, "en", 2),
    "known-deck-2": Script(2, 10, True, "en", 3),
    "known-deck-5": Script(5, 5, True, "it", 4),
    "known-deck-10": Script(10, 3, True, "en", 5),
}


def stored(name):
    lines = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def _commands(name):
    if (FOLDER / f"{name}.jsonl").exists():
        return [step["command"] for step in stored(name)[1:]]
    script = TABLES[name]
    game = random_game(script.setup(), random.Random(script.seed))
    return [codec.dump(command) for _, command, _ in game] + [{"type": "undo"}, {"type": "redo"}]


def play_table(name):
    """The lines of a table's file, as the routes answer today."""
    script, store = TABLES[name], open_store()
    deck = builtin_deck() if script.known_deck else None
    table_id = store.create(script.setup(), deck)
    client = TestClient(Api(), "http://localhost", client=("127.0.0.1", 1))
    client.params = {"lang": script.language}
    address = f"/api/tables/{table_id}"
    shown = client.get(address).json()["view"]
    seats = codec.dump_setup(script.setup())["seats"]
    yield {"seats": seats, "view": {**shown, "id": None}}
    for number, command in enumerate(_commands(name)):
        sent = {"id": str(number), "device": "a", "seen": number, "command": command}
        answer = client.post(f"{address}/commands", json=sent).json()
        saved, view = store.load(table_id), answer["view"]
        line = {
            "command": command,
            "status": answer["status"],
            "events": [codec.dump(event) for event in saved.last.events],
            "story": " ".join(paragraph(saved.last, deck, translator(script.language))[:2]),
            "view": {part: value for part, value in view.items() if value != shown.get(part)},
        }
        if "seats" in line["view"]:
            pairs = zip_longest(view["seats"], shown["seats"])
            line["view"]["seats"] = [new for new, old in pairs if new != old]
        if number % _PREVIEW_EVERY == 1:
            line["moves"] = client.get(f"{address}/moves/{saved.table.holder}").json()
        yield line
        shown = view
    store.database.close()


def play_bots():
    """Each seeded game of the bots, as its commands in short."""
    for bots in Bots:
        for players in (2, 5, 10):
            trial = Trial.of(builtin_deck(), players, 1 if bots is Bots.EXPERT else 2, 9, bots)
            for number in range(trial.games):
                game = trial.deal(number)
                game.play()
                told = (" ".join(map(str, codec.dump(each).values())) for each in game.commands)
                yield {
                    "game": f"{bots} {players} {number}",
                    "winners": list(game.table.winners),
                    "commands": "; ".join(told),
                }


def _write(name, lines):
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    (FOLDER / f"{name}.jsonl").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRONTLINE_HOME"] = scratch
        for each in TABLES:
            _write(each, play_table(each))
    _write("bots", play_bots())
