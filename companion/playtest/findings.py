"""What is wrong with a deck, and what to change.

A figure counts only if it is both far out and sure. Its interval is a wide one, since a playtest
puts hundreds of figures to the test.
"""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from companion.deck import wording
from companion.deck.model import Card, Character, Kind
from companion.locale import Translator
from companion.playtest import remedies, yardstick
from companion.playtest.figures import SURE, least_mean, percent, share
from companion.playtest.results import Results, card_name
from companion.rules.effects.choices import asks
from companion.rules.effects.triggers import limit_of
from companion.rules.effects.vocabulary import ACTION_KINDS, PLAYED_KINDS, Act, Trigger, Verb
from companion.rules.table.deal import HAND, MAX_ACTIONS, MAX_ROUNDS

LONG_GAME = 30
_SHORT, _LONG = 2 / 3, 1.5
"""Times the built-in deck's median length."""
_DEADLY = 2
"""Times the damage of the built-in deck's deadliest card."""
_SWING, _ASSAULT_SWING = 0.2, 0.15
"""In the chance to win, from one card. Our best action cards give about 0.11."""
_SURE_SWING = 0.6
"""As much of that must be beyond doubt."""
_UNFAIR, _SURELY_UNFAIR = 0.4, 0.1
"""More or less than an even share of the wins, as fractions of it."""
_DRAWS, _TIRED, _LOOPS = 0.15, 0.1, 0.01
"""Shares of the games."""


class BalanceFault(StrEnum):
    STRONG = auto()
    DEADLY = auto()
    WEAK = auto()
    WORTHLESS = auto()
    OWNERLESS = auto()
    LOOP = auto()
    CHOICES = auto()
    DRAWS = auto()
    SHORT = auto()
    LONG = auto()
    ENDLESS = auto()
    MISSING = auto()


class Finding(NamedTuple):
    fault: BalanceFault
    card: Card | None
    """None if it concerns the whole deck."""
    complaint: str
    remedy: str = ""

    @property
    def text(self) -> str:
        return f"{self.complaint} {self.remedy}".strip()


def _surely_over(fraction: float, games: int, results: Results) -> bool:
    return share(games, results.tally.games, SURE).low > fraction


def _foremost(counts: Counter[str], results: Results) -> Card:
    return results.cards.deck.by_code[max(sorted(counts), key=counts.__getitem__)]


def _endless(results: Results, tr: Translator) -> Iterator[Finding]:
    tally = results.tally
    overworked = tally.troubles["overworked"]
    if endless := tally.endings["endless"] - overworked:
        text = tr(
            "{count} of {games} games did not end within {rounds} rounds. The deck needs "
            "more damage, or less healing and armour.",
            count=endless,
            games=tally.games,
            rounds=MAX_ROUNDS,
        )
        yield Finding(BalanceFault.ENDLESS, None, text)
    if overworked:
        text = tr(
            "{count} of {games} games were given up, because too much happened in them. "
            "{card} was played most: let it do less, or add damage to the deck.",
            count=overworked,
            games=tally.games,
            card=card_name(_foremost(tally.effects, results), tr),
        )
        yield Finding(BalanceFault.ENDLESS, None, text)


def _length(results: Results, tr: Translator) -> Iterator[Finding]:
    tally, usual = results.tally, results.usual_rounds
    lengths = tally.rounds.items()
    short = sum(games for rounds, games in lengths if rounds < _SHORT * usual)
    long = sum(games for rounds, games in lengths if rounds > _LONG * usual)
    dragging = sum(games for rounds, games in lengths if rounds > LONG_GAME)
    ended = not tally.endings["endless"]
    figures = {"median": results.median.value, "usual": usual}
    hasten = tr("Give the Assaults more damage, or cut down on healing and armour.")
    if _surely_over(0.5, max(short - tally.troubles["overworked"], 0), results):
        text = tr(
            "Games are too short: the median of rounds is {median}, against {usual} with the "
            "built-in deck.",
            **figures,
        )
        remedy = tr(
            "{card} deals the most damage in all: lower it, or put fewer copies in the deck.",
            card=card_name(_foremost(tally.harm, results), tr),
        )
        yield Finding(BalanceFault.SHORT, None, text, remedy)
    elif _surely_over(0.5, long, results) and results.median.value < MAX_ROUNDS:
        text = tr(
            "Games are too long: the median of rounds is {median}, against {usual} with the "
            "built-in deck.",
            **figures,
        )
        yield Finding(BalanceFault.LONG, None, text, hasten)
    elif ended and _surely_over(0.01, dragging, results):
        text = tr("Over 1% of games last more than {rounds} rounds.", rounds=LONG_GAME)
        yield Finding(BalanceFault.LONG, None, text, hasten)


