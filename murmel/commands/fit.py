"""`murmel fit FILE`: how the file was read, its counts, and the verdict."""

import argparse
import sys
import textwrap

from murmel.chance.fit.goodness import in_figures
from murmel.chance.fit.models import LABELS, Model, meanings, model_for
from murmel.draw.words import edition_note
from murmel.files import as_path
from murmel.game.edition import Edition, as_edition
from murmel.tallies.findings import Findings, Table, counts_table, group_label, model_line, thrown
from murmel.tallies.opening import open_throws
from murmel.tallies.throws import Throws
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
        choices=LABELS,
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
        "--highest", type=int, metavar="N", help=_("the highest number that a throw can show")
    )
    parser.add_argument("--sheets", nargs="+", metavar="NAME", help=_("the sheets to read"))
    parser.add_argument("--edition", metavar="TOML", help=_("take the sticks from this edition"))
    parser.add_argument("--per-group", action="store_true", help=_("test each group too"))
    parser.add_argument(
        "--sides", type=int, default=6, metavar="N", help=_("the sides of a die; the default is 6")
    )


def run(arguments: argparse.Namespace) -> None:
    edition = as_edition(arguments.edition)
    paths = [as_path(name) for name in arguments.files]  # so that none is taken for pasted text
    source = paths if paths[1:] else paths[0]
    options = {name: getattr(arguments, name) for name in ("columns", "pairs", "highest", "sheets")}
    try:
        throws, known = open_throws(source, arguments.model, **options)
    except MurmelError as error:
        raise MurmelError(_with_flags(str(error))) from None
    _say(*map(_with_flags, throws.report), "")
    if key := arguments.model or known:
        model = model_for(key, throws.counts(), edition, arguments.sides)
    else:
        model = _ask(throws, edition, arguments.sides)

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


def _ask(throws: Throws, edition: Edition, sides: int) -> Model:
    """The model that the throws must mean, or the one that the user picks."""
    models = {model.key: model for model in meanings(throws.counts(), edition, sides)}
    if len(models) == 1:
        return next(iter(models.values()))
    question = _("What was thrown? These numbers could mean:")
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        _say(question, *(f"  {key}: {model.name}" for key, model in models.items()))
        try:
            answer = input(_("Type {keys}:", keys=listing(models, "or")) + " ")
        except EOFError:
            answer = ""
        if answer.strip():
            return model_for(answer, throws.counts(), edition, sides)
    choices = [f"  --model {key}: {model.name}" for key, model in models.items()]
    raise MurmelError("\n".join([question, *choices, _("Run it again with one of these flags.")]))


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
