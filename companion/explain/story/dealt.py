"""What happens to dealt cards. Everyone may read it, so it counts cards and names none."""

from collections.abc import Iterator
from typing import assert_never

from companion.explain.manual import reasons
from companion.explain.story.beat import Beat, Namer
from companion.rules import events as ev
from companion.rules.table.setup import Player


def cancelled(seats: tuple[int, ...], namer: Namer) -> Iterator[Beat]:
    tr = namer.tr
    for seat in seats:
        if namer.table.dealt.face_down[seat] is None:
            text = tr("{name} lays no card in this round.", name=namer.name(seat))
        else:
            text = tr("{name}'s face-down card is discarded unrevealed.", name=namer.name(seat))
        yield Beat(text, focus=(seat,))


def _player_set(event: ev.PlayerSet, namer: Namer) -> str:
    tr, name = namer.tr, namer.name(event.seat)
    match event.player:
        case Player.PERSON:
            return tr("A person now plays for {name}.", name=name)
        case Player.EASY:
            return tr("An easy bot now plays for {name}.", name=name)
        case Player.HARD:
            return tr("A hard bot now plays for {name}.", name=name)
        case Player.EXPERT:
            return tr("An expert bot now plays for {name}.", name=name)
        case _:
            assert_never(event.player)


def beats(event: ev.DealtEvent, namer: Namer) -> Iterator[Beat]:
    tr, deal = namer.tr, namer.table.dealt
    match event:
        case ev.PacksDealt():
            yield Beat(tr("The draft begins: keep one card, and pass the rest to the left."))
        case ev.Kept(seat):
            if len(deal.packs[seat]) > 1:  # The last card is nobody's choice.
                yield Beat(tr("{name} keeps a card.", name=namer.name(seat)), focus=(seat,))
        case ev.PacksPassed():
            yield Beat(tr("The other cards go to the left."))
        case ev.HandsReady() if deal.round:
            yield Beat(tr("The hands are refilled."), (reasons.HANDS,), headline=True)
        case ev.HandsReady():
            yield Beat(tr("The draft is over."))
        case ev.Laid(seat):
            yield Beat(tr("{name} lays a card face down.", name=namer.name(seat)), focus=(seat,))
        case ev.Drew(seat, codes):
            name, count = namer.name(seat), len(codes)
            text = tr.n("{name} draws {n} card.", "{name} draws {n} cards.", count, name=name)
            yield Beat(text, focus=(seat,))
        case ev.Discarded(seat, codes):
            name, count = namer.name(seat), len(codes)
            text = tr.n("{name} discards {n} card.", "{name} discards {n} cards.", count, name=name)
            yield Beat(text, (reasons.HANDS,), focus=(seat,))
        case ev.DiscardsShuffled():
            yield Beat(tr("The action deck is reshuffled."), (reasons.EMPTY_DECK,))
        case ev.Owing():
            pass
        case ev.Passed(seat) | ev.Declined(seat):
            why = reasons.PASSING if isinstance(event, ev.Passed) else reasons.TRIGGERS
            if isinstance(event, ev.Passed) and not namer.table.announced:
                why = reasons.ROUND_START
            yield Beat(tr("{name} passes.", name=namer.name(seat)), (why,), focus=(seat,))
        case ev.PlayerSet(seat):
            yield Beat(_player_set(event, namer), focus=(seat,), headline=True)
        case _:
            assert_never(event)