def _draws(results: Results, tr: Translator) -> Iterator[Finding]:
    tally = results.tally
    # One draw proves nothing, however few the games.
    if tally.endings["draw"] > 2 and _surely_over(_DRAWS, tally.endings["draw"], results):
        text = tr(
            "{share} of games end in a draw, because the last comrades die together.",
            share=percent(results.ending("draw").value, tr, digits=0),
        )
        remedy = tr(
            "{card} does that most often: lower its damage, or let it spare somebody.",
            card=card_name(_foremost(tally.drew_game, results), tr),
        )
        yield Finding(BalanceFault.DRAWS, None, text, remedy)


def _missing(results: Results, tr: Translator) -> Iterator[Finding]:
    cards, texts = results.cards, []
    if Kind.ASSAULT in cards.stand_ins:
        texts.append(tr("No Assault has an effect, so the built-in ones stood in."))
    if Kind.EVENT in cards.stand_ins:
        texts.append(tr("No action card has an effect, so the built-in ones stood in."))
    played = (card for card in cards.deck.of_kind(*PLAYED_KINDS) if card.parsed.clauses)
    if cards.left_out and not cards.stand_ins and not any(map(results.is_own, played)):
        texts.append(
            tr(
                "None of your cards was played, because none has an effect: these games say "
                "nothing about them. Give them effects on the Decks page, or in an effect column."
            )
        )
    if sum(card.count for card in cards.deck.of_kind(*ACTION_KINDS)) < HAND * results.trial.players:
        texts.append(tr("There are too few action cards to give everyone five."))
    return (Finding(BalanceFault.MISSING, None, text) for text in texts)


def _deadly(results: Results, tr: Translator) -> Iterator[Finding]:
    tally, usual = results.tally, yardstick.damage(results.trial.players)
    for code, total in tally.harm.most_common():
        times = tally.effects[code]
        if least_mean(total, tally.harm_squared[code], times) > _DEADLY * usual:
            card, dealt = results.cards.deck.by_code[code], total / times
            text = tr(
                "{card} is too deadly: it deals about {dealt} damage each time, and the deadliest "
                "built-in card about {usual}.",
                card=card_name(card, tr),
                dealt=round(dealt),
                usual=usual,
            )
            yield Finding(BalanceFault.DEADLY, card, text, remedies.soften(card, usual / dealt, tr))


def _strong(results: Results, tr: Translator) -> Iterator[Finding]:
    for pile, limit in ((ACTION_KINDS, _SWING), ((Kind.ASSAULT,), _ASSAULT_SWING)):
        for card, effect in results.card_figures(*pile, z=SURE):
            if abs(effect.value) < limit or max(effect.low, -effect.high) < _SURE_SWING * limit:
                continue
            values = {"card": card_name(card, tr), "points": round(100 * abs(effect.value))}
            if card.kind is Kind.ASSAULT:
                text = tr(
                    "{card} is too strong: it shifts the Initiative holder's chance to win by "
                    "{points} percentage points.",
                    **values,
                )
            elif effect.value > 0:
                text = tr(
                    "{card} is too strong: drawing it adds {points} percentage points to the "
                    "chance to win.",
                    **values,
                )
            else:
                continue
            yield Finding(BalanceFault.STRONG, card, text, remedies.weaken(card, tr))


def _unfair(character: Character, fault: BalanceFault, wins: str, tr: Translator) -> Finding:
    ability = character.ability
    if not (ability and ability.parsed.clauses):
        remedy = tr("Give this character an ability that has an effect.")
        if fault is BalanceFault.STRONG:
            remedy = tr("The other characters' abilities do them harm: lower their costs.")
        return Finding(fault, character.line, wins, remedy)
    name = card_name(ability, tr)
    if fault is BalanceFault.STRONG:
        text, remedy = tr("{card} is too strong.", card=name), remedies.weaken(ability, tr)
    else:
        text, remedy = tr("{card} is too weak.", card=name), remedies.strengthen(ability, tr)
    return Finding(fault, ability, f"{text} {wins}", remedy)


