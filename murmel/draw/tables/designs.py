"""Two designs side by side: each measure, its change, and whether luck could explain that."""

from collections.abc import Mapping

from murmel.chance.simulation.design_trial import Estimate
from murmel.draw.charts.phase_lengths import part_name
from murmel.draw.tables import html_table
from murmel.draw.words import word
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.setup import Setup
from murmel.game.sticks import Face
from murmel.game.switches import SWITCHES
from murmel.text import N_, _, number, percent

_SHARES = {
    "raced": N_("Games with a race"),
    "starter": N_("Wins of the starter"),
    "greedy": N_("Wins of a greedy player"),
}


def design_table(pinned: Mapping[str, Estimate], now: Mapping[str, Estimate]) -> str:
    rows = [
        [_label(name), _written(pinned[name]), _written(value), _change(value.minus(pinned[name]))]
        for name, value in now.items()
    ]
    return html_table(["", _("Pinned run"), _("This test"), _("Difference")], rows)


def figures_line(estimates: Mapping[str, Estimate]) -> str:
    said = (_("{name}: {value}", name=_label(x), value=_written(e)) for x, e in estimates.items())
    return "; ".join(said)


def changes(setup: Setup) -> str:
    """All that another team needs in order to repeat a design."""
    edition, usual = setup.edition, DEFAULT_EDITION
    said = [edition.name] * (edition.name not in ("", usual.name))
    said += [_("lap of {n}", n=edition.lap)] * (edition.lap != usual.lap)
    listed = {
        _("Stick {stick}", stick=name): " | ".join(map(_face, stick))
        for name, stick, old in (
            ("A", edition.stick_a, usual.stick_a),
            ("B", edition.stick_b, usual.stick_b),
        )
        if stick != old
    }
    if edition.flowers != usual.flowers:
        listed[_("Flowers")] = ", ".join(map(word, edition.flowers))
    for name in setup.changed_switches:
        listed[_(SWITCHES[name].when_on)] = _("yes") if setup.is_on(name) else _("no")
    said += [_("{name}: {value}", name=name, value=value) for name, value in listed.items()]
    return " · ".join(said) or _("the original game")


def _face(face: Face) -> str:
    weight = [_("weight {n}", n=face.weight)] * (face.weight != 1)
    return ", ".join([str(face.pips), *sorted(map(word, face.symbols)), *weight])


def _label(name: str) -> str:
    if name in _SHARES:
        return _(_SHARES[name])
    return _("{part}: mean throws", part=part_name(name))


def _written(estimate: Estimate) -> str:
    if estimate.is_share:
        return f"{percent(estimate.value, 1)} ± {percent(estimate.margin, 1)}"
    return f"{number(estimate.value, 2)} ± {number(estimate.margin, 2)}"


def _change(change: Estimate) -> str:
    if abs(change.value) <= change.margin:
        return _("within the margin")
    size, margin = abs(change.value), change.margin
    sign = "▲ +" if change.value > 0 else "▼ −"
    if change.is_share:
        size_and_margin = f"{number(100 * size, 1)} ± {number(100 * margin, 1)}"
        return sign + _("{n} percentage points", n=size_and_margin)
    return f"{sign}{number(size, 2)} ± {number(margin, 2)}"
