"""How an answer is marked, and how it is written."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from murmel.chance.exact import Number, check_number
from murmel.course.answers import Attempt
from murmel.course.arithmetic import exactly, is_same, rounded, simplest
from murmel.course.fields import SMALLEST, leading_place, shown
from murmel.course.reader import Reading, read_answer
from murmel.text import LANGUAGES, MurmelError, _, as_text, ngettext, pick, speaking, whole_number

#: The verdicts that are not the name of a typical mistake.
RIGHT, WRONG, UNCLEAR = "right", "else", "?"
KINDS = ("chance", "count", "amount")  # of the answers that are numbers
LONGEST_TEXT = 2000
MOST_PLACES = 15


def mark(
    typed: str,
    answer: Number | str,
    kind: str | None = None,
    within: Number | str | None = None,
    places: int | None = None,
) -> str:
    """Mark a typed answer as a lesson does: "right", "wrong" or "unclear".

    A fraction or a calculation must equal the answer. A decimal or a percentage may be rounded.
    "unclear" is for too few digits, an impossible value, and what cannot be read.

    typed: the pupil's text. It is read as arithmetic, and never run.
    answer: a number, or a text such as "2/15".
    kind: "chance", "count" or "amount". By default the answer tells.
    within: how far off an answer may be, in place of the rules of rounding.
    places: the decimal places to round to. 57.8% has three.

    >>> import murmel
    >>> [murmel.mark(typed, "2/15") for typed in ("4/10 × 3/9", "13%", "3/22", "0.1")]
    ['right', 'right', 'wrong', 'unclear']
    """
    right = _given(answer, "answer")
    question = Question(
        kind_of(right) if kind is None else pick(kind, KINDS, "kind"),
        right,
        within=None if within is None else abs(exactly(_given(within, "within"))),
        places=None if places is None else whole_number(places, 0, MOST_PLACES, "places"),
    )
    if fault := question.why_impossible(exactly(right)):
        raise MurmelError(_("{name}: {value}", name="answer", value=fault))
    text = typed if isinstance(typed, str) else as_text(check_number(typed, "typed"))
    try:
        return "right" if question.judge(question.accept(text)) == RIGHT else "wrong"
    except MurmelError:
        return "unclear"


def _given(value: Any, place: str) -> Number:
    try:
        with speaking("en"):  # in a program, 1.600 is a decimal
            text = value if isinstance(value, str) else ""
            exact = read_answer(text, "amount").value if text else None
    except MurmelError:
        exact = None
    return simplest(check_number(value, place) if exact is None else exact)


def kind_of(answer: Number) -> str:
    """0 and 1 could be any kind, and an amount rules nothing out."""
    if 0 < answer < 1:
        return "chance"
    return "count" if answer > 1 and exactly(answer) % 1 == 0 else "amount"


def computed(value: Any) -> Any:
    """A value that takes time is declared as a function, so that it waits until it is needed."""
    return value() if callable(value) else value


@dataclass(frozen=True)
class Question:
    kind: str  # one of KINDS, or "choice", "open" or "program"
    answer: Any = None
    slips: Mapping[str, Any] = field(default_factory=dict)
    is_prediction: bool = False
    most: Fraction | None = None
    within: Fraction | None = None
    places: int | None = None

    @property
    def is_exercise(self) -> bool:
        return self.kind != "open" and not self.is_prediction

    @cached_property
    def right(self) -> Any:
        value = computed(self.answer)
        return str(value) if self.kind == "choice" else value

    @cached_property
    def mistakes(self) -> dict[str, Any]:
        """The value of each typical mistake. None of them can pass for the right answer."""
        for name, value in self.slips.items():
            slip, right = exactly(value), exactly(self.right)
            if self.within is not None:
                is_confused = abs(slip - right) <= 2 * self.within
            elif self.places is not None:
                is_confused = rounded(slip, self.places) == rounded(right, self.places)
            else:
                is_confused = is_same(slip, self.right) or is_same(right, value)
            if is_confused:
                raise MurmelError(
                    _(
                        "The mistake {mistake} gives the right answer, or nearly, and that "
                        "confuses the two. Change a number, or take out that line.",
                        mistake=name,
                    )
                )
        return dict(self.slips)

    def why_impossible(self, value: Fraction) -> str:
        """Why nothing could have this value; empty if it could."""
        if self.kind == "chance" and not 0 <= value <= 1:
            return _("A chance lies between 0 and 1. If you mean a percentage, add the sign %.")
        if self.most is not None and value > self.most:
            return _("It cannot be more than {most}.", most=self.written(self.most))
        if self.kind == "count" and value < 0:
            return _("It cannot be less than 0.")
        return self.advice() if self.kind == "count" and value % 1 else ""

    def accept(self, typed: str) -> Attempt:
        """The attempt to keep. What is unclear is asked about in an error, and costs no try."""
        if not typed.strip():
            raise MurmelError(_("Give your answer first."))
        if self.kind not in KINDS:
            if len(typed) > LONGEST_TEXT:
                raise MurmelError(_("That is too long. Use at most {n} letters.", n=LONGEST_TEXT))
            return Attempt(typed, typed.strip())
        reading = self._as_asked(read_answer(typed, self.kind))
        verdict = WRONG if self.is_prediction else self._verdict(reading)
        # An impossible answer may still be a typical mistake, which has a better hint.
        if (fault := self.why_impossible(reading.value)) and verdict not in self.mistakes:
            raise MurmelError(fault)
        if verdict == UNCLEAR:
            raise MurmelError(self.more_digits())
        return Attempt(typed, str(reading.value))

    def _as_asked(self, reading: Reading) -> Reading:
        """Asked how many of 100, a pupil may well say 46 out of 100, or 46%."""
        is_count = self.kind == "count"
        if self.kind == "chance" or not reading.out_of and not reading.is_share:
            return reading
        if reading.out_of and reading.out_of == self.most and (reading.is_share or is_count):
            return Reading(reading.value * reading.out_of)
        could_be_a_chance = self.is_exercise and self.right in (0, 1)
        if (reading.is_share or is_count and reading.value == 1) and not could_be_a_chance:
            raise MurmelError(_("This question does not ask for a share.") + " " + self.advice())
        return reading

    def judge(self, attempt: Attempt) -> str:
        """RIGHT, WRONG, or the name of a typical mistake.

        An attempt that was stored under other rules can also be UNCLEAR.
        """
        if self.kind == "program":  # it was judged where it ran, and is never run again
            return attempt.value
        if self.kind not in KINDS:
            return RIGHT if attempt.value == self.right else WRONG
        # Only the text tells how many digits were given, and it may be in any language.
        for code in LANGUAGES:
            with speaking(code), suppress(MurmelError):
                reading = read_answer(attempt.typed, self.kind)
                if reading.value == Fraction(attempt.value):
                    return self._verdict(reading)
        return self._verdict(Reading(Fraction(attempt.value)))

    def _verdict(self, reading: Reading) -> str:
        verdict = self._fit(reading, self.right)
        fitting = [name for name, x in self.mistakes.items() if self._fit(reading, x) == RIGHT]
        is_named = any(is_same(reading.value, self.mistakes[name]) for name in fitting)
        if verdict == WRONG and fitting or verdict == UNCLEAR and is_named:
            return min(fitting, key=lambda name: abs(reading.value - exactly(self.mistakes[name])))
        is_free = self.within is None and self.places is None
        is_either = is_free and any(reading.rounds(exactly(self.mistakes[x])) for x in fitting)
        return UNCLEAR if is_either and not is_same(reading.value, self.right) else verdict

    def _fit(self, reading: Reading, wanted: Number) -> str:
        value, exact = reading.value, exactly(wanted)
        if self.within is not None:
            return RIGHT if abs(value - exact) <= self.within or is_same(value, wanted) else WRONG
        if self.places is None and self.kind == "chance" and value in (0, 1):
            return RIGHT if value == exact else WRONG
        if is_same(value, wanted):
            return UNCLEAR if reading.is_loose and self.places is not None else RIGHT
        if reading.places is None:
            return WRONG
        if self.places is not None:
            if value == rounded(exact, self.places):
                return RIGHT
            if not reading.rounds(exact):
                return UNCLEAR if reading.is_cut and reading.stands_for(exact) else WRONG
            return RIGHT if reading.places > self.places else UNCLEAR
        if not reading.stands_for(exact):
            return WRONG
        needed = 2 if reading.rounds(exact) else 3
        lacks_decimals = self.kind == "amount" and "." not in reading.digits
        return UNCLEAR if reading.significant < needed or lacks_decimals else RIGHT

    def more_digits(self) -> str:
        if self.places is not None:
            return _("That is not precise enough to mark.") + " " + self._rounding()
        return _("That is not precise enough to mark. Write more digits, or the exact value.")

    def written(self, value: Number) -> str:
        """A number as this question's answers are shown. A pupil could type it so."""
        exact = exactly(value)
        is_chance = self.kind == "chance" and self.places is None
        least = max(3 if is_chance else 2, self.places or 0)
        if self.places is not None and not self.is_prediction:
            places = self.places
        elif ending := [n for n in range(least + 2) if exact * 10**n % 1 == 0]:
            places = ending[0]
        else:
            needed = [least, leading_place(abs(exact)) + (2 if abs(exact) < 0.01 else 1)]
            places = max(*needed, leading_place(self.within) if self.within else 0)
        if places > 9 or 0 < abs(exact) < SMALLEST:
            near = shown(exact, ".")
        else:
            near = shown(exact, f".{max(places - 2, 0)}%" if is_chance else f".{places}f")
        fraction = shown(value)
        if self.kind != "chance" or "/" not in fraction:
            return near
        if exact.denominator > 5000 and exact.numerator > 100:  # it would tell a pupil nothing
            return near
        return f"{fraction} {'=' if exact * 10**places % 1 == 0 else '≈'} {near}"

    def advice(self) -> str:
        """How to write the answer, and how close it must be."""
        if self.kind == "count":
            return _("Write a whole number.")
        how = _("Write a number.")
        if self.kind == "chance":
            how = _("Write a fraction, a decimal or a percentage.")
        return how if self.is_prediction else f"{how} {self.precision()}".strip()

    def precision(self) -> str:
        if self.within:
            return _("It may be off by {margin}.", margin=shown(self.within, "."))
        return "" if self.places is None else self._rounding()

    def _rounding(self) -> str:
        if not self.places:
            return _("Round to a whole number.")
        return ngettext("Round to {n} decimal place.", "Round to {n} decimal places.", self.places)
