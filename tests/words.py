"""A deck that uses all nine of the words that Standard Issue does without."""

from companion.deck.model import Card, Kind
from companion.rules.effects.vocabulary import ACTION_KINDS
from tests.playtest.decks import with_cards

_EFFECTS = {
    Kind.ASSAULT: [
        "piercing front 1 back 3",
        "piercing rear 1 forward 2; everyone reverse",
        "piercing front 1 back 2; holder break 1",
    ],
    Kind.MANOEUVRE: [
        "self move up to 3",
        "other back up to 2; they damage 1 if they last",
        "other steal or self draw 1",
        "everyone reverse",
        "other chooses; they damage 2 or they discard 2",
        "neighbour chooses; they move up to 2; self armour 1 unless self targeted",
    ],
    Kind.EVENT: [
        "when event: rival stop",
        "when event: rival chooses; they stop or they damage 2; self draw 1",
        "when event: rival discard 1; rival damage 1",
        "target move up to 2 or target turn",
        "other chooses; they steal or they damage 1; other move 1",
        "self heal 2 if self wounded; other damage 1",
    ],
    Kind.EQUIPMENT: [
        "when round starts: self move 1 or self armour 1",
        "when event, once a round: rival stop",
        "when pushed: pusher steal",
    ],
}
CARDS = [
    Card(
        kind,
        f"{kind.title()} {n}",
        3,
        f"W{kind[:2].upper()}{n}",
        effect,
        durability=2 * (kind is Kind.EQUIPMENT) or None,
    )
    for kind, effects in _EFFECTS.items()
    for n, effect in enumerate(effects, 1)
]
WORDY = with_cards(*CARDS, without=ACTION_KINDS)
