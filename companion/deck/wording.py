"""Everything that a card says, in the viewer's language."""

from companion.deck.effect_words import effect_words
from companion.deck.markup import Span, parse
from companion.deck.model import Card, Kind
from companion.deck.verb_words import verb_words
from companion.locale import N_, Translator
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import GROUPS, Act, Aim, Who
from companion.rules.table.targets import Shape

KINDS = {
    Kind.LINE: N_("Line"),
    Kind.ABILITY: N_("Ability"),
    Kind.HEALTH: N_("Health"),
    Kind.INITIATIVE: N_("Initiative"),
    Kind.TARGET: N_("Target"),
    Kind.ASSAULT: N_("Assault"),
    Kind.MANOEUVRE: N_("Manoeuvre"),
    Kind.EQUIPMENT: N_("Equipment"),
    Kind.EVENT: N_("Event"),
}
SHAPES = {
    Shape.LINEAR: N_("Linear"),
    Shape.EXPLOSIVE: N_("Explosive"),
    Shape.SPECIAL: N_("Special"),
    Shape.PIERCING: N_("Piercing"),
}
_USUAL_TEXT = {
    Kind.HEALTH: N_("Slide your ability card over this one to mark your **HP**."),
    Kind.INITIATIVE: N_(
        "You **draw the Assault** and **reveal first**. When the round ends, pass this clockwise."
    ),
    Kind.TARGET: N_("Lay this under a **position**. It stays there when comrades move."),
}
_USUAL_ICON = {
    Kind.LINE: "account",
    Kind.ABILITY: "star-four-points",
    Kind.HEALTH: "heart",
    Kind.INITIATIVE: "star-circle",
    Kind.TARGET: "crosshairs",
    Kind.ASSAULT: "bomb",
    Kind.MANOEUVRE: "shoe-print",
    Kind.EQUIPMENT: "toolbox",
    Kind.EVENT: "lightning-bolt",
}


def _field(card: Card, name: str, tr: Translator) -> str:
    """A card's own translation. Languages with no column of their own use the catalogue."""
    english: str = getattr(card, name)
    own: str | None = getattr(card, f"{name}_{tr.language}", None)
    return (tr(english) if own is None else own) or english


def title(card: Card, tr: Translator) -> str:
    return _field(card, "title", tr)


def flavour_spans(card: Card, tr: Translator, markup: bool = False) -> tuple[Span, ...]:
    text = _field(card, "flavour", tr)
    return parse(text) if markup or not text else (Span(text),)


def flavour(card: Card, tr: Translator, markup: bool = False) -> str:
    return "".join(span.text for span in flavour_spans(card, tr, markup))


def icon(card: Card) -> str:
    return card.icon or _USUAL_ICON[card.kind]


def shape(card: Card) -> Shape:
    """An Assault's type: that of its targets if they are all alike."""
    shapes = {shot.shape for shot in card.parsed.shots}
    return shapes.pop() if len(shapes) == 1 else Shape.SPECIAL


def kind_label(card: Card, tr: Translator) -> str:
    """The card's kind or, for an Assault whose effect is known, its type."""
    if card.kind is Kind.ASSAULT and card.effect:
        return tr(SHAPES[shape(card)])
    return tr(KINDS[card.kind])


def rules_spans(card: Card, tr: Translator, markup: bool = False) -> tuple[Span, ...]:
    """The printed rule: the card's own text, or else its effect in words.

    `markup` is that of the deck's style. Without it, the card's own text stays as typed.
    """
    if own := _field(card, "text", tr):
        return parse(own) if markup else (Span(own),)
    if card.is_kommissar:
        marked = tr(
            "For each comrade who dies, he **advances 1** and pushes whoever is in his way."
        )
    elif card.kind in _USUAL_TEXT:
        marked = tr(_USUAL_TEXT[card.kind])
    else:
        marked = effect_words(card.parsed, card.kind, tr)
    return tuple(Span(text, i % 2 == 1) for i, text in enumerate(marked.split("**")) if text)


def rules_text(card: Card, tr: Translator, markup: bool = False) -> str:
    return "".join(span.text for span in rules_spans(card, tr, markup))


def badge(card: Card) -> str:
    """The figure in the corner: damage, durability or distance. Empty if there is none."""
    if card.kind is Kind.EQUIPMENT:
        return str(card.durability or 1)
    effect = card.parsed
    if effect.shots:
        shot = max(effect.shots, key=lambda each: each.damage)
        return f"{shot.damage}/{shot.side}" if shot.side else str(shot.damage)
    first = effect.clauses[0] if effect.clauses else None
    if not isinstance(first, Act | Aim):
        return ""
    if first.either or first.condition:
        return ""
    figure = verb_words(first.verb).badge.format(n=first.amount)
    # An Assault's damage has no sign, whether or not it comes from a target.
    return figure.removeprefix("−") if card.kind is Kind.ASSAULT else figure


def sign(card: Card) -> str:
    """The icon in the corner: who or what the card moves, or else what a card with no figure does.

    Empty if the figure says it all.
    """
    first = next(iter(card.parsed.clauses), None)
    if card.kind in (Kind.ASSAULT, Kind.EQUIPMENT) or not isinstance(first, Act | Aim):
        return ""
    if not badge(card):
        return verb_words(first.verb).icon if card.scene else ""
    if not meaning(first.verb).ways:
        return ""
    if isinstance(first, Aim):
        return "crosshairs"
    if first.who in GROUPS:
        return "account-group"
    return "account" if first.who is Who.SELF else "account-outline"
