"""A card's `scene`: reading it, and fitting it to the card's effect."""

import difflib
import zlib
from functools import lru_cache

from companion.deck.model import Card, Kind
from companion.deck.problems import shortened
from companion.errors import InputError
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import PLAYED_KINDS, Act, Aim, Shot, Verb, Who
from companion.rules.table.targets import FLYING, Shape
from printables.drawing.scenes.figures import CAST
from printables.drawing.scenes.staging import (
    MIRRORED,
    Scene,
    cast_of,
    headings,
    prop_names,
    scene_names,
)

AUTO = "auto"
"""The `scene` of a card whose picture follows its effect."""

_CONSCRIPTS = [who for who in CAST if who != "kommissar"]
_FOR_VERB = {
    Verb.SWAP: Scene("swapping"),
    Verb.DAMAGE: Scene("hitting"),
    Verb.HEAL: Scene("feasting"),
    Verb.HP: Scene("feasting"),
    Verb.ARMOUR: Scene("sheltering"),
    Verb.EXPOSED: Scene("holding", prop="target"),
    Verb.UNHITTABLE: Scene("hiding"),
    Verb.INITIATIVE: Scene("holding", prop="medal"),
    Verb.DRAW: Scene("holding", prop="parcel"),
    Verb.DISCARD: Scene("stealing", prop="letter"),
    Verb.BREAK: Scene("hitting"),
    Verb.REPAIR: Scene("holding", prop="mallet"),
    Verb.STEAL: Scene("stealing"),
    Verb.CANCEL: Scene("refusing"),
    Verb.STOP: Scene("refusing"),
    Verb.TURN: Scene("turning"),
    Verb.REVERSE: Scene("turning"),
    Verb.STRONGER: Scene("holding", prop="bomb"),
    Verb.WEAKER: Scene("holding", prop="umbrella"),
    Verb.CHOOSES: Scene("arguing"),
}
_FOR_KIND = {Kind.ASSAULT: "dropping", Kind.MANOEUVRE: "running", Kind.EVENT: "arguing"}


def _unknown(word: str, known: list[str], error: InputError) -> InputError:
    for guess in difflib.get_close_matches(word[:80], known, 1):
        return InputError("{error} Did you mean {other}?", error=error, other=guess)
    return error


@lru_cache(maxsize=1024)
def parse_scene(text: str) -> Scene:
    """A scene's name, and then any of: characters, one prop and `mirrored`."""
    name, *words = text.lower().replace(",", " ").split() or [""]
    if name not in scene_names():
        error = InputError(
            "“{word}” is not one of our scenes. Start with a name such as kicking, or write auto.",
            word=shortened(name),
        )
        raise _unknown(name, [*scene_names(), AUTO], error)
    known = [*CAST, *prop_names(), MIRRORED]
    for word in words:
        if word not in known:
            error = InputError("“{word}” is neither a character nor a prop.", word=shortened(word))
            raise _unknown(word, known, error)
    cast = tuple(word for word in words if word in CAST)
    props = [word for word in words if word not in (*CAST, MIRRORED)]
    if len(cast) > (parts := len(cast_of(Scene(name)))):
        raise InputError(
            "The scene “{name}” has too many characters. It takes at most {n}.", name=name, n=parts
        )
    if props[1:]:
        raise InputError("A scene takes one prop, and this has {n}.", n=len(props))
    return Scene(name, cast, "".join(props), MIRRORED in words)


def read_scene(text: str) -> str:
    """A cell's text in its usual spelling, or a refusal."""
    return text.lower() if text.lower() in ("", AUTO) else str(parse_scene(text))


def card_headings(card: Card) -> frozenset[int]:
    """The ways in which the card sends comrades, targets and shots. -1 is towards the front."""
    signs: set[int] = set()
    for clause in card.parsed.clauses:
        if not isinstance(clause, Shot):
            signs.update(way.sign for way in meaning(clause.verb).ways)
        elif clause.shape in FLYING:
            signs.add(clause.direction.sign)
    return frozenset(signs)


def _for_effect(card: Card) -> Scene:
    first = next(iter(card.parsed.clauses), None)
    if isinstance(first, Shot):
        if first.shape in FLYING:
            return Scene("crossfire" if len(card_headings(card)) > 1 else "shooting")
        return Scene("blasting" if first.shape is Shape.EXPLOSIVE else "dropping")
    if first is None or card.kind is Kind.ASSAULT:
        return Scene(_FOR_KIND.get(card.kind, "holding"))
    ways = meaning(first.verb).ways
    if not ways:
        return _FOR_VERB.get(first.verb, Scene("holding"))
    if isinstance(first, Aim):
        return Scene("aiming")
    assert isinstance(first, Act)
    if len(ways) > 1:
        return Scene("sidestepping" if first.who is Who.SELF else "pushing")
    if first.who is Who.SELF:
        return Scene("running" if first.verb is Verb.FORWARD else "fleeing")
    return Scene("kicking")


def _fitting(card: Card) -> Scene:
    """The code picks the cast, so that cards with one effect still differ."""
    scene, first = _for_effect(card), zlib.crc32(card.code.encode())
    parts = range(len(cast_of(scene)))
    return scene._replace(
        cast=tuple(_CONSCRIPTS[(first + 3 * n) % len(_CONSCRIPTS)] for n in parts)
    )


def scene_of(card: Card) -> Scene | None:
    """What the card shows, mirrored if it would otherwise run against the card's effect.

    None for a card that shows its icon, as it also does if its scene is from a later version.
    """
    if not card.scene or card.kind not in PLAYED_KINDS:
        return None
    try:
        scene = _fitting(card) if card.scene == AUTO else parse_scene(card.scene)
    except InputError:
        return None
    shown, played = headings(scene), card_headings(card)
    if len(shown) == len(played) == 1 and shown != played:
        return scene._replace(mirrored=not scene.mirrored)
    return scene
