"""What our variants do, in words."""

from collections.abc import Iterator
from typing import assert_never

from companion.explain.manual import reasons
from companion.explain.story.beat import Beat, Namer
from companion.locale import Translator
from companion.rules import events as ev
from companion.rules.table.line import standing_at
from companion.rules.variants import ghosts
from companion.rules.variants.names import Variant

_RULES = {Variant.GHOSTS: reasons.GHOSTS, Variant.SHORT: reasons.SHORT_MARCH}


def variant_name(variant: Variant, tr: Translator) -> str:
    return tr(_RULES[variant].name)


def variant_rule(variant: Variant, tr: Translator) -> str:
    return tr(_RULES[variant].text)


def last_hp_kept(seat: int, namer: Namer) -> Beat:
    text = namer.tr("{name} keeps their last HP in round 1.", name=namer.name(seat))
    return Beat(text, (reasons.SHORT_MARCH,), focus=(seat,))


def position_words(position: int, namer: Namer) -> str:
    """`position 2 (Lev)`."""
    seat = standing_at(namer.table.line, position)
    if seat is None:
        return namer.tr("position {n} (empty)", n=position)
    return namer.tr("position {n} ({name})", n=position, name=namer.name(seat))


def haunting_words(namer: Namer) -> str:
    """Where the ghosts would fall if Impact came now."""
    position = ghosts.haunted(namer.table)
    if position is None:
        return ""
    return namer.tr("Haunted: {place}.", place=position_words(position, namer))


def _spooked(position: int, namer: Namer) -> Iterator[Beat]:
    tr, table = namer.tr, namer.table
    text = tr("The ghosts haunt {place}.", place=position_words(position, namer))
    seat = standing_at(table.line, position)
    if seat is not None and 0 < table.hp[seat] <= ghosts.FRIGHT:
        text += " " + tr("They never take a last HP.")
    yield Beat(text, (reasons.GHOSTS,))


def beats(event: ev.VariantEvent, namer: Namer) -> Iterator[Beat]:
    match event:
        case ev.Haunted(seat) if namer.table.deal:  # The other ghosts may still be picking.
            text = namer.tr("{name}'s ghost picks a position.", name=namer.name(seat))
            yield Beat(text, (reasons.GHOSTS,), headline=True)
        case ev.Haunted(seat, position):
            place = position_words(position, namer)
            text = namer.tr("{name}'s ghost picks {place}.", name=namer.name(seat), place=place)
            yield Beat(text, (reasons.GHOSTS,), headline=True)
        case ev.Spooked(position):
            yield from _spooked(position, namer)
        case _:
            assert_never(event)


def variants_line(variants: tuple[Variant, ...], tr: Translator) -> str:
    """`Our variants: Ghosts, Short march`."""
    return f"{tr('Our variants')}: {', '.join(variant_name(each, tr) for each in variants)}"
