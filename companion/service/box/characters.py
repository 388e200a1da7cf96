"""The characters of My box. Each is a line card, and perhaps an ability card that names it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from companion.deck.box import Draft, with_codes
from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Character, Kind
from companion.deck.pictures import digest_of
from companion.errors import RefusedError
from companion.rules.formats.phrases import MAX_AMOUNT
from companion.rules.table.setup import MAX_NAME, MAX_PLAYERS, Options, Seat, starting_hp

MAX_CHARACTERS = 100
MAX_EXTRA_HP = MAX_AMOUNT
MAX_NOTE = 500
JPEG, PNG = b"\xff\xd8\xff", b"\x89PNG"
"""How such files begin."""


@dataclass(frozen=True)
class Change:
    """What to set of a character. None leaves that part as it is."""

    title: str | None = None
    extra_hp: int | None = None
    note: str | None = None
    portrait: int | None = None
    """An index into the built-in deck's characters."""
    photo: bytes | None = None
    """A JPEG file. Empty removes the photo."""


def as_on_seat(title: str) -> str:
    """The Decks page allows longer titles than a seat has room for."""
    return title[:MAX_NAME].strip()


def find(characters: Iterable[Character], title: str) -> Character | None:
    """By its name in either language, whatever the letter case and the spacing."""
    wanted = " ".join(title.split()).casefold()
    for each in characters if wanted else ():
        if wanted in (as_on_seat(t).casefold() for t in (each.line.title, each.line.title_it)):
            return each
    return None


def extra_hp(character: Character) -> int:
    return character.ability.parsed.extra_hp if character.ability else 0


def portrait_of(character: Character) -> int | None:
    """The index of the built-in character whose portrait it has, if it has one."""
    icons = [each.line.icon for each in builtin_deck().characters]
    return icons.index(character.line.icon) if character.line.icon in icons else None


def paired(draft: Draft) -> Draft:
    """The box with each ability's character named on its card, so that the order is free."""
    spelt = zip(draft.own.cards, draft.own.spelt_out().cards, strict=True)
    draft = draft.with_cards(card if card.character else said for card, said in spelt)
    # Without `seats`, a deck's characters that have no ability would be given ours.
    return replace(draft, seats=MAX_PLAYERS) if draft.seats is None else draft


def picture_name(content: bytes) -> str:
    """Different pictures get different names, so that no card takes over another's."""
    return f"{digest_of(content)[:16]}.{'png' if content.startswith(PNG) else 'jpg'}"


def check_count(draft: Draft) -> None:
    if len(draft.own.characters) > MAX_CHARACTERS:
        raise RefusedError("My box holds {most} characters at most.", most=MAX_CHARACTERS)


def _changed_line(line: Card, change: Change) -> Card:
    if change.title is not None:
        line = replace(line, title=change.title, title_it="")
    if change.portrait is not None:
        ours = builtin_deck().characters[change.portrait]
        line = replace(line, icon=ours.line.icon, colour=ours.colour)
    if change.photo is not None:
        image = picture_name(change.photo) if change.photo else ""
        line = replace(
            line, image=image, whole_card=False, bleed=None, image_original="", image_crop=""
        )
    return line


def _changed_ability(ability: Card, change: Change) -> Card:
    if change.note is not None:
        ability = replace(ability, text=change.note, text_it="")
    if change.extra_hp is not None and change.extra_hp != ability.parsed.extra_hp:
        ability = replace(ability, effect=f"self hp {change.extra_hp}" if change.extra_hp else "")
    return ability


def with_character(draft: Draft, title: str, change: Change) -> Draft:
    """The box with this character changed, or added if it is not there."""
    draft = paired(draft)
    cards, old = dict(draft.own.by_code), find(draft.own.characters, title)
    was = old.line if old else with_codes([Card(Kind.LINE, title)], cards)[0]
    cards[was.code] = line = _changed_line(was, change)

    blank = with_codes([Card(Kind.ABILITY, was.title, character=line.code)], cards)[0]
    ability = _changed_ability(old.ability if old and old.ability else blank, change)
    if ability.title == was.title:
        ability = replace(ability, title=line.title)
    cards[ability.code] = ability
    if (
        replace(ability, code=blank.code, title=blank.title) == blank
        and ability.title == line.title
    ):
        del cards[ability.code]

    if change.photo:
        pictures = draft.own.pictures.adding(line.image, change.photo)
        draft = replace(draft, own=replace(draft.own, images=pictures))
    draft = draft.with_cards(cards.values())
    if not old:
        check_count(draft)
    return draft


def without_character(draft: Draft, title: str) -> Draft:
    if not (old := find(draft.own.characters, title)):
        return draft
    gone = {card.code for card in (old.line, old.ability) if card}
    draft = paired(draft)
    return draft.with_cards(card for card in draft.own.cards if card.code not in gone)


def with_seated(draft: Draft, seats: tuple[Seat, ...], options: Options) -> Draft:
    """The box with each named character of a new table. It keeps a face or extra HP that it has."""
    usual = starting_hp(len(seats), options)
    for seat in (seat for seat in seats if seat.title):
        old = find(draft.own.characters, seat.title)
        # Short march halves extra HP too.
        more = min((seat.hp - usual) * (2 if options.short else 1), MAX_EXTRA_HP)
        change = Change(
            extra_hp=more
            if more > 0 and not (old and old.ability and old.ability.effect)
            else None,
            portrait=None if old and old.line.icon else seat.character,
        )
        if change != Change():
            draft = with_character(draft, seat.title, change)
    return draft
