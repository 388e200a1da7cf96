"""Targets, armour and Impact in words."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.deck import wording
from companion.deck.effect_words import effect_words
from companion.explain.manual import reasons
from companion.explain.story import variants
from companion.explain.story.beat import Beat, Namer
from companion.locale import Translator
from companion.rules import events as ev
from companion.rules.effects.vocabulary import Act, Effect, Kind, Verb, Who
from companion.rules.play.impact import printed
from companion.rules.table.line import Direction, comrades, standing_at
from companion.rules.table.targets import Shape, Strike, Target
from companion.rules.variants.short import is_drill


def target_words(target: Target, tr: Translator) -> str:
    """`Explosive 3/1 on position 4`."""
    values = target._asdict()
    if target.shape is Shape.EXPLOSIVE:
        return tr("Explosive {damage}/{side} on position {position}", **values)
    if target.shape is Shape.SPECIAL:
        return tr("Special {damage} on position {position}", **values)
    if target.shape is Shape.PIERCING:
        if target.direction is Direction.BACK:
            return tr("Piercing {damage} from position {position}, towards the rear", **values)
        return tr("Piercing {damage} from position {position}, towards the front", **values)
    if target.direction is Direction.BACK:
        return tr("Linear {damage} from position {position}, towards the rear", **values)
    return tr("Linear {damage} from position {position}, towards the front", **values)


def written_words(namer: Namer) -> str:
    """What the referee wrote on the Assault, in whole sentences."""
    tr, written, ticked = namer.tr, namer.table.written, namer.table.ticked
    on_card = [a for a in printed(namer.table) if (a.who, a.verb) == (Who.TICKED, Verb.DAMAGE)]
    each = written.damage + sum(act.amount for act in on_card)
    damage, sentences = namer.damage(each), []
    if len(ticked) == len(comrades(namer.table.line)) > 1:
        sentences.append(tr("It hits everyone: {damage} each.", damage=damage))
    elif ticked:
        values = {"names": namer.names(ticked), "damage": damage}
        sentences.append(
            tr.n(
                "It hits {names}: {damage}.",
                "It hits {names}: {damage} each.",
                len(ticked),
                **values,
            )
        )
    elif each and not written.victims:
        sentences.append(tr("Tick whom it hits: {damage} each.", damage=damage))
    if written.further:
        sentences.append(acts_words(written.further, tr))
    return " ".join(sentences)


def acts_words(acts: Sequence[Act], tr: Translator) -> str:
    """What an Assault does besides laying targets, as a card would say it."""
    return effect_words(Effect(tuple(acts)), Kind.ASSAULT, tr).replace("**", "")


def _named_words(namer: Namer) -> str:
    """What a learnt card does besides its targets. `written_words` says whom the ticks hit."""
    acts = [a for a in printed(namer.table) if (a.who, a.verb) != (Who.TICKED, Verb.DAMAGE)]
    return acts_words(acts, namer.tr)


def assault_words(namer: Namer) -> str:
    """All that the round's Assault does: its card's text or its targets, and what was written."""
    table, tr = namer.table, namer.tr
    written = written_words(namer)
    learnt = table.find_learnt(table.assault)
    if table.assault and namer.deck and not learnt:
        text = wording.rules_text(namer.deck.by_code[table.assault], tr, namer.deck.style.markup)
        return f"{text} {written}".strip()
    targets = [target_words(target, tr) for target in table.targets]
    rest = " ".join(filter(None, [_named_words(namer), written, learnt and learnt.note]))
    return ". ".join(filter(None, [*targets, rest]))


def announced(title: str, targets: Sequence[Target], namer: Namer) -> Iterator[Beat]:
    yield Beat(namer.tr("Assault: {card}.", card=title), headline=True)
    for target in targets:
        text = f"{target_words(target, namer.tr)}."
        yield Beat(text, (reasons.SYMBOLS,), namer.table.line, targets=(target,))


def assault_written(event: ev.AssaultWritten, namer: Namer) -> Beat:
    words = written_words(namer._replace(table=event.apply(namer.table)))
    if not words and namer.table.find_learnt(namer.table.assault):
        words = assault_words(namer._replace(table=event.apply(namer.table)))
    if not words:
        return Beat(namer.tr("Nothing more is written on the Assault."), headline=True)
    text = namer.tr("The Assault: {effects}", effects=words)
    return Beat(text, (reasons.SPECIAL,), focus=event.written.victims, headline=True)


def _why(strike: Strike, namer: Namer) -> tuple[reasons.Reason, ...]:
    target, line = strike.target, namer.table.line
    why = [reasons.SPECIAL]
    if target and target.shape is Shape.LINEAR:
        why = [reasons.LINEAR, reasons.SHOT_START]
    elif target and target.shape is Shape.PIERCING:
        why = [reasons.PIERCING, reasons.SHOT_START]
    elif target and target.shape is Shape.EXPLOSIVE:
        why = [reasons.EXPLOSIVE]
        if target.position <= len(line) and standing_at(line, target.position) is None:
            why.append(reasons.BLASTS)
        if target.position == len(line) and target.side:
            why.append(reasons.KOMMISSAR)
    if target and target.position > len(line):
        why += [reasons.TARGETS_STAY, reasons.KOMMISSAR]
    named = {clause.who for clause in printed(namer.table) if clause.verb is Verb.DAMAGE}
    if (
        not target
        and named & {Who.STRONGEST, Who.WEAKEST}
        and len(strike.hits) + len(strike.spared) > 1
    ):
        why.append(reasons.TIES)
    if strike.spared:
        why.append(reasons.VALID)
    return tuple(why)


def _strike(strike: Strike, namer: Namer) -> Beat:
    tr = namer.tr
    what = target_words(strike.target, tr) if strike.target else namer.assault() or tr("Assault")
    hits = [tr("{name} for {n}", name=namer.name(seat), n=damage) for seat, damage in strike.hits]
    if hits:
        text = tr("{assault}: it hits {hits}.", assault=what, hits=tr.join(hits))
    else:
        text = tr("{assault}: it hits nobody.", assault=what)
    if strike.spared:
        spared = namer.names(strike.spared)
        text += " " + tr.n(
            "{names} cannot be hit.", "{names} cannot be hit.", len(strike.spared), names=spared
        )
    targets = (strike.target,) if strike.target else ()
    return Beat(text, _why(strike, namer), namer.table.line, targets=targets, hits=strike.hits)


def struck(event: ev.Struck, namer: Namer) -> Iterator[Beat]:
    tr = namer.tr
    taken = [
        tr("{name} takes {n}", name=namer.name(seat), n=damage)
        for seat, damage in event.damage
        if damage
    ]
    text = tr("Impact: {hits}.", hits=tr.join(taken)) if taken else tr("Impact: nobody is hurt.")
    yield Beat(text, headline=True)
    for strike in event.strikes:
        yield _strike(strike, namer)
    for seat, total in event.damage:
        parts = [hit.damage for strike in event.strikes for hit in strike.hits if hit.seat == seat]
        values = {"name": namer.name(seat), "raw": sum(parts), "total": total}
        if len(parts) > 1:
            text = tr("The hits on {name} add up to {raw}.", **values)
            yield Beat(text, (reasons.BLASTS,), focus=(seat,))
        due = max(sum(parts) - namer.table.armour[seat], 0) if is_drill(namer.table) else total
        values["total"] = due
        if due != sum(parts):
            text = tr("Cards change the damage to {name} from {raw} to {total}.", **values)
            yield Beat(text, (reasons.ARMOUR,), focus=(seat,))
        if due > total:
            yield variants.last_hp_kept(seat, namer)


def target_set(event: ev.TargetSet, namer: Namer) -> Beat:
    tr = namer.tr
    if event.target is None:
        position = namer.table.targets[event.index].position
        return Beat(tr("The target on position {n} is removed.", n=position), headline=True)
    target = target_words(event.target, tr)
    why = [reasons.TARGETS_STAY]
    if event.index < len(namer.table.targets):
        old, new = namer.table.targets[event.index], event.target
        if (
            old.shape is new.shape is Shape.EXPLOSIVE
            and old.damage != new.damage
            and old.side != new.side
        ):
            why = [reasons.STRONGER_BLASTS]
        text = tr("The target is now: {target}.", target=target)
    else:
        text = tr("Target laid: {target}.", target=target)
    return Beat(text, tuple(why), namer.table.line, targets=(event.target,), headline=True)


def _armour_words(name: str, armour: int, tr: Translator) -> str:
    if armour > 0:
        return tr("{name} will take {n} less damage at Impact.", name=name, n=armour)
    if armour < 0:
        return tr("{name} will take {n} more damage if hit at Impact.", name=name, n=-armour)
    return tr("{name} will take the usual damage at Impact.", name=name)


def guarded(event: ev.Guarded, namer: Namer) -> Iterator[Beat]:
    """What this change does by itself, and then the comrade's total if that is different."""
    tr, table, name = namer.tr, namer.table, namer.name(event.seat)
    gained = event.armour - table.armour[event.seat]
    switched = event.unhittable != (event.seat in table.unhittable)
    told = partial(Beat, focus=(event.seat,), headline=True)
    if event.unhittable and (switched or not gained):
        yield told(tr("{name} cannot be hit this round.", name=name), (reasons.VALID,))
    elif switched:
        yield told(tr("{name} can be hit again.", name=name), (reasons.VALID,))
    if gained or not (switched or event.unhittable):
        yield told(_armour_words(name, gained or event.armour, tr), (reasons.ARMOUR,))
    if gained and gained != event.armour:
        total = _armour_words(name, event.armour, tr)
        yield Beat(tr("In all: {total}", total=total), (reasons.ARMOUR,))
