"""Outcomes and chances, in words and tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from heapq import nlargest
from html import escape
from statistics import NormalDist
from typing import Any, NamedTuple

from murmel.draw.tables import MOST_ROWS, html_table
from murmel.draw.words import word
from murmel.game.edition import Edition
from murmel.game.names import SYMBOLS, WAND, Colour, Symbol
from murmel.game.sticks import Throw
from murmel.text import N_, _, brief, in_columns, number, percent

LONGEST_DENOMINATOR = 10_000  # a longer fraction tells a pupil nothing
DECIMALS = 0  # in place of a denominator: the chances were typed as decimals, and are shown so
LIKELIEST = 11  # rows, of a distribution that has too many
TAIL = 0.001  # what a chart may leave out at each end of exact chances

KIND_LABELS = {
    "pips": N_("Sum of the pips"),
    "action": N_("Action"),
    "doublet": N_("Doublet"),
    "stick_a": N_("Pips of stick A"),
    "stick_b": N_("Pips of stick B"),
}
NO_ACTION, SEVERAL, MORE = "none", "several", "more"
_OUTCOMES = {NO_ACTION: N_("No action"), SEVERAL: N_("Several"), MORE: N_("More")}
# The class is repeated to outweigh JupyterLab's own rules for tables.
_TWO_WAY = """<style>
table.murmel-two-way.murmel-two-way {
  font-size: clamp(14px, 3.8vw, 18px); border-collapse: collapse; margin: 4px 0;
  table-layout: auto; }
