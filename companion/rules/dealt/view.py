"""What a seat may know or, with no seat, a watcher. Every other card is `HIDDEN`, in its place."""

from collections.abc import Iterable
from dataclasses import replace

from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.table.deal import HIDDEN, Cards
from companion.rules.table.state import Table
from companion.rules.variants import ghosts


def _backs(cards: Cards) -> Cards:
    return (HIDDEN,) * len(cards)


def _own(by_seat: tuple[Cards, ...], seat: int | None) -> tuple[Cards, ...]:
    return tuple([cards if owner == seat else _backs(cards) for owner, cards in enumerate(by_seat)])


def seen_by(table: Table, seat: int | None) -> Table:
    """The table without the seed, a fixed deal, or any card that this viewer has not been shown."""
    deal = table.deal
    if deal is None:
        return table
    laid = enumerate(deal.face_down)
    seen = deal.but(
        pile=_backs(deal.pile),
        discards=_backs(deal.discards),
        hands=_own(deal.hands, seat),
        packs=_own(deal.packs, seat),
        face_down=tuple([code if owner == seat else code and HIDDEN for owner, code in laid]),
    )
    return table.but(setup=table.setup.public, deal=seen, haunts=ghosts.visible_haunts(table))


def in_the_open(table: Table) -> Table:
    """The same game as if it had paper cards: nothing of the deal, so nothing hidden."""
    if table.haunts and table.deal:
        table = table.but(haunts=ghosts.visible_haunts(table))
    return tuple.__new__(Table, (table.setup.public, *table[1:-1], None))


def _event_seen_by(event: ev.Event, seat: int | None) -> ev.Event:
    match event:
        case ev.PacksDealt(packs):
            return ev.PacksDealt(_own(packs, seat))
        case ev.Kept() | ev.Laid() if event.seat != seat:
            return replace(event, code=HIDDEN)
        case ev.Haunted():
            return ghosts.without_position(event)
        case ev.Drew() | ev.Discarded() if event.seat != seat:
            return replace(event, codes=_backs(event.codes))
    return event


def events_seen_by(events: Iterable[ev.Event], seat: int | None) -> tuple[ev.Event, ...]:
    """They can be told, and applied, on the table that this viewer saw before them."""
    return tuple([_event_seen_by(event, seat) for event in events])


def command_seen_by(command: cmd.Command, seat: int | None) -> cmd.Command:
    if isinstance(command, cmd.Keep | cmd.Lay | cmd.Discard) and command.seat != seat:
        return replace(command, code=HIDDEN)
    return command
