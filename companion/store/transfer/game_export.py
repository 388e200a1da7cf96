"""A whole table as one value, and as an export file."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import Any

from companion.deck.model import Deck
from companion.decoding import DecodingError, decode
from companion.errors import InputError, WordedError
from companion.rules.events import DealtEvent
from companion.rules.formats import codec, invariants
from companion.rules.table.setup import Setup
from companion.rules.table.state import Table, start
from companion.store.database import checksums
from companion.store.errors import ExportError, NewerDataError
from companion.store.games import club_facts, results, rows, samples, tree
from companion.store.games.club_facts import NO_FACTS, ClubFacts
from companion.store.games.replay import deck_text, setup_text
from companion.store.model import START, Step

FORMAT = "frontline-table"
VERSION = 1
MAX_MEGABYTES = 200
MAX_STEPS = 100_000
MAX_MILLION_VALUES = 5
"""A step has about 30 values. Counting them is far quicker than reading a file that has more."""


@dataclass(frozen=True)
class Archive:
    """A table that has been read and checked. Step `n` is `steps[n - 1]`."""

    setup: Setup
    deck: Deck | None
    steps: list[Step]
    redo: Mapping[int, int | None]
    head: int
    name: str
    created: datetime
    sample: bool
    club: ClubFacts = NO_FACTS

    @property
    def at_head(self) -> Table:
        return start(self.setup) if self.head == START else self.steps[self.head - 1].after


def club_field(facts: ClubFacts) -> dict[str, Any]:
    """The optional field of an export, which is left out if it has nothing to say."""
    return {} if facts == NO_FACTS else {"club": facts.to_data()}


def gather(db: Connection, entry: Row) -> dict[str, Any]:
    """A stored table as the data of an export. Nothing is replayed, so this seldom fails."""
    steps = tree.read_tree(db, entry)
    return {
        "format": FORMAT,
        "version": VERSION,
        "setup": json.loads(setup_text(db, entry["id"])),
        "deck": json.loads(deck_text(db, entry["deck"])) if entry["deck"] else None,
        "name": entry["name"],
        "created": entry["created"],
        "sample": bool(entry["sample"]),
        **club_field(club_facts.from_text(entry["club"])),
        "head": entry["head"],
        "redo": steps[START]["redo"],
        "steps": [
            {
                **{name: row[name] for name in ("id", "parent", "redo", "batch", "time")},
                "command": json.loads(row["command"]),
                "events": json.loads(row["events"]),
            }
            for row in steps.values()
            if row["id"] != START
        ],
    }


def checksum(data: Mapping[str, Any]) -> str:
    """A digest of everything but the digest, whatever the spacing and the order of keys."""
    content = {name: value for name, value in data.items() if name != "checksum"}
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()


def to_text(data: Mapping[str, Any]) -> str:
    """The export file: ASCII JSON, with a line for each step and the deck's pictures inside."""
    if "pictures" in (data.get("deck") or {}):
        data = {**data, "deck": Deck.from_data(data["deck"]).to_data()}
    fields = {name: rows.text(value) for name, value in data.items() if name != "steps"}
    fields["steps"] = "[" + ",".join(f"\n{rows.text(step)}" for step in data["steps"]) + "\n]"
    fields["checksum"] = rows.text(checksum(data))
    return "{\n" + ",\n".join(f'"{name}": {value}' for name, value in fields.items()) + "\n}\n"


def is_export(content: bytes) -> bool:
    """Whether a file in UTF-8 or UTF-16 names this format, even if the rest cannot be read."""
    return bool(re.search(rf'"format"\s*:\s*"{FORMAT}"'.encode(), content.replace(b"\0", b"")))


