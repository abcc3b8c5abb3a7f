"""It was the claw: how many pips?"""

from fractions import Fraction
from typing import Any

from murmel.chance.one_throw import distribution
from murmel.chance.throw_events import ThrowEvent, event
from murmel.course.questions import Plan, Question, chance, choice, open_question, prediction
from murmel.game.edition import DEFAULT_EDITION

CELLS = len(DEFAULT_EDITION.throws)
PIPS = distribution("pips")
FEW, HIGH, TOP_FACE = 32, 4, 3
PEOPLE, ILL, FOUND, FALSE_ALARM = 1_000, Fraction(2, 100), Fraction(90, 100), Fraction(10, 100)
TRUE_POSITIVES, FALSE_POSITIVES = PEOPLE * ILL * FOUND, PEOPLE * (1 - ILL) * FALSE_ALARM
POSITIVES = TRUE_POSITIVES + FALSE_POSITIVES

claw, doublet, lightning, wand, even = map(event, ("claw", "doublet", "lightning", "wand", "even"))
high, blank = event(at_least=HIGH), event(0)
either_top = event(stick_a=TOP_FACE) | event(stick_b=TOP_FACE)
both_top = event(stick_a=TOP_FACE, stick_b=TOP_FACE)
RIVALS = {"doublet": doublet, "blank": blank, "even": even}
(INDEPENDENT,) = (name for name, rival in RIVALS.items() if rival.is_independent_of(lightning))


def pips_given(known: ThrowEvent) -> dict[int, Fraction]:
    return {pips: event(pips).given(known) for pips in PIPS}


def pair(one: ThrowEvent, other: ThrowEvent) -> dict[str, Any]:
    """What the text says of two events: numbers of cells, then chances."""
    return {
        "one": len(one.throws),
        "other": len(other.throws),
        "both": len((one & other).throws),
        "either": len((one | other).throws),
        "one_only": len((one & ~other).throws),
        "other_only": len((other & ~one).throws),
        "neither": len((~one & ~other).throws),
        "not_one": len((~one).throws),
        "not_other": len((~other).throws),
        "p_one": one.chance(),
        "p_other": other.chance(),
        "p_both": (one & other).chance(),
        "p_either": (one | other).chance(),
        "one_given": one.given(other),
        "other_given": other.given(one),
    }


def given(wanted: ThrowEvent, known: ThrowEvent) -> Question:
    return chance(
        wanted.given(known),
        turned_round=known.given(wanted),
        both=(wanted & known).chance(),
        no_news=wanted.chance(),
    )


def picture() -> str:
    from murmel.draw.board.story_pictures import unrolled_svg

    return unrolled_svg(DEFAULT_EDITION)


def grid() -> Any:
    from murmel.draw.charts.throw_grid import throw_grid

    return throw_grid(DEFAULT_EDITION)


def tree() -> Any:
    from murmel.draw.charts.tree import tree_diagram

    return tree_diagram("claw", "doublet")


AFTER_CLAW = pips_given(claw)

PLAN = Plan(
    age=14,
    picture=picture,
    on_paper={"table": grid, "two-events": tree},
    facts={
        "cells": CELLS,
        "faces": len(DEFAULT_EDITION.stick_a),
        "sums": list(PIPS),
        "pips": PIPS,
        "best": PIPS.mode(),
        "few": FEW,
        "kept": FEW * claw.chance(),
        "claw_sums": sorted(DEFAULT_EDITION.table[a][b].pips for a, b in claw.throws),
        "wand_sums": sorted(DEFAULT_EDITION.table[a][b].pips for a, b in wand.throws),
        "after_claw": AFTER_CLAW,
        "after_wand": pips_given(wand),
        "high": HIGH,
        "top_face": TOP_FACE,
        "claw_doublet": pair(claw, doublet),
        "claw_high": pair(claw, high),
        "wand_high": pair(wand, high),
        "wand_even": pair(wand, even),
        "flash_blank": pair(lightning, blank),
        "flash_even": pair(lightning, even),
        "flash_doublet": pair(lightning, doublet),
        "flash_best": pair(lightning, event(PIPS.mode())),
        "tops": pair(either_top, both_top),
        "people": PEOPLE,
        "ill": ILL,
        "found": FOUND,
        "false_alarm": FALSE_ALARM,
        "ill_people": PEOPLE * ILL,
        "well_people": PEOPLE * (1 - ILL),
        "true_positives": TRUE_POSITIVES,
        "false_positives": FALSE_POSITIVES,
        "positives": POSITIVES,
    },
    questions={
        "bet": prediction(choice(max(AFTER_CLAW, key=AFTER_CLAW.__getitem__))),
        "flash": prediction(chance(blank.given(lightning))),
        "far": given(high, wand),
        "back": given(wand, high),
        "either": chance(
            (claw | high).chance(),
            added=claw.chance() + high.chance(),
            both=(claw & high).chance(),
            only_one=((claw | high) & ~(claw & high)).chance(),
        ),
        "no_clue": choice(INDEPENDENT),
        "test": chance(
            TRUE_POSITIVES / POSITIVES,
            turned_round=FOUND,
            both=TRUE_POSITIVES / PEOPLE,
            positive=POSITIVES / PEOPLE,
            against_well=TRUE_POSITIVES / FALSE_POSITIVES,
        ),
        "peek": chance(
            both_top.given(either_top),
            named_stick=both_top.given(event(stick_a=TOP_FACE)),
            no_news=both_top.chance(),
            twice=Fraction(1, len(either_top.throws) + len(both_top.throws)),
        ),
        "exit": open_question(),
    },
)
