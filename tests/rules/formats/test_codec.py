from dataclasses import is_dataclass
from typing import get_args

import pytest

from companion.rules import commands, events
from companion.rules.effects.vocabulary import Verb
from companion.rules.formats import codec


@pytest.mark.parametrize(
    ("module", "union"),
    [(commands, commands.Command), (events, events.Event)],
    ids=["commands", "events"],
)
def test_every_class_is_in_its_union(module, union):
    classes = filter(is_dataclass, vars(module).values())
    assert {each for each in classes if each.__module__.startswith(module.__name__)} == set(
        get_args(union)
    )


def test_players_are_instructed_only_to_draw_or_discard():
    data = {"type": "instructed", "seats": [1], "verb": "discard", "amount": 2}
    assert codec.load_event(data).verb is Verb.DISCARD
    assert codec.dump(codec.load_event(data)) == data
    with pytest.raises(codec.FormatError, match=r"draw \| discard"):
        codec.load_event({**data, "verb": "heal"})