def _parse(content: bytes) -> Any:
    if len(content) > MAX_MEGABYTES * 2**20:
        raise ExportError(
            "The file is too large: an export has {most} MB at most.", most=MAX_MEGABYTES
        )
    if sum(map(content.count, (b",", b"[", b"{"))) > MAX_MILLION_VALUES * 10**6:
        raise ExportError(
            "The file holds more than a game can: an export has {steps} steps and {millions} "
            "million values at most.",
            steps=MAX_STEPS,
            millions=MAX_MILLION_VALUES,
        )
    try:
        text = decode(content).rstrip("\0")  # A crash can leave zeros in place of the end.
        if not text.strip():
            raise ExportError("The file is empty.")
        return json.loads(text)
    except ExportError:
        raise
    except DecodingError as error:
        if not is_export(content):
            return None
        raise ExportError(
            "{problem} Export the game again, or save this file as UTF-8.", problem=error
        ) from None
    except json.JSONDecodeError as error:
        if FORMAT not in error.doc and not error.doc.lstrip().startswith("{"):
            return None
        rest = error.doc[error.pos :].strip()  # Of a cut file, at most a part of one value.
        unfinished = error.msg != "Extra data" and re.fullmatch(r"[\w\\.+-]*", rest)
        if unfinished or error.msg.startswith("Unterminated"):
            raise ExportError(
                "The file is cut short: it stops at line {line}. Export or copy it again.",
                line=error.doc.rstrip().count("\n") + 1,
            ) from None
        raise ExportError(
            "The file is damaged or was edited: it is not valid JSON at line {line}, "
            "column {column}.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except (ValueError, RecursionError):
        return None


def from_file(content: bytes) -> Archive:
    """The table in an export file, or a refusal that says what is wrong with it."""
    return from_data(checked_data(content))


def checked_data(content: bytes) -> dict[str, Any]:
    """The JSON of an export file whose format, version and checksum are right."""
    data = _parse(content)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ExportError("This file is not a game exported by this app.")
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise NewerDataError(
            "This export comes from a newer version of the app (format {found}; this one reads "
            "{known}). Update the app to import it.",
            found=version,
            known=VERSION,
        )
    try:
        unchanged = version == VERSION and data.get("checksum") == checksum(data)
    except RecursionError:
        unchanged = False
    if not unchanged:
        raise ExportError("The file was edited after it was exported: its checksum does not match.")
    return data


def from_data(data: Mapping[str, Any]) -> Archive:
    """Replay every step of every branch, and refuse what no game could have reached."""
    place = "setup"
    try:
        setup = codec.load_setup(data["setup"])
        invariants.check_rules(setup.rules)
        place = "deck"
        deck = None if data["deck"] is None else Deck.from_data(data["deck"]).played_by(setup.rules)
        _require(set(setup.cards) <= set(deck.by_code if deck else ()))
        invariants.check_rules(deck.rules if deck else ())
        place = "steps"
        if len(data["steps"]) > MAX_STEPS:
            raise ExportError("A game has {most} steps at most.", most=MAX_STEPS)
        tables, steps, redo = [start(setup)], list[Step](), {START: data["redo"]}
        for number, item in enumerate(data["steps"], 1):
            place = f"steps[{number}]"
            parent, batch = item["parent"], item["batch"]
            _require(item["id"] == number and type(parent) is int and START <= parent < number)
            _require(batch is None or type(batch) is int)
            _require(batch in (None, number) or (parent and batch == steps[parent - 1].batch))
            command = codec.load_command(item["command"])
            events = tuple([codec.load_event(event) for event in item["events"]])
            _require(setup.dealing or not any(isinstance(each, DealtEvent) for each in events))
            time = datetime.fromisoformat(item["time"]).astimezone(UTC)
            steps.append(Step(number, parent, command, events, tables[parent], time, batch))
            tables.append(steps[-1].after)
            invariants.check(tables[-1])
            redo[number] = item["redo"]
        place = "redo"
        for step in steps:
            _require(redo[step.parent] is not None)
        for parent, child in redo.items():
            _require(child is None or (child > parent and steps[child - 1].parent == parent))
        place = "head"
        _require(type(data["head"]) is int and START <= data["head"] <= len(steps))
        place = "name"
        _require(type(data.get("name", "")) is str)
        name = rows.table_name(data.get("name", ""))
        place = "created"
        began = rows.stamp(steps[0].time if steps else None)
        created = datetime.fromisoformat(data.get("created", began)).astimezone(UTC)
        _require(1970 < created.year < 9999)  # Or it has no date in some time zones.
        place = "sample"
        sample = data.get("sample", samples.looks_like_one(setup))
        _require(type(sample) is bool)
        place = "club"
        club = club_facts.from_data(data.get("club", {}))
    except InputError as error:
        raise ExportError(
            "The export is wrong at {place}. {cause}", place=place, cause=error
        ) from None
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        raise ExportError("The export is wrong at {place}.", place=place) from None
    return Archive(setup, deck, steps, redo, data["head"], name, created, sample, club)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def is_stored_as(db: Connection, entry: Row, archive: Archive) -> bool | None:
    """Whether a stored table has the same set-up and steps. None if it is damaged.

    They are compared once they are read, since each release may write the same step differently.
    """
    if entry["seal"] != checksums.of_entry(entry):
        return None
    try:
        stored = from_data(gather(db, entry))
    except (WordedError, ValueError, LookupError):
        return None
    return (stored.setup, stored.steps) == (archive.setup, archive.steps)


def insert(db: Connection, table_id: str, archive: Archive) -> None:
    """Store the table under an id that is free."""
    rows.insert_table(
        db,
        table_id,
        archive.at_head,
        archive.deck,
        head=archive.head,
        last_step=len(archive.steps),
        name=archive.name,
        created=rows.stamp(archive.created),
        sample=int(archive.sample),
        club=archive.club.to_text(),
    )
    for step in archive.steps:
        rows.insert_step(
            db, table_id, step.parent, step.command, step.events, step.after, step.time, step.batch
        )
    for parent, child in archive.redo.items():
        rows.point_redo(db, table_id, parent, child)
    tree.follow(db, table_id, tree.sound_steps(db, table_id), archive.head)
    _insert_result(db, table_id, archive)


def _insert_result(db: Connection, table_id: str, archive: Archive) -> None:
    entry = rows.entry_of(db, table_id)
    if not (entry and archive.at_head.winners) or rows.read_summary(entry).is_practice:
        return
    path, step_id = [], archive.head
    while step_id != START:
        path.append(archive.steps[step_id - 1])
        step_id = path[-1].parent
    ended = results.first_ending(db, table_id)
    results.put(db, entry, results.work_out(path[::-1], archive.deck, ended))


def take_club_facts(db: Connection, table_id: str, archive: Archive) -> bool:
    """Give a stored game the club facts of a copy in which they were changed later.

    Returns whether it did.
    """
    entry = rows.entry_of(db, table_id)
    if entry is None or entry["seal"] != checksums.of_entry(entry):
        return False
    if later := archive.club.changed > club_facts.from_text(entry["club"]).changed:
        rows.amend(db, entry, club=archive.club.to_text())
    return later
