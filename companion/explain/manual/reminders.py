"""The rules at their shortest, for the pocket cards and the referee's page."""

from typing import NamedTuple

from companion.locale import Translator


class Reminder(NamedTuple):
    key: str
    title: str
    rulebook: tuple[str, ...]
    readings: tuple[str, ...]


def reminders(tr: Translator) -> list[Reminder]:
    a_round = (
        tr("1. Assault: draw it, lay the targets."),
        tr("2. Choose: one card face down each."),
        tr("3. Reveal: clockwise from the Initiative."),
        tr("4. Impact: damage, then deaths."),
        tr("5. Refill: back up to five cards."),
        tr("6. Pass: the Initiative goes clockwise."),
        tr("Events and equipment: at any moment."),
    )
    movement = (
        tr("One position at a time. Forward is away from the Kommissar."),
        tr("Step: the next position is empty."),
        tr("Push: it is taken, with the gap further on."),
        tr("Swap: it is taken, with no gap further on."),
    )
    assaults = (
        tr("Linear: the first comrade along the arrow."),
        tr("Explosive: high on the target, low beside it."),
        tr("Special: read the card."),
    )
    death = (
        tr("At 0 HP, leave the line."),
        tr("The Kommissar advances 1, and pushes."),
        tr("The last one alive wins."),
    )
    on_round = (tr("Go by seats, and skip the dead."), tr("One card at a time. No hand limit."))
    on_movement = (
        tr("Either end of the line blocks a move."),
        tr("A push ends at the gap."),
        tr("Move the whole distance."),
    )
    on_assaults = (
        tr("Targets stay on their positions."),
        tr("A shot starts on the target's own position."),
        tr("Targets add up. Armour counts once."),
        tr("The Kommissar is never hurt."),
    )
    on_death = (
        tr("All damage first, then one advance for each of the dead."),
        tr("Nobody left: a draw."),
        tr("No healing past the starting HP."),
    )
    return [
        Reminder("round", tr("A round"), a_round, on_round),
        Reminder("movement", tr("Movement"), movement, on_movement),
        Reminder("assaults", tr("Assaults"), assaults, on_assaults),
        Reminder("death", tr("Death"), death, on_death),
    ]
