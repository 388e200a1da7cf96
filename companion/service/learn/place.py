"""How far a table is through its lesson. Only its history says, so a reload or an undo is safe."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.bots.moves import next_step
from companion.rules import commands as cmd
from companion.rules.dealt.turns import Due, turn
from companion.rules.decide import resolve
from companion.rules.legal import Decision, legal
from companion.rules.table.state import Table
from companion.service.learn import first_game, referee_round
from companion.service.learn.cues import Cue
from companion.service.learn.first_game import YOU
from companion.service.setup import sample
from companion.store.model import Saved, Step
from companion.store.tables import open_store


class LessonProgress(NamedTuple):
    cues: Sequence[Cue]
    done: int
    """How many of them have happened."""
    since: Sequence[Step] = ()
    """The steps from the first that the lesson did not ask for, or after its end."""

    @property
    def finished(self) -> bool:
        return self.done == len(self.cues)

    @property
    def cue(self) -> Cue:
        return self.cues[self.done]

    @property
    def slip(self) -> Sequence[Step]:
        """The wrong move, and the steps until it has done what it does. Empty until then."""
        first = self.since[0].command
        for count, step in enumerate(self.since, 1):
            if _has_shown(first, step):
                return self.since[:count]
        return ()


def _has_shown(wrong: cmd.Command, step: Step) -> bool:
    table = step.after
    if table.deal is None:
        return not table.tasks
    if table.winners or not table.hp[YOU]:
        return True
    if isinstance(wrong, cmd.Pass):
        return isinstance(step.command, cmd.Impact)
    return not (table.tasks or (isinstance(wrong, cmd.Lay) and YOU in table.to_reveal))


def is_learners(command: cmd.Command) -> bool:
    return isinstance(command, cmd.Lay | cmd.Play | cmd.Use) and command.seat == YOU


def _is_filler(command: cmd.Command | None, cue: Cue) -> bool:
    """The script leaves out the refill and the passes."""
    if isinstance(command, cmd.Pass):
        return not (command.seat == YOU and is_learners(cue.command))
    return isinstance(command, cmd.Refill)


def _gist(table: Table) -> object:
    return table.line, table.hp, table.armour, table.to_reveal, table.phase, table.tasks


def _fits(step: Step, cue: Cue) -> bool:
    """With paper cards there are several ways to enter the same thing."""
    if step.before.deal:
        return step.command == cue.command
    return _gist(step.after) == _gist(resolve(step.before, cue.command).table)


def _walk(cues: Sequence[Cue], steps: Sequence[Step]) -> LessonProgress:
    done = 0
    for index, step in enumerate(steps):
        if done < len(cues) and _fits(step, cues[done]):
            done += 1
        elif done == len(cues) or not _is_filler(step.command, cues[done]):
            return LessonProgress(cues, done, steps[index:])
    return LessonProgress(cues, done)


def place_of(saved: Saved) -> LessonProgress | None:
    """None if the table is no lesson."""
    setup = saved.table.setup
    if setup.seed == first_game.SEED and setup.dealing == first_game.setup().dealing:
        return _walk(first_game.CUES, open_store().path(saved))
    if setup.seed == referee_round.SEED and not (setup.dealing or saved.fork_of):
        path, before = open_store().path(saved), sample.commands()
        if tuple(step.command for step in path[: len(before)]) == before:
            return _walk(referee_round.CUES, path[len(before) :])
    return None


def _on_script(place: LessonProgress, table: Table) -> cmd.Command | None:
    _, seats, due = turn(table)
    for filler in (due, *map(cmd.Pass, seats)):
        if _is_filler(filler, place.cue) and (filler is due or filler in legal(table, seats[0])):
            return filler
    return None if is_learners(place.cue.command) else place.cue.command


def scripted(place: LessonProgress, table: Table) -> Decision | Due | None:
    """The first game's next automatic command. After a wrong move, bots keep to their cards."""
    command: object = None
    if place.finished:
        return next_step(table)
    if not place.since:
        command = _on_script(place, table)
    elif not place.slip:
        coming = (cue.command for cue in place.cues[place.done + 1 : place.done + 4])
        lays = (lay for lay in coming if isinstance(lay, cmd.Lay) and lay.seat != YOU)
        command = next((lay for lay in lays if lay in legal(table, lay.seat)), None)
    if isinstance(command, Decision | Due):
        return command
    return next_step(table) if place.since else None


def is_reading(place: LessonProgress, table: Table) -> bool:
    """Whether the coach has something to say before the first game goes on."""
    if place.finished:
        return False
    if place.since:
        return len(place.slip) == len(place.since)
    return bool(place.cue.text) and _on_script(place, table) == place.cue.command