def _characters(results: Results, tr: Translator) -> Iterator[Finding]:
    rates, even = results.win_rates("character", SURE), results.even_share
    strong = [
        index
        for index, rate in rates.items()
        if rate.value > (1 + _UNFAIR) * even and rate.low > (1 + _SURELY_UNFAIR) * even
    ]
    # Beside a character that wins too much all the others lose, through no fault of their own.
    rest = [rate for i, rate in rates.items() if i not in strong]
    usual = sum(r.value * r.cases for r in rest) / max(sum(r.cases for r in rest), 1)
    weak = [
        index
        for index, rate in rates.items()
        if rate.value < (1 - _UNFAIR) * usual and rate.high < (1 - _SURELY_UNFAIR) * usual
    ]
    for index in strong + weak if results.tally.endings["win"] else ():
        character = results.cards.deck.characters[index]
        wins = tr(
            "{character} is unfair, winning {rate} of games where an even share is {even}.",
            character=wording.title(character.line, tr),
            rate=percent(rates[index].value, tr, digits=0),
            even=percent(even, tr, digits=0),
        )
        yield _unfair(
            character, BalanceFault.STRONG if index in strong else BalanceFault.WEAK, wins, tr
        )


def _unplayed(results: Results, tr: Translator) -> Iterator[Finding]:
    deck = results.cards.deck
    owned = {each.ability.code for each in deck.characters if each.ability}
    for card in deck.of_kind(Kind.ABILITY):
        if card.code not in owned:
            text = tr(
                "{card} belongs to no character, so it is never played.", card=card_name(card, tr)
            )
            remedy = tr("Give it to a character on the Decks page, or add a character for it.")
            yield Finding(BalanceFault.OWNERLESS, card, text, remedy)
    for card in results.never_worth_playing:
        text = tr("{card} is never worth playing.", card=card_name(card, tr))
        yield Finding(BalanceFault.WORTHLESS, card, text, remedies.strengthen(card, tr))


def _can_repeat(card: Card) -> bool:
    """Otherwise the round was only a crowded one."""
    effect = card.parsed
    if card.kind is Kind.EVENT:
        return any(isinstance(each, Act) and each.verb is Verb.DRAW for each in effect.clauses)
    unlimited = limit_of(card.kind, effect) is None and effect.trigger is not Trigger.HIT
    return unlimited and card.kind in (Kind.ABILITY, Kind.EQUIPMENT)


def _laborious(results: Results, tr: Translator) -> Iterator[Finding]:
    tally, by_code = results.tally, results.cards.deck.by_code
    for code in sorted(tally.looped):
        if tally.looped[code] >= _LOOPS * tally.games and _can_repeat(by_code[code]):
            text = tr(
                "{card} can be played over and over, until the playtest ends the round after "
                "{most} cards.",
                card=card_name(by_code[code], tr),
                most=MAX_ACTIONS,
            )
            yield Finding(
                BalanceFault.LOOP, by_code[code], text, remedies.unloop(by_code[code], tr)
            )
    if tally.troubles["tired"] >= _TIRED * tally.games:
        choices = Counter(
            {
                code: times * sum(len(asks(each)) for each in by_code[code].parsed.clauses) ** 2
                for code, times in tally.effects.items()
            }
        )
        card = _foremost(choices, results)
        text = tr(
            "In {share} of games the bots had too many choices to weigh, and ended by guessing. "
            "{card} asks for the most: give it fewer.",
            share=percent(tally.troubles["tired"] / tally.games, tr, digits=0),
            card=card_name(card, tr),
        )
        yield Finding(BalanceFault.CHOICES, card, text)


def findings(results: Results, tr: Translator) -> list[Finding]:
    """Those on the maker's cards come first. A card comes once, with one remedy."""
    whole = [each for check in (_endless, _draws, _length, _missing) for each in check(results, tr)]
    cut_short = any(each.fault is BalanceFault.SHORT for each in whole)
    by_card: dict[str, Finding] = {}
    for check in (_deadly, _characters, _strong, _laborious, _unplayed):
        for each in check(results, tr):
            assert each.card
            code = each.card.code
            if cut_short and each.fault is BalanceFault.WORTHLESS and not results.is_own(each.card):
                continue  # Its moment never came, which is another card's fault.
            first = by_card.setdefault(code, each)
            if first is not each:
                remedy = each.remedy if each.fault is BalanceFault.WORTHLESS else first.remedy
                complaint = f"{first.complaint} {each.complaint}"
                by_card[code] = first._replace(complaint=complaint, remedy=remedy)
    found = [*whole, *by_card.values()]
    return sorted(found, key=lambda each: not (each.card and results.is_own(each.card)))
