"""The two guided lessons, played as a screen would play them."""

import re

import pytest

from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.legal import legal
from companion.service.learn import first_game, lessons, referee_round
from companion.service.learn.first_game import IGOR, YOU
from companion.service.play import board, tables
from companion.service.request import REFEREE, NotFoundError, Request
from companion.service.setup.sample import create_sample
from companion.store.tables import open_store
from tests.service.sitting import Sitting


class Learner(Sitting):
    def __init__(self, start=lessons.start_game):
        super().__init__(start(REFEREE, Request(now=1000.0))["id"])
        self.run()

    def run(self, seconds=600):
        return super().run(seconds) if self.table.deal else self

    @property
    def coach(self):
        return self.call(board.table)["view"].get("coach")

    def answer(self, **wish):
        self.call(lessons.answer, data={"seen": self.saved.revision, **wish})
        return self.run()

    def obey(self):
        coach = self.coach
        return self.answer() if coach["waits"] else self.do(None, coach["wanted"])

    def finish_lesson(self):
        while self.coach["state"] == "lesson":
            self.obey()
        return self

    def play_on(self):
        if self.coach and self.coach["waits"]:
            return self.answer()
        choices = legal(self.table, YOU)
        return self.do(None, choices[-1] if cmd.Pass(YOU) in choices else choices[0])


def test_the_first_game_has_all_that_it_promises():
    steps = open_store().path(Learner().finish_lesson().saved)
    happened = [(step, event) for step in steps for event in step.events]
    mine = [(s, e) for s, e in happened if isinstance(e, ev.Moved) and e.seat == YOU]
    assert [moved.steps[0].kind.value for _, moved in mine] == ["step", "swap", "push"]
    hurt = [dict(e.damage) for _, e in happened if isinstance(e, ev.Struck)]
    dodging, shoving = mine[0][0], mine[2][0]
    assert dodging.before.line[dodging.before.targets[0].position - 1] == YOU
    assert hurt[0] == {IGOR: 2}
    assert hurt[1][YOU] == 1
    assert not hurt[2].get(YOU)
    centre = shoving.before.targets[0].position - 1
    assert (shoving.before.line[centre], shoving.after.line[centre]) == (None, IGOR)
    assert {cmd.Use, cmd.Play} <= {type(step.command) for step in steps}
    assert [e.seats for _, e in happened if isinstance(e, ev.Died)] == [(IGOR,)]
    assert len(steps[-1].after.line) == len(steps[0].before.line) - 1


def test_the_game_is_then_finished_and_its_rematch_is_no_lesson():
    me = Learner().finish_lesson()
    assert me.coach["text"] == first_game.LAST_WORDS
    assert me.play_on().coach is None
    while not me.table.winners:
        me.play_on()
    assert me.coach["text"] == first_game.OVER
    assert open_store().list()[0].bots
    assert "coach" not in Sitting(me.call(tables.rematch)["id"]).call(board.table)["view"]


def test_words_wait_to_be_read_and_a_second_tap_skips_none():
    me = Learner().obey().obey()
    coach, seen = me.coach, me.saved.revision
    me.pace(skip=True)
    assert me.coach == coach
    following = me.answer().coach
    assert me.answer(seen=seen).coach == following != coach


def test_undo_takes_the_lesson_back_too():
    me = Learner().obey()
    asked = me.coach
    assert me.obey().obey().do(None, {"type": "undo"}).coach == asked


def test_every_wrong_move_is_explained_and_can_be_tried_again_or_played_on():
    me, tried = Learner(), 0
    while (asked := me.coach)["state"] == "lesson":
        right = first_game.CUES[round(asked["progress"] * len(first_game.CUES))].command
        for wrong in legal(me.table, YOU):
            if wrong == right:
                continue
            me.do(None, wrong)
            while me.coach["state"] == "astray":
                me.play_on()
            assert me.coach["state"] == "wrong"
            assert "Sasha" in me.coach["told"] or isinstance(wrong, cmd.Pass)
            assert me.coach["told"]
            assert me.play_on().play_on().coach["state"] == "astray"
            assert me.answer(again=True).coach == asked
            tried += 1
        me.obey()
    assert tried >= 20


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_coach_says_two_sentences_at_most(language):
    texts = [cue.text for cue in (*first_game.CUES, *referee_round.CUES)]
    for text in (*texts, first_game.LAST_WORDS, first_game.OVER, referee_round.LAST_WORDS):
        assert len(re.findall(r"[.!?](?: |$)", translator(language)(text, card="X"))) <= 2


def test_the_referees_round_is_on_the_sample_table():
    me, plain = Learner(lessons.start_round), Sitting(create_sample())
    assert "coach" not in plain.call(board.table)["view"]
    assert (me.table.line, me.table.hp) == (plain.table.line, plain.table.hp)
    asked = me.coach
    assert "Gio" in me.do(None, cmd.Reveal("M03")).coach["told"]
    assert me.answer(again=True).coach == asked
    me.do(None, cmd.Enter(cmd.MoveTo(referee_round.GIO, 2), cmd.Entry.REVEAL))  # It does the same.
    assert me.finish_lesson().coach["state"] == "done"
    assert not me.table.hp[referee_round.MARTA]
    assert all(table.sample for table in open_store().list())
    with pytest.raises(NotFoundError):
        plain.call(lessons.answer, data={"seen": 0})


def test_whatever_the_referee_enters_the_coach_has_words_for_it():
    me = Learner(lessons.start_round)
    others = (cmd.Next(), cmd.Impact(), cmd.Reveal("M07"), cmd.Play(0, "E02"), cmd.Kill((1,)))
    while (asked := me.coach)["state"] == "lesson":
        for command in others:
            if me.send(None, command)["status"] == "saved":
                assert me.coach["text"]
                assert me.do(None, {"type": "undo"}).coach == asked
        me.obey()
