"""The rules in brief, for the player aids, the sheet that teaches, and the referee's page.

Text here marks bold with `**`.
"""

from typing import NamedTuple

from companion.locale import Translator
from companion.rules.table.line import StrideKind


class Reminder(NamedTuple):
    key: str
    title: str
    rulebook: tuple[str, ...]
    readings: tuple[str, ...]


def round_in_brief(tr: Translator) -> tuple[str, ...]:
    """The six steps of a round."""
    return (
        tr("**Assault.** The Initiative holder turns one up and lays its targets."),
        tr("**Choose.** Everyone lays one action card face down."),
        tr("**Reveal.** Play the cards in turn, clockwise from the Initiative holder."),
        tr("**Impact.** Whoever is hit loses HP, and dies at 0."),
        tr("**Refill.** Draw until you hold five cards."),
        tr("**Pass.** The Initiative goes to the next player clockwise."),
    )


def move_in_brief(kind: StrideKind, tr: Translator) -> str:
    """When one position of a move is of this kind, and what happens then."""
    return {
        StrideKind.STEP: tr("**Step.** If the next position is empty, you move into it."),
        StrideKind.PUSH: tr(
            "**Push.** If others are in your way, with the empty position beyond, you all move "
            "one position."
        ),
        StrideKind.SWAP: tr(
            "**Swap.** If somebody is in your way, with no empty position beyond, you two change "
            "places."
        ),
        StrideKind.BLOCKED: tr(
            "**Blocked.** You cannot go forward from position 1, or back into the Kommissar. "
            "The move ends."
        ),
    }[kind]


def reminders(tr: Translator) -> list[Reminder]:
    """The referee's page, with what the rulebook says apart from our readings."""
    kinds = (StrideKind.STEP, StrideKind.PUSH, StrideKind.SWAP)
    assaults = (
        tr("**Linear.** It follows the arrow and hits the first comrade."),
        tr("**Explosive.** The higher damage hits the target's position, and the lower each side."),
        tr("**Special.** Do what the card says."),
    )
    death = (
        tr("A comrade with 0 HP leaves the line."),
        tr("The Kommissar then moves forward 1, and pushes anyone in his way."),
        tr("The last one alive wins."),
    )
    on_round = (tr("“Clockwise” follows the chairs round the table, and skips dead players."),)
    on_movement = (
        tr("Nobody goes forward from position 1, or back into the Kommissar."),
        tr("Unless a move is blocked, it goes its whole distance."),
    )
    on_assaults = (
        tr("Targets stay on their positions when comrades move."),
        tr("A shot hits a comrade who stands on its target."),
        tr("Add up the damage from all targets, and then apply any “more” or “less damage”."),
        tr("The Kommissar is never hurt."),
    )
    on_death = (
        tr("Deal all the damage first. Then the Kommissar moves once for each death."),
        tr("If the last comrades die together, it is a draw."),
        tr("Nobody heals above their starting HP."),
    )
    moves = tuple(move_in_brief(kind, tr) for kind in kinds)
    return [
        Reminder("round", tr("A round"), round_in_brief(tr), on_round),
        Reminder("movement", tr("Movement"), moves, on_movement),
        Reminder("assaults", tr("Assaults"), assaults, on_assaults),
        Reminder("death", tr("Death"), death, on_death),
    ]
