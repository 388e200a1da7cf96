"""What holds at every moment of a dealt game."""

import json
import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.bots.hint import hint
from companion.bots.moves import move
from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Kind
from companion.errors import RefusedError
from companion.explain.story.narrate import narrate
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.dealt.piles import assault_pile
from companion.rules.dealt.turns import due, waiting_for
from companion.rules.dealt.view import command_seen_by, events_seen_by, seen_by
from companion.rules.decide import resolve
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.formats import codec, invariants
from companion.rules.legal import legal
from companion.rules.table.setup import Options, Player
from tests.dealt import dealt_setup, random_dealt_game
from tests.playtest.decks import with_cards
from tests.words import WORDY

ODD = with_cards(
    Card(Kind.EVENT, "Audit", 2, "X1", "everyone discard 2; everyone draw 1; other move 1"),
    Card(Kind.EVENT, "Censor", 3, "X2", "anyone cancel; other discard 9"),
    Card(Kind.MANOEUVRE, "Binge", 3, "X3", "self draw 4; self damage 2"),
    Card(Kind.EQUIPMENT, "Spring", 3, "X4", "when pushed: pusher move 1", durability=3),
    without=ACTION_KINDS,
)
few = settings(max_examples=max(settings().max_examples // 10, 8))


def game(seed):
    dice = random.Random(seed)
    players, deck = dice.choice([2, 3, 4, 5, 10]), dice.choice([builtin_deck(), ODD, WORDY, WORDY])
    cast = dice.sample(range(10), players)
    options = Options(ghosts=seed % 2 == 1, short=seed % 4 > 1)
    setup = dealt_setup(
        players, dice.getrandbits(60), deck.rules, characters=cast, hp=[3] * 10, options=options
    )
    return list(random_dealt_game(setup, dice)), dice


def through_json(data):
    return json.loads(json.dumps(data))


@few
@given(st.integers(0, 10**6))
def test_every_card_is_always_in_exactly_one_place(seed):
    for before, _, outcome in game(seed)[0]:
        table, deal = outcome.table, outcome.table.deal
        found = Counter(sum(deal.hands + deal.packs, deal.pile + deal.discards))
        found.update(filter(None, [*deal.face_down, *(gear.code for gear in table.gear)]))
        assert found == {r.code: r.count for r in table.setup.rules if r.kind in ACTION_KINDS}
        assert sorted(assault_pile(table) + table.discards) == sorted(table.setup.assaults)
        assert bool(waiting_for(table)) + bool(due(table)) + bool(table.winners) == 1
        invariants.check(table)
        stored = [codec.load_event(through_json(codec.dump(event))) for event in outcome.events]
        assert ev.evolve(before, stored) == table
    assert codec.load_table(through_json(codec.dump_table(before)), before.setup) == before


def every_play(table, seat, dice):
    deal = table.deal
    codes = {*deal.hands[seat], *deal.packs[seat], *dice.sample(table.setup.actions, 2)}
    plays = [kind(seat, c) for kind in (cmd.Keep, cmd.Lay, cmd.Discard, cmd.Play) for c in codes]
    uses = [cmd.Use(seat, number) for number in (0, 999, *(gear.id for gear in table.gear))]
    haunts = [cmd.Haunt(seat, position) for position in (0, 1, len(table.line) + 1)]
    return [*plays, *uses, *haunts, cmd.Pass(seat), *map(cmd.Choose, range(-1, 12))]


@few
@given(st.integers(0, 10**6))
def test_what_is_legal_or_due_is_accepted_and_every_other_play_refused(seed):
    steps, dice = game(seed)
    for table, _, _ in dice.sample(steps, min(len(steps), 25)):
        seat = dice.choice([dice.choice(table.seating), *waiting_for(table)])
        allowed = [due(table), *(play for each in table.seating for play in legal(table, each))]
        assert all(legal(table, each) for each in waiting_for(table))
        others = [cmd.DealPacks(), cmd.Announce(), cmd.Next(), cmd.Impact(), cmd.Refill()]
        others += [cmd.Announce("A01"), cmd.Reveal(table.setup.actions[0]), cmd.Abandon()]
        for command in [*legal(table, seat), *every_play(table, seat, dice), *others]:
            if command in allowed:
                assert resolve(table, command).events
            else:
                with pytest.raises(RefusedError):
                    resolve(table, command)


def rearranged(table, seat, dice):
    """With every card that the seat cannot see dealt afresh, and another seed."""
    deal = table.deal
    others = [each for each in table.seating if each != seat]
    unseen = [*deal.pile, *deal.discards]
    for each in others:
        unseen += [*deal.hands[each], *deal.packs[each], *filter(None, [deal.face_down[each]])]
    dice.shuffle(unseen)

    def afresh(cards, owner=-1):
        return cards if owner == seat else tuple(unseen.pop() for _ in cards)

    deal = deal.but(
        pile=afresh(deal.pile),
        discards=afresh(deal.discards),
        hands=tuple(afresh(cards, owner) for owner, cards in enumerate(deal.hands)),
        packs=tuple(afresh(cards, owner) for owner, cards in enumerate(deal.packs)),
        face_down=tuple(c and afresh((c,), owner)[0] for owner, c in enumerate(deal.face_down)),
    )
    dealing = replace(table.setup.dealing, actions=deal.pile[:3])
    return table.but(deal=deal, setup=replace(table.setup, seed=dice.random(), dealing=dealing))


@few
@given(st.integers(0, 10**6))
def test_a_view_and_a_bots_move_are_the_same_however_the_unseen_cards_lie(seed):
    steps, dice = game(seed)
    for table, _, _ in dice.sample(steps, min(len(steps), 25)):
        assert seen_by(rearranged(table, None, dice), None) == seen_by(table, None)
        seat = dice.choice([dice.choice(table.seating), *waiting_for(table)])
        other, view = rearranged(table, seat, dice), seen_by(table, seat)
        assert seen_by(other, seat) == view
        assert hint(other, seat) == hint(view, seat)
        for same in (other, view):
            assert (waiting_for(same), due(same)) == (waiting_for(table), due(table))
            assert legal(same, seat) == legal(table, seat)
            for level in (Player.EASY, Player.HARD):
                chosen = move(same, seat, level)
                assert chosen == move(table, seat, level)
                assert chosen in legal(table, seat) or (
                    not chosen and seat not in waiting_for(same)
                )


@few
@given(st.integers(0, 10**6))
def test_a_watcher_is_told_the_same_story_and_no_card_that_was_not_shown(seed):
    tr = translator()
    for before, command, outcome in game(seed)[0]:
        events = events_seen_by(outcome.events, None)
        story = narrate(seen_by(before, None), events, None, tr)
        assert story == narrate(before, outcome.events, None, tr)
        assert story
        after = seen_by(outcome.table, None)
        if not isinstance(command, cmd.Haunt):  # The last pick shows the others, in no event.
            assert seen_by(ev.evolve(seen_by(before, None), events), None) == after
        told = [codec.dump(event) for event in events if isinstance(event, ev.DealtEvent)]
        if not isinstance(command, cmd.Play):
            told.append(codec.dump(command_seen_by(command, None)))
        assert not any(f'"{code}"' in json.dumps(told) for code in set(before.setup.actions))


@few
@given(st.integers(0, 10**6))
def test_seats_keep_and_lay_in_any_order(seed):
    steps, _ = game(seed)
    picking = [table for table, command, _ in steps if isinstance(command, cmd.Keep | cmd.Lay)]
    for table in picking[::5]:
        picks = [legal(table, seat)[0] for seat in waiting_for(table)[:3]]
        ends = set()
        for order in permutations(picks):
            after = table
            for pick in order:
                after = resolve(after, pick).table
            ends.add(after[1:])
        assert len(ends) == 1
