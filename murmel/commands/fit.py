"""`murmel fit FILE`: how the file was read, its counts, and the verdict."""

import argparse
import os
import sys
import textwrap
from typing import Any, TypeVar

from murmel.chance.fit.goodness import in_figures
from murmel.chance.fit.models import MODELS, Model
from murmel.commands.readings import add_edition
from murmel.draw.words import edition_note
from murmel.files import as_path
from murmel.game.edition import Edition, as_edition
from murmel.serve.room.class_file import NAME
from murmel.serve.room.downloads import refuse_other_sticks
from murmel.tallies import choosing
from murmel.tallies.findings import Findings, Table, counts_table, group_label, model_line, thrown
from murmel.tallies.opening import stored_throws
from murmel.tallies.reading import ClassFiles
from murmel.tallies.reading.roles import Role
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, harmless, in_columns

Choice = TypeVar("Choice")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help=_("a file of throws, several, or a folder")
    )
    model = parser.add_mutually_exclusive_group()
    model.add_argument(
        "--model",
        type=str.lower,
        choices=MODELS,
        help=_("what to test the throws as; the default is what the file says"),
    )
    model.add_argument(
        "--chances",
        nargs="+",
        metavar="X=P",
        help=_("test against these chances, such as 0=1/4 1=3/4"),
    )
    model.add_argument(
        "--binomial",
        nargs=2,
        metavar=("N", "P"),
        help=_("test as the successes in N tries of chance P"),
    )
    parser.add_argument(
        "--roles",
        nargs="+",
        action="append",
        type=str.lower,
        choices=list(map(str, Role)),
        metavar="ROLE",
        help=_("each column's role, from the left: {roles}", roles=", ".join(Role)),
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
    add_edition(parser)
    parser.add_argument("--per-group", action="store_true", help=_("test each group too"))
    parser.add_argument("--sides", type=int, metavar="N", help=_("the sides of a die, if not six"))


def run(arguments: argparse.Namespace) -> None:
    edition = as_edition(arguments.edition)
    paths = [as_path(name) for name in arguments.files]  # so that none is taken for pasted text
    source = paths if paths[1:] else paths[0]
    try:
        throws = stored_throws(source, arguments.model) or _read(source, arguments)
    except MurmelError as error:  # its advice names Python's arguments
        if any(os.path.isfile(path / NAME) or path.name == NAME for path in paths):
            served = _("To test a served class's throws, export a round on the teacher's page.")
            error = MurmelError(f"{error} {served}")
        advice = str(error).replace("highest=", "--highest ").replace("sheets=[...]", "--sheets")
        raise MurmelError(advice.replace("roles=[...]", "--roles")) from None
    _say(throws.headline, *throws.report, "")
    model = _model(throws, edition, arguments)
    if model.is_of_sticks:
        refuse_other_sticks(paths, edition)
    if (own := choosing.thrown_with(throws, model)) is not throws:
        throws = own
        _say(*own.report)
    found = Findings(throws, model)
    _say(model_line(model), *([edition_note(edition)] if model.is_of_sticks else []), "")
    _print_table(counts_table(found.pooled))
    _say(f"{group_label(None)}, {thrown(found.pooled)}. {found.pooled.verdict}")
    _say(in_figures(found.pooled), *filter(None, [found.caution()]))
    if arguments.per_group and throws.groups:
        for group, fit in found.by_group.items():
            _say("", f"{group_label(group)}, {thrown(fit)}. {found.verdict(group)}", "")
            _print_table(counts_table(fit))
        _print_table(found.verdict_table())
        _say(found.accusations())
    elif arguments.per_group:
        _say(_("These throws have no groups to test one by one."))
    elif len(throws.groups) > 1:
        _say(_("Add --per-group to test each group too."))
    if model.key == "both" and not arguments.model:
        _say(_("Add --model a, --model b or --model sum to test one stick, or the sum."))


def _read(source: Any, arguments: argparse.Namespace) -> Throws:
    names = ("columns", "pairs", "tally", "highest", "sheets")
    files = ClassFiles(source, **{name: getattr(arguments, name) for name in names})
    files.answer(arguments.roles)
    flags = ""
    for layout in files.layouts:
        if layout.doubt:
            choices, readings = {}, files.readings(layout)
            for roles, throws in readings:
                choices[f"{flags}--roles {' '.join(roles)}"] = layout.describe(roles, throws), roles
            _print_table(layout.preview(8))
            for _roles, throws in readings[:1]:
                _say(_("The first reading would give these counts:"))
                _print_table(throws.as_table())
            layout.roles, layout.doubt = _ask(layout.question, choices, has_default=True), ""
        flags += f"--roles {' '.join(layout.roles)} "
    return files.throws()


def _model(throws: Throws, edition: Edition, arguments: argparse.Namespace) -> Model:
    if arguments.chances:
        return choosing.given_model("\n".join(arguments.chances))
    if arguments.binomial:
        return _binomial(*arguments.binomial)
    if model := choosing.named_model(throws, edition, arguments.model, arguments.sides):
        return model
    choices: dict[str, tuple[str, Model | str]] = {}
    for model in choosing.possible_models(throws, edition):
        is_die = throws.are_mixed and model.key == "die"  # so six sides must be said too
        choices[f"--model die --sides {model.sides}" if is_die else f"--model {model.choice}"] = (
            model.name,
            model,
        )
    if not throws.are_mixed:
        choices["--binomial N P"] = _("Other: a binomial law"), "binomial"
        choices["--chances X=P …"] = _("Other: given chances"), "given"
    chosen = _ask(choosing.question(throws), choices)
    if chosen == "binomial":
        return _binomial(_typed(_("Tries")), _typed(_("Chance of a success")))
    if isinstance(chosen, str):
        return choosing.given_model(_typed(_("Each outcome and its chance, such as 0=1/4; 1=3/4")))
    return chosen


def _binomial(tries: str, chance: str) -> Model:
    return choosing.binomial_model(
        int(tries) if tries.isdecimal() and not tries[9:] else tries, chance
    )


def _ask(
    question: str, choices: dict[str, tuple[str, Choice]], has_default: bool = False
) -> Choice:
    """Ask someone at the keyboard. A script is told the flags, which are the keys of `choices`."""
    if choices and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        numbered = {str(n): choice for n, choice in enumerate(choices.values(), 1)}
        _say(question, *(f"  {n}: {words}" for n, (words, _choice) in numbered.items()))
        prompt = (
            _("Type a number, or press Enter for the first") if has_default else _("Type a number")
        )
        typed = _typed(prompt)
        if chosen := numbered.get("1" if has_default and not typed else typed):
            return chosen[1]
    lines = [f"  {flags}: {harmless(words)}" for flags, (words, _choice) in choices.items()]
    advice = (
        _("Run it again with one of these flags.")
        if lines
        else _("Name each column's role with --roles.")
    )
    raise MurmelError("\n".join([harmless(question), *lines, advice]))


def _typed(prompt: str) -> str:
    try:
        return input(_("{place}: {message}", place=prompt, message="")).strip()
    except EOFError:
        return "?"


def _say(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        print(textwrap.fill(harmless(paragraph), 96, break_on_hyphens=False))


def _print_table(table: Table) -> None:
    print(in_columns([list(map(harmless, line)) for line in (table[0], *table[1])]), end="\n\n")
