"""Cards and decks."""

import base64
import binascii
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from itertools import cycle, zip_longest
from typing import Any

from companion.deck.pictures import Pictures
from companion.errors import FormatError
from companion.rules.effects.vocabulary import PLAYED_KINDS, Effect, Kind, Rule
from companion.rules.formats.phrases import parse_effect
from companion.rules.table.setup import MAX_PLAYERS
from printables.drawing.palette import BLUE

__all__ = ["BOX", "FORMAT_VERSION", "KOMMISSAR", "Card", "Character", "Deck", "Kind", "Style"]

FORMAT_VERSION = 1
"""Of exports."""
STORED_VERSION = 2
"""Of saved decks and tables' copies, whose pictures lie outside them."""
MAX_BLEED = 20
ACTION = "action"
"""Stands for the three kinds of one pile, which share a back."""

BOX = {
    Kind.LINE: 11,
    Kind.ABILITY: 10,
    Kind.HEALTH: 10,
    Kind.INITIATIVE: 1,
    Kind.TARGET: 4,
    Kind.ASSAULT: 38,
    Kind.MANOEUVRE: 52,
    Kind.EQUIPMENT: 11,
    Kind.EVENT: 26,
}
"""How many cards of each kind the published box holds."""

OCCASIONAL = (
    "whole_card",
    "bleed",
    "back",
    "character",
    "colour",
    "scene",
    "image_original",
    "image_crop",
)
"""A card's fields that are written only where they are used."""

KOMMISSAR = "kommissar"
"""The `effect` that marks the Kommissar's line card."""

NOBODY = "nobody"
"""The `character` of an ability that is meant to have none."""

# Dark enough for paper-coloured emblems, and far enough apart to tell across a table.
COLOURS = (
    "#c2601a",
    "#6b4c93",
    "#4b6b2f",
    "#1f7a7a",
    "#8c3a5c",
    BLUE,
    "#7a5230",
    "#9a7410",
    "#56606b",
    "#3f51a3",
)


@dataclass(frozen=True)
class Card:
    """One design, with the fields of a deck file's row."""

    kind: Kind
    title: str
    count: int = 1
    code: str = ""
    effect: str = ""
    text: str = ""
    durability: int | None = None
    flavour: str = ""
    icon: str = ""
    image: str = ""
    """A key of the deck's `images`."""
    title_it: str = ""
    text_it: str = ""
    flavour_it: str = ""
    whole_card: bool = False
    """The image is a photo of the whole card, not art for its panel."""
    bleed: float | None = None
    """Millimetres of that photo that lie outside the cut, on each side. None: recognise it."""
    back: str = ""
    """A key of the deck's `images`, for this card's own back."""
    character: str = ""
    """For an ability: the code of its character's line card, or `NOBODY`."""
    colour: str = ""
    """For a character's line card: `#rrggbb`."""
    scene: str = ""
    """What our characters act out in place of the icon. See `scenes`."""
    image_original: str = ""
    """A key of the deck's `images`, for the picture that the editor cut `image` from."""
    image_crop: str = ""
    """The part of that picture which `image` shows, as `framing.Frame` spells it."""

    @cached_property
    def parsed(self) -> Effect:
        """The typed effect. Cards that are never played have none."""
        return parse_effect(self.effect, self.kind) if self.kind in PLAYED_KINDS else Effect()

    def parsed_as(self, effect: Effect) -> "Card":
        """An equal card, whose phrase is taken to mean this and is not read again."""
        card = replace(self)
        vars(card)["parsed"] = effect
        return card

    @property
    def files(self) -> tuple[str, str, str]:
        """The keys of the deck's `images` that it names, or empty ones."""
        return self.image, self.back, self.image_original

    def with_files_renamed(self, rename: Callable[[str], str]) -> "Card":
        """An empty new name drops a file. An original and its crop go when either picture does."""
        if not any(self.files) and not self.image_crop:
            return self
        image, back, original = (name and rename(name) for name in self.files)
        original = image and original
        crop = original and self.image_crop
        return replace(self, image=image, back=back, image_original=original, image_crop=crop)

    @property
    def is_kommissar(self) -> bool:
        return self.kind is Kind.LINE and self.effect.strip().lower() == KOMMISSAR

    @property
    def is_character(self) -> bool:
        return self.kind is Kind.LINE and not self.is_kommissar