.murmel-two-way caption { text-align: left; font-weight: 600; caption-side: top; }
table.murmel-two-way.murmel-two-way :is(th, td) {
  padding: 0.3em min(0.55em, 1.2vw); text-align: center; border: 1px solid #888; }
.murmel-two-way :is(td:last-child, tbody tr:last-child td) { font-weight: 700; }
.murmel-two-way var { padding: 0 0.35em; border: 1.5px dashed; font-weight: 700; }
</style>"""


class Series(NamedTuple):
    """A distribution, a wait or a length as plain data, for a table or a chart."""

    chances: Mapping[Any, Any]
    name: str = ""
    about: str = ""  # what the outcomes are: a key of `KIND_LABELS`, or words for an axis
    out_of: int = 1  # the number of values that were counted, or a common denominator
    is_seen: bool = False  # frequencies, and not exact chances
    is_length: bool = False
    bell: NormalDist | None = None  # in place of the chances


def action_of(throw: Throw) -> str:
    """A throw's action in one word: the wand if it shows, or else the symbol on both faces."""
    if throw.wand:
        return WAND
    if len(throw.actions) == 1:
        return throw.actions[0]
    return SEVERAL if throw.actions else NO_ACTION


def outcome_label(outcome: object) -> str:
    """An outcome of a throw, in the game's words."""
    if isinstance(outcome, bool):
        return _("Doublet") if outcome else _("No doublet")
    if outcome in SYMBOLS:
        return word(str(outcome))
    return _(_OUTCOMES[str(outcome)]) if outcome in _OUTCOMES else str(outcome)


def share_text(chance: Fraction) -> str:
    """In per cent, with ≈ if it is rounded. Only 0 and 1 read as 0% and 100%."""
    for decimals in (0, 1, 2):
        if (chance * 100 * 10**decimals).denominator == 1:
            return percent(chance, decimals)
    if min(chance, 1 - chance) < 0.001:
        return f"< {percent(0.001, 1)}" if chance < 0.5 else f"> {percent(0.999, 1)}"
    return f"≈ {percent(chance, 1)}"


def fraction_text(chance: Fraction, out_of: int = 1) -> str:
    """A fraction, over `out_of` if that is exact; in per cent where it would be too long."""
    if out_of == DECIMALS:
        return _decimal_text(chance)
    if 1 < out_of <= LONGEST_DENOMINATOR and (chance * out_of).denominator == 1:
        return f"{chance * out_of}/{out_of}"
    return str(chance) if chance.denominator <= LONGEST_DENOMINATOR else share_text(chance)


def _decimal_text(chance: Fraction) -> str:
    """In full if it is short. Otherwise rounded, but never to 0 or 1."""
    places = next((n for n in range(9) if (chance * 10**n).denominator == 1), None)
    if places is not None:
        return number(chance, places)
    places = next((n for n in range(3, 9) if min(chance, 1 - chance) * 10**n >= 10), None)
    return share_text(chance) if places is None else f"≈ {number(chance, places)}"


def chance_text(chance: Fraction, out_of: int = 1) -> str:
    """What follows "P(…)": "= 4/16 = 1/4 = 25%"."""
    forms = dict.fromkeys(
        [fraction_text(chance, out_of), fraction_text(chance), share_text(chance)]
    )
    return " ".join(form if form[0] in "≈<>" else f"= {form}" for form in forms)


def count_text(count: Fraction) -> str:
    """An expected count, which need not be whole."""
    return number(count) if count.denominator == 1 else f"≈ {number(count, 1)}"


def equally_likely(edition: Edition) -> bool:
    return len({throw.chance for throw in edition.throws}) == 1


def about_label(about: str) -> str:
    """What a distribution's outcomes are, for the head of a table or an axis."""
    return _(KIND_LABELS[about]) if about in KIND_LABELS else about or _("Outcome")


def outcome_text(outcome: Any, about: str) -> str:
    """Any outcome in a few letters. Only those of a throw are put into the game's words."""
    if outcome is None:
        return _("Missing")
    if about in KIND_LABELS or isinstance(outcome, str) and outcome == MORE:
        return outcome_label(outcome)
    if isinstance(outcome, float):
        return f"{outcome:.10g}"
    if isinstance(outcome, int | Fraction) and max(map(abs, outcome.as_integer_ratio())) > 1e38:
        return f"{Decimal(outcome.numerator) / outcome.denominator:.6g}"
    return str(outcome)[:60] if isinstance(outcome, str | Fraction) else brief(outcome)


def stage_text(outcome: Any, about: str = "") -> str:
    """What one stage gave, for pupils who know no Python."""
    if isinstance(outcome, bool) and about not in KIND_LABELS:
        return _("Yes") if outcome else _("No")
    if isinstance(outcome, tuple) and outcome:
        return ", ".join(map(stage_text, outcome[:30]))[:60]
    return word(outcome) if isinstance(outcome, Colour | Symbol) else outcome_text(outcome, about)


def distribution_html(series: Series, mean: Any = None) -> str:
    """A row for each outcome. Of too many, it shows the likeliest, and the mean if there is one."""
    chances, about, out_of = series.chances, series.about, series.out_of

    def row(outcome: Any) -> tuple[str, str, str]:
        chance = Fraction(chances[outcome])
        if series.is_seen:
            written = f"{number(round(chance * out_of))} / {number(out_of)}"
        elif chance.denominator <= LONGEST_DENOMINATOR:
            written = fraction_text(chance, out_of)
        else:
            written = f"{chances[outcome]:.3g}"
        return outcome_text(outcome, about), written, share_text(chance)

    outcomes, facts = list(chances), [series.name]
    if len(chances) > MOST_ROWS:
        likeliest = set(nlargest(LIKELIEST, chances, key=lambda outcome: float(chances[outcome])))
        outcomes = [outcome for outcome in chances if outcome in likeliest]
        facts.append(_("The likeliest of {n} outcomes. Try plot().", n=number(len(chances))))
    if mean is not None:
        facts.append(_("The mean is {mean}.", mean=format(mean, ".6g")))
    head = about_label(about), _("Frequency") if series.is_seen else _("Chance"), _("In per cent")
    return html_table(head, map(row, outcomes), " ".join(filter(None, facts)))


@dataclass(frozen=True, repr=False)
class TwoWayTable:
    """A table of chances with its totals. `chances` and `counts` are rows of cells."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    chances: tuple[tuple[Fraction, ...], ...]
    out_of: int
    fractions: bool  # whether it shows the chances, or the counts
    caption: str
    note: str = ""
    _blanks: tuple[str, ...] = ()  # a letter or "" for each number, row by row
    _in_decimals: bool = False

    @property
    def counts(self) -> tuple[tuple[int | Fraction, ...], ...]:
        """What each cell expects, in `out_of` cases."""
        counts = ((chance * self.out_of for chance in row) for row in self.chances)
        return tuple(tuple(n if n % 1 else int(n) for n in row) for row in counts)

    @property
    def lines(self) -> list[list[str]]:
        """All that it shows, as text."""
        blanks, over = iter(self._blanks), DECIMALS if self._in_decimals else self.out_of

        def cell(p: Any) -> str:
            written = fraction_text(p, over) if self.fractions else count_text(p * self.out_of)
            return next(blanks, "") or written

        totals: Any = tuple(map(sum, zip(*self.chances, strict=True)))
        rows = zip((*self.rows, _("Total")), (*self.chances, totals), strict=True)
        lines = [[name, *map(cell, (*row, sum(row)))] for name, row in rows]
        return [["", *self.columns, _("Total")], *lines]

    def __repr__(self) -> str:
        return f"{self.caption}\n{in_columns(self.lines, gap=2)}".lstrip("\n")

    def _repr_html_(self) -> str:
        head, *rows = self.lines
        table = html_table(head, rows, self.caption).replace("murmel-table", "murmel-two-way", 1)
        for letter in map(escape, filter(None, self._blanks)):
            table = table.replace(f"<td>{letter}</td>", f"<td><var>{letter}</var></td>")
        name = escape(_("Two-way table"))
        scrolling = f'<div style="overflow-x: auto" tabindex="0" role="group" aria-label="{name}">'
        return f"{_TWO_WAY}{scrolling}{table}</div><small>{escape(self.note)}</small>"
