"""A deck's cards as the faces and backs that `printables` draws."""

from functools import cache

from companion.deck import wording
from companion.deck.diagram import StripPosition, diagram
from companion.deck.model import Card, Deck, Kind
from companion.deck.rebus import Sign, rebus
from companion.deck.scenes import scene_of
from companion.locale import Translator
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.table.line import Direction
from printables.cards.model import Back, Cell, Face, Look, Strip
from printables.drawing import fonts, palette
from printables.drawing.icon_files import KOMMISSAR, has_icon, is_portrait

GAME = "Front Line No Komrades"
_LONGEST_CAPTION = 50

_COLOURS = {
    Kind.LINE: palette.GREY,
    Kind.ABILITY: palette.GREY,
    Kind.HEALTH: palette.RED,
    Kind.INITIATIVE: palette.GOLD,
    Kind.TARGET: palette.RED,
    Kind.ASSAULT: palette.RED,
    Kind.MANOEUVRE: palette.BLUE,
    Kind.EQUIPMENT: palette.GREEN,
    Kind.EVENT: palette.PLUM,
}
_MARKS = {
    "initiative": "star-circle",
    "you": "account",
    "other": "account-outline",
    "pivot": "rotate-3d-variant",
}
_ARROWS = {Direction.FORWARD: "arrow-left-bold", Direction.BACK: "arrow-right-bold"}


class Designer:
    """Words and colours for one deck in one language."""

    def __init__(self, deck: Deck, tr: Translator) -> None:
        self._deck, self._style, self._tr = deck, deck.style, tr
        style = deck.style
        # What cannot be used is passed over here, and named by `style_warnings`.
        self._symbol = style.symbol if has_icon(style.symbol) else ""
        self._type = fonts.typeface(self._file(style.font))
        self._credit = " · ".join(filter(None, (style.author, style.licence)))
        self._shared = cache(
            self._file
        )  # A back is read and held once, however many cards have it.
        self._characters = {
            (card.kind, card.code): character
            for character in deck.characters
            for card in (character.line, character.ability)
            if card
        }

    def face(self, card: Card) -> Face:
        tr, style = self._tr, self._style
        colour = palette.RED if card.is_kommissar else self.colour(card.kind)
        title, label = wording.title(card, tr), wording.kind_label(card, tr)
        if character := self._characters.get((card.kind, card.code)):
            colour = character.line.colour or style.colours.get(card.kind, character.colour)
            if card.kind is Kind.ABILITY:
                owner = wording.title(character.line, tr)
                label = owner if len(owner) <= 22 else label
        return Face(
            look=Look[card.kind.name],
            colour=colour,
            title=title,
            label="" if label.casefold() == title.casefold() else label,
            code=card.code,
            badge=wording.badge(card),
            sign=wording.sign(card),
            icon=wording.icon(card),
            scene=scene_of(card),
            image=self._file(card.image),
            whole_image=card.whole_card,
            strip=self._strip(card),
            text=wording.rules_spans(card, tr, style.markup),
            uses=(card.durability or 1) if card.kind is Kind.EQUIPMENT else 0,
            flavour=wording.flavour_spans(card, tr, style.markup),
            bleed=card.bleed,
            type=self._type,
            symbol=self._symbol,
            credit=self._credit,
            hide_code=style.hide_codes,
        )

    def _strip(self, card: Card) -> Strip | None:
        tr = self._tr
        if positions := diagram(card):
            marked = any(position.middle for position in positions)
            note = (tr("middle"), tr("(of two, the one nearer the front)")) if marked else None
            return Strip(tr("Front"), tuple(map(_cell, positions)), note=note)
        signs = tuple(map(_sign, rebus(card.parsed)))
        return Strip(tr("Front"), signs, is_line=False) if signs else None

    def blank(self, kind: Kind) -> Face:
        """A card to write on."""
        label = self._tr(wording.KINDS[kind])
        return Face(
            Look[kind.name],
            self.colour(kind),
            label=label,
            blank=True,
            type=self._type,
            symbol=self._symbol,
        )

    def back(self, kind: Kind) -> Back:
        """The three action kinds share a back. A target's back has no arrow, for a blast."""
        tr = self._tr
        name = tr(wording.KINDS[kind])
        look, colour, icon, title = {
            Kind.LINE: (Look.LINE, palette.INK, "skull", tr("Fallen")),
            Kind.ABILITY: (Look.ABILITY, palette.GREY, "medal", name),
            Kind.HEALTH: (Look.HEALTH, palette.GREEN, "heart-pulse", name),
            Kind.INITIATIVE: (Look.INITIATIVE, palette.GOLD, "flag-variant", name),
            Kind.TARGET: (Look.TARGET, palette.GOLD, "crosshairs", name),
            Kind.ASSAULT: (Look.ASSAULT, palette.RED, "bomb", name),
        }.get(kind, (Look.MANOEUVRE, palette.BLUE, "run-fast", tr("Action")))
        shared = kind in ACTION_KINDS
        colour = self._style.colours.get(Kind.MANOEUVRE if shared else kind, colour)
        picture = self._pile_back(kind) or (self._pile_back("action") if shared else None)
        return Back(look, colour, icon, title, self._style.title or GAME, self._type, picture)

    def back_of(self, card: Card) -> Back:
        """The card's own back, or else that of its pile."""
        back = self.back(card.kind)
        return back._replace(image=self._shared(card.back) or back.image)

    def cover(self, pictured: bool = False) -> Back:
        """The deck's emblem, for player aids, and `pictured` with its own back for the box."""
        style, ours = self._style, cover()
        own = (style.colours[kind] for kind in (Kind.ASSAULT, *Kind) if kind in style.colours)
        backs = (self._pile_back(pile) for pile in ("action", Kind.ASSAULT, *Kind) if pictured)
        author = style.author if len(style.author) <= _LONGEST_CAPTION else ""
        return ours._replace(
            colour=next(own, ours.colour),
            icon=self._symbol or ours.icon,
            title=style.title or ours.title,
            caption=(author or GAME) if style.title else ours.caption,
            type=self._type,
            image=next(filter(None, backs), None),
        )

    def colour(self, kind: Kind) -> str:
        return self._style.colours.get(kind, _COLOURS[kind])

    def credits(self) -> list[str]:
        """Who made the deck and on what terms, as far as it says."""
        style, tr = self._style, self._tr
        lines = [tr("By {author}", author=style.author)] if style.author else []
        return lines + [tr("Licence: {licence}", licence=style.licence)] * bool(style.licence)

    def _file(self, name: str) -> bytes | None:
        return self._deck.images.get(name) if name else None

    def _pile_back(self, pile: str) -> bytes | None:
        return self._shared(self._style.backs.get(pile, ""))


