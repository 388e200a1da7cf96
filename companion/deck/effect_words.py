"""An effect as rules text. `**` marks what a card prints in bold; no user's text passes through."""

from dataclasses import replace
from itertools import groupby

from companion.deck.verb_words import verb_words
from companion.locale import N_, Translator
from companion.rules.effects.triggers import limit_of
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import (
    GROUPS,
    Act,
    Aim,
    Anchor,
    Clause,
    Condition,
    Effect,
    Kind,
    Limit,
    Shot,
    Spot,
    State,
    Trigger,
    Verb,
    Who,
)
from companion.rules.table.line import Direction
from companion.rules.table.targets import FLYING, Shape

# Every one of these is grammatically singular, so that one verb form serves them all.
WHO = {
    Who.SELF: N_("you"),
    Who.OTHER: N_("another comrade"),
    Who.ANYONE: N_("any comrade"),
    Who.NEIGHBOUR: N_("a neighbour"),
    Who.AHEAD: N_("the next comrade ahead of you"),
    Who.BEHIND: N_("the next comrade behind you"),
    Who.FIRST: N_("the frontmost comrade"),
    Who.LAST: N_("the rearmost comrade"),
    Who.HOLDER: N_("the Initiative holder"),
    Who.PUSHER: N_("whoever pushed you"),
    Who.RIVAL: N_("its player"),
    Who.NEIGHBOURS: N_("each neighbour"),
    Who.OTHERS: N_("everyone else"),
    Who.EVERYONE: N_("everyone"),
    Who.STRONGEST: N_("whoever has the most HP"),
    Who.WEAKEST: N_("whoever has the least HP"),
    Who.VICTIMS: N_("everyone who was hit"),
    Who.TICKED: N_("each comrade that you tick"),
    Who.THEY: N_("that comrade"),
    Who.GAP: N_("the empty position"),
}
CONDITIONS = {
    Trigger.HIT: N_("when you are about to be hit"),
    Trigger.PUSHED: N_("when you are pushed"),
    Trigger.NEIGHBOUR_DIES: N_("when a neighbour dies"),
    Trigger.EVENT: N_("in answer to another comrade's event"),
    Trigger.ROUND_STARTS: N_("when a round starts"),
    Limit.ROUND: N_("once a round"),
    Limit.GAME: N_("once a game"),
}
STATES = {
    State.FIRST: (N_("you are frontmost"), N_("they are frontmost")),
    State.LAST: (N_("you are rearmost"), N_("they are rearmost")),
    State.HOLDER: (N_("you hold the Initiative"), N_("they hold the Initiative")),
    State.STRONGEST: (N_("you have the most HP"), N_("they have the most HP")),
    State.WEAKEST: (N_("you have the least HP"), N_("they have the least HP")),
    State.TARGETED: (N_("a target would hit you"), N_("a target would hit them")),
    State.WOUNDED: (N_("you are wounded"), N_("they are wounded")),
    State.EQUIPPED: (N_("you have equipment"), N_("they have equipment")),
}
"""Said of the card's player, and of the comrade whom the card has just affected."""
_NAME = "\0"
_SPOTS = {
    Spot(Anchor.REAR, 1): N_("the last position"),
    Spot(Anchor.REAR, 2): N_("the second position from the rear"),
    Spot(Anchor.REAR, 3): N_("the third position from the rear"),
    Spot(Anchor.MIDDLE): N_("the middle position"),
    Spot(Anchor.MIDDLE, -1): N_("the position just in front of the middle"),
    Spot(Anchor.MIDDLE, 1): N_("the position just behind the middle"),
    Spot(Anchor.GAP): N_("the empty position"),
    Spot(Anchor.GAP, -1): N_("the position just ahead of the empty one"),
    Spot(Anchor.GAP, 1): N_("the position just behind the empty one"),
    Spot(Anchor.INITIATIVE): N_("the Initiative holder's position"),
    Spot(Anchor.INITIATIVE, -1): N_("the position just ahead of the Initiative holder"),
    Spot(Anchor.INITIATIVE, 1): N_("the position just behind the Initiative holder"),
}


def spot_words(spot: Spot, tr: Translator) -> str:
    if spot in _SPOTS:
        return tr(_SPOTS[spot])
    if spot.anchor is Anchor.FRONT:
        return tr("position {n}", n=spot.number)
    return tr("position {n} from the rear", n=spot.number)


def _damage(amount: int, tr: Translator) -> str:
    return tr.n("{n} damage", "{n} damage", amount)


def _distance(clause: Act | Aim, tr: Translator) -> int | str:
    return tr("up to {n}", n=clause.amount) if clause.up_to else clause.amount


def condition_words(condition: Condition, tr: Translator) -> str:
    state = tr(STATES[condition.state][condition.who is Who.THEY])
    return tr("unless {state}", state=state) if condition.unless else tr("if {state}", state=state)


def _who(clause: Act, previous: Clause | None, tr: Translator) -> str:
    of_group = clause.who is Who.THEY and isinstance(previous, Act) and previous.who in GROUPS
    return tr("each of them") if of_group else tr(WHO[clause.who])