@dataclass(frozen=True)
class Character:
    line: Card
    ability: Card | None
    colour: str


@dataclass(frozen=True)
class Style:
    """What makes a deck look like its maker's. Whatever is empty is as on our cards."""

    title: str = ""
    """The game's name, on the backs, the box and the leaflet."""
    author: str = ""
    licence: str = ""
    symbol: str = ""
    """The name of an icon, printed beside each code."""
    font: str = ""
    """A key of the deck's `images`, for a TrueType file."""
    colours: Mapping[str, str] = field(default_factory=dict, hash=False)
    """`#rrggbb`, by kind."""
    backs: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Keys of the deck's `images`, by kind, or by `action` for the three kinds of one pile."""
    markup: bool = False
    """Cards' texts hold line breaks, bold, italics and icons, and are not printed as typed."""
    hide_codes: bool = False


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]
    images: Mapping[str, bytes] = field(default_factory=dict, hash=False)
    """JPEG or PNG files, and perhaps a font, by name."""
    style: Style = Style()

    @property
    def files_used(self) -> list[str]:
        """The keys of `images` that the cards or the style name."""
        named = [name for card in self.cards for name in card.files]
        named += [*self.style.backs.values(), self.style.font]
        return list(dict.fromkeys(filter(None, named)))

    @property
    def pictures(self) -> Pictures:
        """`images`, to pick from or add to without reading any."""
        return Pictures(self.images)

    def pruned(self) -> "Deck":
        """Without the files that nothing names."""
        return replace(self, images=self.pictures.only(self.files_used))

    def without_lost(self) -> "Deck":
        """Naming no file that is missing or damaged."""
        kept = dict.fromkeys(self.pictures.lost(), "").get
        cards = (card.with_files_renamed(lambda name: kept(name, name)) for card in self.cards)
        backs = {pile: name for pile, name in self.style.backs.items() if kept(name, name)}
        style = replace(self.style, backs=backs, font=kept(self.style.font, self.style.font))
        return replace(self, cards=tuple(cards), style=style).pruned()

    @cached_property
    def by_code(self) -> Mapping[str, Card]:
        return {card.code: card for card in self.cards}

    def of_kind(self, *kinds: Kind) -> list[Card]:
        return [card for card in self.cards if card.kind in kinds]

    @cached_property
    def characters(self) -> tuple[Character, ...]:
        """If no ability names its character, the first goes with the first line card, and so on."""
        abilities = self.of_kind(Kind.ABILITY)
        lines = [card for card in self.cards if card.is_character]
        owners = [card.character for card in abilities]
        if not any(owners):
            owners = [line.code for line in lines]
        owned: dict[str, Card] = {}
        for owner, ability in zip(owners, abilities, strict=False):
            owned.setdefault(owner.casefold(), ability)
        return tuple(
            Character(line, owned.get(line.code.casefold()), line.colour or colour)
            for line, colour in zip(lines, cycle(COLOURS), strict=False)
        )

    @cached_property
    def ownerless(self) -> list[Card]:
        """The abilities that no character has."""
        owned = {each.ability.code for each in self.characters if each.ability}
        return [card for card in self.of_kind(Kind.ABILITY) if card.code not in owned]

    def spelt_out(self) -> "Deck":
        """The same deck, with every character's colour and every ability's owner on its card."""
        said = {card.code: replace(card, character=NOBODY) for card in self.ownerless}
        for each in self.characters:
            said[each.line.code] = replace(each.line, colour=each.colour)
            if each.ability:
                said[each.ability.code] = replace(each.ability, character=each.line.code)
        return replace(self, cards=tuple(said.get(card.code, card) for card in self.cards))

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """The cards as the game needs them, for a table's set-up. See `abilities_of`."""
        cards = self.of_kind(*PLAYED_KINDS)
        pairs = zip_longest(self.characters, self.of_kind(Kind.ABILITY))
        in_order = all(each is None or each.ability is ability for each, ability in pairs)
        if not in_order or 0 < len(self.characters) < MAX_PLAYERS:
            cast = [card for each in self.characters for card in (each.line, each.ability) if card]
            cards = [*self.ownerless, *cast, *(c for c in cards if c.kind is not Kind.ABILITY)]
        return tuple(
            Rule(card.code, card.kind, card.parsed, card.count, card.durability or 1)
            for card in cards
        )

    def played_by(self, rules: Iterable[Rule]) -> "Deck":
        """An equal deck, whose cards mean what a stored set-up says under any later grammar."""
        effects = {rule.code: rule.effect for rule in rules}
        cards = [
            card.parsed_as(effects[card.code]) if card.code in effects else card
            for card in self.cards
        ]
        return replace(self, cards=tuple(cards))

    def to_data(self) -> dict[str, Any]:
        """The deck as an export's JSON data, with every picture that can be read inside it."""
        data: dict[str, Any] = {
            "format": "frontline-deck",
            "version": FORMAT_VERSION,
            "name": self.name,
            "cards": [{**vars(card), "kind": card.kind.value} for card in self.cards],
        }
        for card in data["cards"]:
            card.pop("parsed", None)
            for name in OCCASIONAL:
                if card[name] == getattr(Card, name):
                    del card[name]
        if style := {name: value for name, value in asdict(self.style).items() if value}:
            data["style"] = style
        if self.images:
            data["images"] = {
                name: base64.b64encode(image).decode("ascii")
                for name, image in self.images.items()
                if image
            }
        return data

    def store(self) -> dict[str, Any]:
        """Put the pictures in the data folder, and return JSON data that refers to them."""
        data = replace(self, images={}).to_data()
        if self.images:
            data |= {"version": STORED_VERSION, "pictures": self.pictures.store()}
        return data

    @classmethod
    def from_data(cls, data: Any) -> "Deck":
        """Read back what `to_data` or `store` gave. Files that people edit go through `files`."""
        try:
            if data["version"] > STORED_VERSION:
                raise FormatError("This deck comes from a newer version of the app. Upgrade it.")
            cards = tuple(Card(**{**card, "kind": Kind(card["kind"])}) for card in data["cards"])
            images: Mapping[str, bytes] = {
                name: base64.b64decode(image, validate=True)
                for name, image in data.get("images", {}).items()
            }
            if "pictures" in data:
                images = Pictures.on_disk(data["pictures"])
            style = Style(**data.get("style", {}))
            sound = isinstance(data["name"], str) and all(map(_is_sound, cards))
            sound = sound and _is_sound_style(style)
        except FormatError:
            raise
        except (KeyError, TypeError, ValueError, AttributeError, binascii.Error):
            sound = False
        if not sound:
            raise FormatError("The stored deck is damaged: its cards cannot be read.")
        return cls(data["name"], cards, images, style)


def is_colour(text: str) -> bool:
    return re.fullmatch("#[0-9a-fA-F]{6}", text) is not None


def _is_sound(card: Card) -> bool:
    typed = (isinstance(getattr(card, f.name), f.type) for f in fields(Card) if f.name != "bleed")  # type: ignore[arg-type]
    bleed = card.bleed is None or (
        type(card.bleed) in (int, float) and 0 <= card.bleed <= MAX_BLEED
    )
    return all(typed) and bleed and (not card.colour or is_colour(card.colour))


def _is_sound_style(style: Style) -> bool:
    return (
        all(type(value) is type(getattr(Style(), name)) for name, value in vars(style).items())
        and all(kind in tuple(Kind) and is_colour(colour) for kind, colour in style.colours.items())
        and all(pile in (*Kind, ACTION) and type(key) is str for pile, key in style.backs.items())
    )
