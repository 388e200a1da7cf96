"""House rulings: a club's own words about a rule or a card, and where they apply."""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from companion.deck import wording
from companion.deck.builtin import all_our_cards
from companion.deck.library import shelf
from companion.deck.model import Card, Deck, Kind
from companion.decoding import parse_json
from companion.errors import InputError
from companion.explain.manual.reasons import REASONS, Reason
from companion.explain.story.frames import Frame
from companion.locale import Translator
from companion.rules.formats import codec
from companion.rules.table.setup import MAX_TITLE

_RULE, _CARD = "rule:", "card:"


class HouseRuling(NamedTuple):
    id: str
    about: str
    """From `about_rule` or `about_card`. It is stored, so its form must stay readable."""
    text: str
    """Plain text, as the club typed it."""


class _CardIdentity(NamedTuple):
    """What tells a card from another with the same code, and names it without its deck."""

    code: str
    kind: Kind
    title: str
    title_it: str
    effect: int
    """A checksum of the effect's phrase."""
    in_my_box: bool
    owner: str
    """For an ability in My box, the title of its character."""

    def matches(self, card: Card) -> bool:
        """A card with no code was learnt during a game, which knows only its kind and title."""
        if card.code:
            return _key(card) == (self.code, self.kind, self.title.casefold(), self.effect)
        names = [(self.kind, self.title), (self.kind, self.title_it), (Kind.LINE, self.owner)]
        known = {(kind, title[:MAX_TITLE].casefold()) for kind, title in names if title}
        return self.in_my_box and (card.kind, card.title.casefold()) in known


def _key(card: Card) -> tuple[str, Kind, str, int]:
    effect = " ".join(card.effect.casefold().split())
    return card.code, card.kind, card.title.casefold(), zlib.crc32(effect.encode())


def is_same_card(card: Card, other: Card) -> bool:
    """Whether they agree in code, kind, title and effect. Art and flavour may differ."""
    return card.code == other.code and _key(card) == _key(other)


def about_rule(reason: Reason) -> str:
    return _RULE + reason.code


def about_card(card: Card, deck: Deck) -> str:
    """The same for a card in every deck that has it. A card with no code counts as My box's."""
    ours = all_our_cards().by_code.get(card.code)
    if ours and is_same_card(card, ours):
        card, deck = ours, all_our_cards()
    in_my_box = shelf.is_my_box(deck.name) or not card.code
    owners = [each.line.title for each in deck.characters if in_my_box and each.ability == card]
    code, kind, _, effect = _key(card)
    identity = _CardIdentity(
        code, kind, card.title, card.title_it, effect, in_my_box, owners[0] if owners else ""
    )
    return _CARD + json.dumps(identity._asdict(), ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=1024)
def _read(about: str) -> Reason | _CardIdentity | None:
    """None if it names nothing that this version knows."""
    if about.startswith(_CARD):
        with suppress(ValueError, RecursionError):
            data = parse_json(about.removeprefix(_CARD))
            return codec.load_record(_CardIdentity, data, "about")
    return next((reason for reason in REASONS if about_rule(reason) == about), None)


def check_about(about: str) -> None:
    """Raise unless it names a rule or a card."""
    if _read(about) is None:
        raise InputError("Choose the rule or the card that this house ruling is about.")


def subject(ruling: HouseRuling, tr: Translator) -> str:
    """The rule's name or the card's title."""
    match _read(ruling.about):
        case Reason() as reason:
            return tr(reason.name)
        case _CardIdentity() as card:
            return wording.title(Card(card.kind, card.title, title_it=card.title_it), tr)
    return tr("an unknown rule or card")


def attached_to(
    rulings: Iterable[HouseRuling], reasons: Iterable[Reason], cards: Iterable[Card] = ()
) -> list[HouseRuling]:
    """Those about one of these rules or cards, in their own order."""
    cited, involved = set(reasons), list(cards)

    def applies(about: Reason | _CardIdentity | None) -> bool:
        if isinstance(about, _CardIdentity):
            return any(about.matches(card) for card in involved if card.code in ("", about.code))
        return about in cited

    return [ruling for ruling in rulings if applies(_read(ruling.about))]


def relevant(
    rulings: Iterable[HouseRuling], frames: Iterable[Frame], cards: Iterable[Card]
) -> list[HouseRuling]:
    """Those attached to a rule that the frames cite, or to one of these cards."""
    return attached_to(rulings, (reason for frame in frames for reason in frame.reasons), cards)


def is_about_my_box(ruling: HouseRuling) -> bool:
    about = _read(ruling.about)
    return isinstance(about, _CardIdentity) and about.in_my_box
