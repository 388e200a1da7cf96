"""What a deck was when it was imported, so that later changes in the editor can be told apart."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from companion.deck.model import Card, Deck
from companion.errors import InputError


@dataclass(frozen=True)
class Snapshot:
    """A deck without its files. It names each picture and font by the digest of its content."""

    deck: Deck

    @classmethod
    def of(cls, deck: Deck) -> "Snapshot":
        return cls(replace(with_files_renamed(deck, deck.pictures.digests()), name="", images={}))

    def to_data(self) -> dict[str, Any]:
        data = self.deck.to_data()
        usual = {field.name: field.default for field in fields(Card)}
        data["cards"] = [{k: v for k, v in c.items() if v != usual[k]} for c in data["cards"]]
        return data

    @classmethod
    def from_data(cls, data: Any) -> "Snapshot | None":
        """None if there is none or it cannot be read, which must not cost the deck."""
        try:
            return cls(Deck.from_data(data))
        except InputError:
            return None


def with_files_renamed(deck: Deck, names: Mapping[str, str]) -> Deck:
    """The cards and the style, naming their files anew. A file with no new name is dropped."""
    cards = (card.with_files_renamed(lambda name: names.get(name, "")) for card in deck.cards)
    backs = {pile: names[name] for pile, name in deck.style.backs.items() if name in names}
    style = replace(deck.style, backs=backs, font=names.get(deck.style.font, ""))
    return replace(deck, cards=tuple(cards), style=style)