def _act(clause: Act, kind: Kind, who: str, tr: Translator, other: str = "") -> str:
    other = other or (tr(WHO[clause.partner]) if clause.partner else "")
    sentence, n = verb_words(clause.verb).of_comrades, clause.amount
    assert sentence is not None
    text = tr(
        sentence(clause, kind),
        who=other if clause.who is Who.SELF else who,
        other=other,
        n=_distance(clause, tr),
        cards=tr.n("{n} card", "{n} cards", n),
        damage=_damage(n, tr),
    )
    if meaning(clause.verb).ways and clause.who in (Who.EVERYONE, Who.OTHERS):
        return tr("{move}, starting from that end of the line", move=text)
    return text


def _to_victim(clause: Act, kind: Kind, player: str, tr: Translator) -> str:
    """What follows "must choose" is said to whoever chooses, so "you" and "they" trade places."""
    turned = {Who.THEY: Who.SELF, Who.SELF: Who.THEY}
    partner = clause.partner and turned.get(clause.partner, clause.partner)
    said = replace(clause, who=turned.get(clause.who, clause.who), partner=partner)
    who, other = (
        tr(WHO[each]) if each and each is not Who.THEY else player for each in (said.who, partner)
    )
    return _act(said, kind, who, tr, other)


def _aim(clause: Aim, tr: Translator) -> str:
    words = verb_words(clause.verb)
    if clause.every and words.of_all_targets:
        return tr(words.of_all_targets)
    if meaning(clause.verb).linear_only:
        target = tr("every linear target") if clause.every else tr("a linear target")
    else:
        target = tr("every target") if clause.every else tr("a target")
    return tr(words.of_targets, target=target, n=_distance(clause, tr))


def _shots(shots: list[Shot], tr: Translator) -> str:
    """Targets that differ only in where they lie."""
    shot = shots[0]
    spots = tr.join([f"**{spot_words(each.spot, tr)}**" for each in shots])
    values: dict[str, object] = {
        "spots": spots,
        "damage": _damage(shot.damage, tr),
        "side": shot.side,
    }
    if shot.shape is Shape.EXPLOSIVE and shot.side:
        return tr("target {spots}: **{damage}** there and **{side}** on each side", **values)
    if shot.shape not in FLYING:
        return tr("target {spots}: **{damage}**", **values)
    if shot.shape is Shape.PIERCING and shot.damage > 1:
        return tr("{shot}, **1 less** to each one after", shot=_flight(shot, values, tr))
    return _flight(shot, values, tr)


def _flight(shot: Shot, values: dict[str, object], tr: Translator) -> str:
    if shot.direction is Direction.BACK:
        return tr("from {spots}, towards the rear: **{damage}** to the first comrade", **values)
    return tr("from {spots}, towards the front: **{damage}** to the first comrade", **values)


def _capitalised(text: str) -> str:
    start = len(text) - len(text.lstrip("*"))
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]


def clause_words(clause: Act | Aim, kind: Kind, tr: Translator, player: str = "") -> str:
    """One clause as a sentence, in plain text. With a player's name, as said to their victim."""
    if isinstance(clause, Aim):
        text = _aim(clause, tr)
    elif player:  # The name goes in last, so that it stays as it was typed.
        text = _to_victim(clause, kind, _NAME, tr)
    else:
        text = _act(clause, kind, _who(clause, None, tr), tr)
    return _capitalised(text.replace("**", "")).replace(_NAME, player) + "."


def _step(effect: Effect, index: int, kind: Kind, tr: Translator) -> str:
    """The clause at this index, with its condition or with its other side."""
    previous = effect.clauses[index - 1] if index else None
    clauses = [
        c for each in effect.step_at(index) if not isinstance(c := effect.clauses[each], Shot)
    ]
    if index in effect.handed:
        player = tr("this card's player")
        one, *others = (
            _to_victim(c, kind, player, tr) if isinstance(c, Act) else _aim(c, tr) for c in clauses
        )
        return tr("{one}, or {other}", one=one, other=others[0]) if others else one
    texts, subjects = [], set()
    for clause in clauses:
        who = _who(clause, previous, tr) if isinstance(clause, Act) else ""
        text = _act(clause, kind, who, tr) if isinstance(clause, Act) else _aim(clause, tr)
        if kind is Kind.ASSAULT and clause.verb is not Verb.DAMAGE:
            text = tr("after the damage, {effect}", effect=text)
        texts.append(
            f"{text}, {condition_words(clause.condition, tr)}" if clause.condition else text
        )
        subjects.add(f"{who} " if text.startswith(f"{who} **") else "")
    if len(texts) == 1:
        return texts[0]
    shared = subjects.pop() if len(subjects) == 1 else ""
    one, other = (text.removeprefix(shared) for text in texts)
    return shared + tr("either {one}, or {other}", one=one, other=other)


def effect_words(effect: Effect, kind: Kind, tr: Translator) -> str:
    alike = groupby(effect.shots, lambda s: (s.shape, s.damage, s.side, s.direction))
    parts = [_shots(list(shots), tr) for _, shots in alike]
    for index, clause in enumerate(effect.clauses):
        if not isinstance(clause, Shot) and effect.step_at(index).start == index:
            text = _step(effect, index, kind, tr)
            parts.append(f"{parts.pop()}: {text}" if index in effect.handed else text)
    conditions = [tr(CONDITIONS[c]) for c in (limit_of(kind, effect), effect.trigger) if c]
    if conditions and parts:
        parts[0] = f"{', '.join(conditions)}: {parts[0]}"
    return " ".join(f"{_capitalised(part)}." for part in parts)