def cover() -> Back:
    """The game's own emblem, for the box and the player aids."""
    return Back(Look.ASSAULT, palette.RED, KOMMISSAR, "Front Line", "No Komrades")


def cast(deck: Deck) -> tuple[tuple[str, str], ...]:
    """The portrait and colour of each character that has one."""
    faces = ((wording.icon(each.line), each.colour) for each in deck.characters)
    return tuple(face for face in faces if is_portrait(face[0]))


def _sign(sign: Sign) -> Cell:
    cell = Cell("light", sign.text, sign.icons)
    if sign.role == "link":
        return cell._replace(tone="bare")
    return cell._replace(tone="strong") if sign.role == "cause" else cell


def _cell(position: StripPosition) -> Cell:
    icons = [_MARKS[position.mark]] if position.mark in _MARKS else []
    figure = str(position.damage or "")
    if len(position.arrows) == 2:
        figures = (figure, str(position.back_damage or ""))
        cell = Cell(target=position.target, two_ways=figures)
    else:
        icons += [_ARROWS[way] for way in position.arrows]
        cell = Cell("plain", figure, tuple(icons), position.target)
    cell = cell._replace(noted=position.middle)
    if position.mark == "gap":
        return cell._replace(tone="empty")
    if position.target or position.mark in ("you", "other"):
        return cell._replace(tone="strong")
    return cell._replace(tone="light") if position.damage or position.goal else cell
