import pytest

from companion.rules import commands as cmd
from companion.rules.table.line import Direction
from tests.browser.tablet import new_table
from tests.games import blast

STEPS = [
    blast(4, 4, 0),
    cmd.Move(0, Direction.BACK, 1),
    cmd.Impact(),
    cmd.ChangeHp(1, -2),
    blast(2),
]


@pytest.fixture
def game():
    """In its second round, with names that look like markup."""
    return new_table(3, commands=STEPS, names=["Ada", "<i>Lev</i>", "*Gio*"])
