"""`murmel fit FILE`: how the file was read, its counts, and the verdict."""

import argparse
import re
import shlex
import sys
import textwrap
from typing import Any

from murmel.chance.fit.goodness import in_figures
from murmel.chance.fit.models import MODELS, Model, model_for
from murmel.draw.words import edition_note
from murmel.files import as_path
from murmel.game.edition import Edition, as_edition
from murmel.tallies.findings import (
    Findings,
    Table,
    counts_table,
    group_label,
    model_line,
    models_of,
    thrown,
    thrown_with,
)
from murmel.tallies.opening import open_throws
from murmel.tallies.throws import Throws, UnclearColumns
from murmel.text import MurmelError, _, harmless, in_columns, listing

_FLAGS = {
    "columns=[...]": "--columns NAME [NAME …]",
    "sheets=[...]": "--sheets NAME [NAME …]",
    "highest=": "--highest ",
    "pairs=False": "--no-pairs",
    "pairs=True": "--pairs",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help=_("a file of throws, several, or a folder")
    )
    parser.add_argument(
        "--model",
        type=str.lower,
        choices=MODELS,
        help=_("what to test the throws as; the default is what they must mean"),
    )
    parser.add_argument(
        "--columns", nargs="+", metavar="NAME", help=_("the columns that hold the throws")
    )
    parser.add_argument(
        "--pairs",
        action=argparse.BooleanOptionalAction,
        help=_("whether two columns are the two sticks, rather than two groups"),
    )
    parser.add_argument(
        "--tally",
        action=argparse.BooleanOptionalAction,
        help=_("whether the table counts each outcome, rather than listing each throw"),
    )
    parser.add_argument(
        "--highest", type=int, metavar="N", help=_("the highest number that a throw can show")
    )
    parser.add_argument("--sheets", nargs="+", metavar="NAME", help=_("the sheets to read"))
    parser.add_argument("--edition", metavar="TOML", help=_("take the sticks from this edition"))
    parser.add_argument("--per-group", action="store_true", help=_("test each group too"))
    parser.add_argument(
        "--sides", type=int, metavar="N", help=_("the sides of a die, if its numbers do not tell")
    )


def run(arguments: argparse.Namespace) -> None:
    edition = as_edition(arguments.edition)
    paths = [as_path(name) for name in arguments.files]  # so that none is taken for pasted text
    source = paths if paths[1:] else paths[0]
    names = ("columns", "pairs", "tally", "highest", "sheets")
    options = {name: getattr(arguments, name) for name in names}
    throws, known = _open(source, arguments.model, options)
    _say(*map(_with_flags, throws.report), "")
    model = _model(throws, edition, arguments.model or known, arguments.sides)
    if (own := thrown_with(throws, model)) is not throws:
        throws = own
        _say(*own.report)
    found = Findings(throws, model)
    _say(model_line(model), *[edition_note(edition)] * model.is_of_sticks, "")
    _print_table(counts_table(found.pooled))
    _say(f"{group_label(None)}, {thrown(found.pooled)}. {found.pooled.verdict}")
    _say(in_figures(found.pooled), *filter(None, [found.caution()]))
    if arguments.per_group and throws.groups:
        for group, fit in found.by_group.items():
            _say("", f"{group_label(group)}, {thrown(fit)}. {fit.verdict}", "")
            _print_table(counts_table(fit))
        _print_table(found.verdict_table())
        _say(found.accusations())
    elif arguments.per_group:
        _say(_("These throws have no groups to test one by one."))
    elif len(throws.groups) > 1:
        _say(_("Add --per-group to test each group too."))
    if model.key == "both" and not arguments.model:
        _say(_("Add --model a, --model b or --model sum to test one stick, or the sum."))


def _open(source: Any, model: str | None, options: dict[str, Any]) -> tuple[Throws, str | None]:
    """The throws, read in the way that the user picks if there are several."""
    try:
        return open_throws(source, model, **options)
    except UnclearColumns as doubt:
        question, readings = _with_flags(doubt.question), list(doubt.readings.items())
    except MurmelError as error:
        raise MurmelError(_with_flags(str(error))) from None
    if not readings:
        raise MurmelError(question)
    answer = _typed(question, {str(n): words for n, (words, _how) in enumerate(readings, 1)})
    for n, (_words, how) in enumerate(readings, 1):
        if answer == str(n):
            return _open(source, model, options | how)
    raise _unanswered(question, {_as_flags(how): words for words, how in readings})


def _model(throws: Throws, edition: Edition, key: str | None, sides: int | None) -> Model:
    """The model that was named, the one that the throws must mean, or the one that is picked."""
    counts = throws.counts()
    models = models_of(throws, edition, key, sides)
    if len(models) == 1:
        return models[0]
    question = _("What was thrown? These numbers could mean:")
    are_dice = len({model.key for model in models}) == 1  # so six sides must be said too
    choices = {f"{m.key} --sides {m.sides}" if are_dice else m.choice: m for m in models}
    answer = _typed(question, {choice: model.name for choice, model in choices.items()})
    if answer:
        return choices.get(answer) or model_for(answer, counts, edition, sides or 6)
    raise _unanswered(question, {f"--model {key}": model.name for key, model in choices.items()})


def _typed(question: str, choices: dict[str, str]) -> str:
    """The answer of someone at the keyboard. A script gives none."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return ""
    _say(question, *(f"  {key}: {words}" for key, words in choices.items()))
    try:
        return input(_("Type {keys}:", keys=listing(choices, "or")) + " ").strip()
    except EOFError:
        return ""


def _unanswered(question: str, choices: dict[str, str]) -> MurmelError:
    lines = [f"  {flags}: {words}" for flags, words in choices.items()]
    return MurmelError("\n".join([question, *lines, _("Run it again with one of these flags.")]))


def _as_flags(how: dict[str, Any]) -> str:
    flags = [("--" if how[key] else "--no-") + key for key in ("pairs", "tally") if key in how]
    columns = [_for_the_shell(name) for name in how.get("columns", [])]
    return " ".join(["--columns"] * bool(columns) + columns + flags)


def _for_the_shell(name: str) -> str:
    """Quotes keep a header as text, in PowerShell too."""
    if re.fullmatch(r"\w[\w.]*", name):
        return name
    return shlex.quote(name) if re.search(r'["$`!\\]', name) else f'"{name}"'


def _with_flags(advice: str) -> str:
    """The reader's advice names Python's arguments."""
    for argument, flag in _FLAGS.items():
        advice = advice.replace(argument, flag)
    return advice


def _say(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        print(textwrap.fill(harmless(paragraph), 96, break_on_hyphens=False))


def _print_table(table: Table) -> None:
    print(in_columns([list(map(harmless, line)) for line in (table[0], *table[1])]), end="\n\n")
