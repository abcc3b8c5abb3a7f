"""The rules in words. The stepper shows one beside each event, and the paper game prints all."""

from murmel.draw.words import goal
from murmel.game.setup import Setup
from murmel.game.switches import SWITCHES
from murmel.text import N_, _

RULES = {
    "S1": (N_("Turns"), N_("Turns go clockwise: Red, Yellow, Green, Blue.")),
    "S5": (
        N_("A throw"),
        N_(
            "Add the pips of both sticks. In the trade, a symbol that is on both sticks is the "
            "action. Of several, pick one; one wand lets you pick any."
        ),
    ),
    "S6": (
        N_("Doublet"),
        N_("The same number of pips on both sticks earns another throw, once this one is played."),
    ),
    "M1": (
        N_("Walking"),
        N_("Walk all your pips round the ring of flowers, one way or the other."),
    ),
    "M2": (
        N_("Leaving the burrow"),
        N_(
            "The two flowers beside your burrow are its exits. Take your first step onto either, "
            "and walk on away from the other."
        ),
    ),
    "M3": (N_("No pips"), N_("With no pips you stay where you are, and get no apple.")),
    "H1": (
        N_("Picking an apple"),
        N_("Where you land, take an apple of the flower's colour from the tree, if one is left."),
    ),
    "H2": (
        N_("Go for the apple"),
        N_("If only one direction gives you an apple, you must go that way."),
    ),
    "H3": (
        N_("A peaceful harvest"),
        N_("In the harvest, symbols do nothing and marmots share squares without swapping."),
    ),
    "H4": (
        N_("The bare tree"),
        N_("When the last apple is picked, the trade starts with the very next throw."),
    ),
    "T1": (
        N_("Walking in the trade"),
        N_("First walk your pips. Then swap, pick up, and do the action."),
    ),
    "T2": (
        N_("Swapping"),
        N_(
            "If you land where others stand, swap your whole stack with one of them, even an "
            "empty one."
        ),
    ),
    "T3": (
        N_("Picking up"),
        N_("Put all the apples that lie where you land onto your stack, the lowest first."),
    ),
    "T4": (
        N_("Action without pips"),
        N_("With no pips you neither swap nor pick up, but you do the action."),
    ),
    "T5": (
        N_("Lightning"),
        N_(
            "From the thrower on, all on the meadow run into their burrows. All but the thrower "
            "first drop their top apple. On entering, each stores its highest own apple, if it has "
            "one."
        ),
    ),
    "T6": (
        N_("Fiff"),
        N_(
            "Unless it is your own, give your top apple to the marmot of its colour. In the burrow "
            "it is stored at once; elsewhere it goes on top of the stack."
        ),
    ),
    "T7": (N_("Apple"), N_("You may move your top apple to any lower place in your stack.")),
    "T8": (
        N_("Claw"),
        N_(
            "Take another marmot's top apple, wherever that marmot is, or any apple that lies on "
            "the meadow. You must if you can."
        ),
    ),
    "T9": (
        N_("All stored"),
        N_(
            "The trade ends when a playing marmot has {apples} stored, even after a doublet. "
            "That marmot starts the race. Ties go to the first from the thrower on."
        ),
    ),
    "R1": (
        N_("Lining up"),
        N_(
            "Each playing marmot picks up what lies on its two exits, stores nothing, and goes to "
            "its corner of the track. The one who ended the trade throws first."
        ),
    ),
    "R2": (N_("Running"), N_("Run your pips clockwise, for one lap. Symbols do nothing.")),
    "R3": (
        N_("Stepping over"),
        N_("A square where another marmot stands is stepped over and not counted."),
    ),
    "R4": (
        N_("Delivering"),
        N_(
            "When you reach, pass or step over a corner, store all the apples of its colour that "
            "you carry. Your own corner comes last."
        ),
    ),
    "R5": (
        N_("Coming home"),
        N_(
            "At your own corner you are home, whoever stands there. Go into your burrow: spare "
            "pips are lost, and you throw no more."
        ),
    ),
    "R6": (
        N_("Winning the race"),
        N_(
            "The first to be home with {apples} stored wins, even while waiting for the last apple."
        ),
    ),
    "A1": (
        N_("Three tries"),
        N_(
            "If you begin your turn with no apple on the track, you have up to three throws to get "
            "the wand. Otherwise you throw once."
        ),
    ),
    "A2": (
        N_("The wand"),
        N_(
            "With a wand, one of your apples must fall from the tree onto your corner, if one is "
            "left. It then rolls by the pips."
        ),
    ),
    "A3": (
        N_("Rolling an apple"),
        N_(
            "If no apple falls, roll one of yours on the track by the pips. You must if you can. "
            "It may not overshoot: it needs the exact number to finish its lap."
        ),
    ),
    "A4": (
        N_("Pushing"),
        N_(
            "An apple that lands on another, of any colour, pushes it on by one square, and so on "
            "down the line."
        ),
    ),
    "A5": (
        N_("A full lap"),
        N_("An apple that finishes its lap, rolled or pushed, is stored and pushes nothing."),
    ),
    "A6": (
        N_("Doublet with apples"),
        N_(
            "After a doublet you have one more throw, even if nothing could move, unless it was a "
            "failed try for the wand."
        ),
    ),
    "A7": (
        N_("Winning with apples"),
        N_("The first colour with {apples} stored wins, even by another player's push."),
    ),
}
_IN_THE_MAGIC_APPLE = {
    "S5": N_("Add the pips of both sticks. Of the symbols, only the wand counts."),
}
_OFF_THE_RING = {
    "M1": N_(
        "Walk all your pips along the paths. At a fork, choose; but never step straight back."
    ),
    "M2": N_(
        "Two flowers are joined to your burrow: its exits. Take your first step onto either, and "
        "your second not onto the other."
    ),
    "H2": N_("If some way gives you an apple, you must take such a way."),
}
_WITHOUT_SWAPS = {
    "T1": N_("First walk your pips. Then pick up, and do the action."),
    "T2": N_("In this game nobody swaps: marmots share squares, as in the harvest."),
    "T4": N_("With no pips you pick nothing up, but you do the action."),
}


def rule_title(rule: str) -> str:
    return f"{rule} · {_(RULES[rule][0])}"


def rule_text(rule: str, setup: Setup) -> str:
    """The rule, with the board and the readings that this game plays it by."""
    own_words = (
        (_IN_THE_MAGIC_APPLE if setup.variant == "magic_apple" else {})
        | ({} if setup.edition.board.is_ring else _OFF_THE_RING)
        | ({} if setup.swap else _WITHOUT_SWAPS)
    )
    said = [_(own_words.get(rule, RULES[rule][1]), apples=goal(setup.edition.apples))]
    for name, switch in SWITCHES.items():
        if rule not in switch.rules:
            continue
        if setup.is_on(name):
            said.append(_(switch.when_on) + ".")
        elif switch.when_off:
            said.append(_(switch.when_off))
    return " ".join(said)
