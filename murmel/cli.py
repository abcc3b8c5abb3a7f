"""The `murmel` command."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

import murmel
from murmel.files import refused
from murmel.text import LANGUAGES, N_, MurmelError, _, set_language

COMMANDS = {
    "play": N_("play the game in your browser"),
    "lab": N_("copy the lessons and open them in JupyterLab"),
    "lessons": N_("copy the lessons to a folder"),
    "new-lesson": N_("write a lesson of your own: a small example, or a copy of one of ours"),
    "print": N_("write a PDF of the game or of a worksheet"),
    "moodle": N_("write a lesson's questions as a file for Moodle"),
    "simulate": N_("play many games and sum them up"),
    "fit": N_("test a file of throws against fair sticks or dice"),
    "answers": N_("sum up a folder of answers that pupils handed in"),
    "serve": N_("serve the kit to a whole class"),
    "site": N_("build a static site that runs in the browser"),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe cannot hold every letter
    try:
        status = _run(words)
        print(end="", flush=True)  # a full disk must show here, and not as Python ends
        return status
    except MurmelError as error:
        print(f"murmel: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(_("Stopped."), file=sys.stderr)
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        _end_output()
        return 0
    except OSError as error:
        _end_output()
        print(f"murmel: {refused(error)}", file=sys.stderr)
        return 1


def _end_output() -> None:
    """Drop what cannot be printed, or Python would try again as it ends."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(words: list[str]) -> int:
    # The language comes first, so that the help speaks it too.
    speaking = argparse.ArgumentParser(prog="murmel", add_help=False, allow_abbrev=False)
    speaking.add_argument("--lang", metavar="|".join(LANGUAGES))
    spoken, words = speaking.parse_known_args(words)
    if spoken.lang:
        set_language(spoken.lang)

    parser = argparse.ArgumentParser(
        prog="murmel", description=_("Teach probability with the game Murmel Fiff.")
    )
    parser.add_argument("--version", action="version", version=f"murmel {murmel.__version__}")
    choices = parser.add_subparsers(dest="command")
    commands = {
        name: choices.add_parser(name, help=_(about), description=_(about), allow_abbrev=False)
        for name, about in COMMANDS.items()
    }
    if not words or words[0] not in commands:
        parser.parse_args(words)
        parser.print_help()
        return 0

    # Only the command that was asked for is loaded: some need large libraries.
    module = importlib.import_module(f"murmel.commands.{words[0].replace('-', '_')}")
    parser = commands[words[0]]
    parser.add_argument(
        "--lang", choices=LANGUAGES, help=_("the language; the default follows the system")
    )
    module.add_arguments(parser)
    parse = getattr(module, "parse", argparse.ArgumentParser.parse_args)
    return module.run(parse(parser, words[1:])) or 0
