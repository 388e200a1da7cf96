"""A dispute in an address. It holds everything, so it outlives the table that it came from.

A plain dispute is `line` and `action` in the notation of `frontline rule`. Any other is `r`: a
version, a dot, and compressed JSON in URL-safe Base64.
"""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from companion.deck.builtin import all_our_cards
from companion.deck.model import FORMAT_VERSION, Deck, Kind
from companion.decoding import parse_json
from companion.errors import InputError
from companion.explain.rulings.dispute import Action, Dispute, typed
from companion.explain.rulings.verdict import verdict
from companion.locale import translator
from companion.rules.commands import Impact, Kill, Move, Play
from companion.rules.effects.vocabulary import PLAYED_KINDS
from companion.rules.formats import codec, invariants
from companion.rules.formats.notation import spell_line
from companion.rules.play import checks
from companion.rules.table.line import comrades
from companion.rules.table.setup import MAX_HP, MAX_PLAYERS, check_setup
from companion.rules.table.targets import FLYING, Shape, Target

PARAMETERS = ("r", "line", "action")
VERSION = "1"
MAX_BYTES = 200_000
"""Of JSON. A ten-player table with a deck takes about 6,000."""

_CARD_FIELDS = ("kind", "code", "title", "title_it", "effect", "text", "text_it", "durability")


class LinkError(InputError):
    """An address that does not hold a ruling."""


def _spell_target(target: Target) -> str:
    numbers: tuple[object, ...] = (target.damage,)
    if target.shape in FLYING:
        numbers = (target.direction, target.damage)
    elif target.shape is Shape.EXPLOSIVE:
        numbers = (target.damage, target.side)
    return " ".join(map(str, (target.shape, target.position, *numbers)))


def notation(dispute: Dispute) -> tuple[str, str]:
    """The line and the action as `frontline rule` takes them. A card has no notation."""
    table, text = dispute.table, ""
    match dispute.action:
        case Move(seat, direction, distance):
            text = f"{table.names[seat]} {direction} {distance}"
        case Kill(seats) if seats:
            text = f"{' '.join(table.names[seat] for seat in seats)} dies"
        case Impact():
            text = " + ".join(map(_spell_target, table.targets))
    return spell_line(table.names, table.line), text


def _is_plain(dispute: Dispute) -> bool:
    """Whether the notation alone leads to the very same dispute, with the same seat numbers."""
    try:
        return typed(*notation(dispute), dispute.deck) == dispute
    except InputError:
        return False


def _pack(dispute: Dispute) -> dict[str, Any]:
    table, action = dispute.table, dispute.action
    codes = {table.assault, action.code if isinstance(action, Play) else None}
    codes |= {seat.ability for seat in (*table.setup.seats, *table.seats)}
    codes |= {gear.code for gear in table.gear}
    cards = [asdict(card) for card in dispute.deck.cards if card.code in codes]
    rules = tuple(rule for rule in table.setup.rules if rule.code in codes)
    return {
        "setup": codec.dump_setup(replace(table.setup, rules=rules, seed=0)),
        "table": codec.dump_table(table),
        "cards": [{name: card[name] for name in _CARD_FIELDS if card[name]} for card in cards],
        "action": codec.dump(action),
        "picks": dispute.picks,
        "fleeing": dispute.fleeing,
        "with_hp": dispute.with_hp,
        "built": dispute.built,
    }


def to_address(dispute: Dispute) -> dict[str, str]:
    """The query parameters that reopen a dispute."""
    if _is_plain(dispute):
        return dict(zip(("line", "action"), notation(dispute), strict=True))
    text = json.dumps(_pack(dispute), ensure_ascii=False, separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode()
    return {"r": f"{VERSION}.{packed.rstrip('=')}"}


def _inflate(packed: str) -> Any:
    inflater = zlib.decompressobj()
    raw = inflater.decompress(base64.urlsafe_b64decode(packed[:MAX_BYTES] + "==="), MAX_BYTES)
    if not inflater.eof:
        raise ValueError("cut short, or too long")
    return parse_json(raw)


def _deck(cards: Any, others: Deck) -> Deck:
    """The link's own cards, and the others for asking something else."""
    single = [{**card, "count": 1} for card in cards]
    own = Deck.from_data({"version": FORMAT_VERSION, "name": "", "cards": single}).by_code
    return Deck(others.name, tuple({**others.by_code, **own}.values()))


def _check(dispute: Dispute) -> None:
    table, action = dispute.table, dispute.action
    check_setup(table.setup)
    invariants.check_rules(table.setup.rules)
    invariants.check(table)
    if table.winners or table.tasks or table.prompts or not isinstance(action, Action):
        raise ValueError("not a table of the desk")
    if table.assault:
        checks.card(table, table.assault, Kind.ASSAULT)
    for target in table.targets:
        checks.on_line(target.position, MAX_PLAYERS + 2)
        checks.within(max(target.damage, target.side), 0, MAX_HP)
    for armour in table.armour:
        checks.within(armour, -MAX_HP, MAX_HP)
    seats = [] if dispute.fleeing is None else [dispute.fleeing]
    if isinstance(action, Kill):
        checks.within(len(action.seats), 0, len(set(action.seats)))
        seats += action.seats
    elif not isinstance(action, Impact):
        seats.append(action.seat)
    if isinstance(action, Play):
        checks.card(table, action.code, *PLAYED_KINDS)
    if isinstance(action, Move):
        checks.within(action.distance, 1, 10**9)
    if not set(seats) <= set(comrades(table.line)):
        raise ValueError("nobody in the line")
    verdict(dispute, translator())


def _unpack(data: Any, others: Deck) -> Dispute:
    stored = codec.load_setup(data["setup"])
    deck = _deck(data["cards"], others).played_by(stored.rules)
    setup = replace(stored, rules=deck.rules)
    action: Any = codec.load_command(data["action"])
    dispute = Dispute(
        codec.load_table(data["table"], setup),
        deck,
        action,
        tuple(map(int, data["picks"])),
        None if data["fleeing"] is None else int(data["fleeing"]),
        bool(data["with_hp"]),
        bool(data.get("built")),
    )
    _check(dispute)
    return dispute


def from_address(parameters: Mapping[str, str], deck: Deck | None = None) -> Dispute:
    """The dispute in these query parameters. Raises `LinkError` if they do not hold one.

    A link holds only the cards in use. The rest come from `deck`, or else from our own decks.
    """
    if "r" not in parameters:
        try:
            return typed(parameters.get("line", ""), parameters.get("action", ""), deck)
        except InputError as cause:
            raise LinkError("This link's ruling cannot be read. {cause}", cause=cause) from None
    version, _, packed = parameters["r"].strip().partition(".")
    if version.isdecimal() and version != VERSION and packed:
        raise LinkError("This link comes from a newer version of the app. Upgrade it.")
    try:
        return _unpack(_inflate(packed), deck or all_our_cards())
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError, zlib.error):
        raise LinkError(
            "This link is damaged or was cut short. Ask for the whole of it again."
        ) from None
