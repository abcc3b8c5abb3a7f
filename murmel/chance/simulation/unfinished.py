"""Why games reach the throw limit."""

from murmel.chance.simulation.runs import Plan
from murmel.game.names import FIFF, LIGHTNING
from murmel.game.record import THROW_LIMIT
from murmel.text import _, number


def unfinished_note(plan: Plan, unfinished: int, games: int) -> str:
    """What to tell the user; empty if every game had a winner."""
    if not unfinished:
        return ""
    count = _(
        "Unfinished after {limit} throws, and kept with no winner: {n} of {games} games.",
        limit=number(plan.limit),
        n=number(unfinished),
        games=number(games),
    )
    return f"{count} {reason(plan)}"


def reason(plan: Plan) -> str:
    setup = plan.start.setup
    throws = [throw for throw in setup.edition.throws if throw.chance]
    classic = setup.variant == "classic"
    if not classic and not any(throw.wand for throw in throws):
        return _("No throw shows the wand, so no apple can fall. Give a face the wand.")
    if classic and not any({LIGHTNING, FIFF} & set(throw.actions) for throw in throws):
        return _(
            "No throw gives lightning or fiff, so the trade stores no apple. Give a face the wand."
        )
    if plan.limit < THROW_LIMIT:
        return _("A higher limit may let them finish.")
    if not classic and not any(throw.pips == 1 for throw in throws):
        return _("No throw has exactly 1 pip, so an apple can get stuck just before its burrow.")
    if classic and not any(throw.pips % 2 for throw in throws):
        return _("Every throw has an even number of pips, so some squares may be out of reach.")
    return _("With these sticks and strategies, a game can be very long or endless.")
