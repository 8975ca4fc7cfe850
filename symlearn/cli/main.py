"""Choose a command and run it. Only that command's module is imported, so `--help` is quick."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module

from ..kernel.errors import SymlearnError
from .exits import BAD_INPUT, BROKEN_PIPE, INTERRUPTED

# Each has a module of its name here, with `add_arguments(parser)` and `run(arguments) -> exit status`.
COMMANDS = {
    "prove": "prove or refute one claim",
    "check": "check proof files (.py), claim files (.jsonl), notes (.tex, .md) and folders",
    "verify": "replay certificates, with no search",
    "export": "write checked proofs as lecture notes, in LaTeX or Markdown",
    "bound": "derive a network's VC bounds and certified sample sizes",
    "backprop": "compute a network's exact gradient, or write it as a worked example",
}
_ALLOCATIONS_PER_COLLECTION = 50_000  # at Python's own rate, a quarter of a check goes to scanning live terms
_EPILOG = """example:
  symlearn prove "2**n >= n**2" --given "n >= 4" --integers n

exit status: 0 all is well, 1 refuted or rejected, 2 bad input, 3 unknown"""
_NEGATIVE_FORMULA = re.compile(r"-(?!-).*[<>=≤≥≠]")  # such as -x<=1, which is no option


def main(argv: Sequence[str] | None = None) -> int:
    words = [f" {word}" if _NEGATIVE_FORMULA.match(word) else word for word in (sys.argv[1:] if argv is None else argv)]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    atexit.register(gc.freeze)  # or Python spends seconds at exit on freeing the terms one by one
    thresholds = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    try:
        status = _run(words)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("symlearn: interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as under `| head`; Python would flush once more at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except Exception as error:  # a traceback would exit with 1, which means "refuted"
        from ..proof.faults import describe
        from .output import complain

        complain(str(error) if isinstance(error, SymlearnError) else describe(error))
        return BAD_INPUT
    finally:
        signal.signal(signal.SIGTERM, previous)
        gc.freeze()  # and unfreeze: all that is alive becomes old, or the next allocation would scan it
        gc.unfreeze()
        gc.set_threshold(*thresholds)


def _run(words: list[str]) -> int:
    if not words or words[0] not in COMMANDS:
        return _overview(words)
    name, *rest = words
    command = import_module(f"{__package__}.{name}")
    parser = argparse.ArgumentParser(prog=f"symlearn {name}", description=COMMANDS[name], allow_abbrev=False)
    command.add_arguments(parser)
    return int(command.run(parser.parse_intermixed_args(rest)))


def _overview(words: list[str]) -> int:
    listing = "".join(f"\n  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="symlearn",
        usage="symlearn COMMAND [--help] ...",
        description=f"A proof assistant for the inequalities of learning theory.\n\ncommands:{listing}",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    if words and not words[0].startswith("-"):
        close = get_close_matches(words[0], COMMANDS, n=1)
        advice = f"did you mean {close[0]}?" if close else f"the commands are {', '.join(COMMANDS)}"
        parser.error(f"unknown command {words[0]!r}; {advice}")
    if parser.parse_args(words).version:
        from importlib.metadata import version

        print(f"symlearn {version('symlearn')}")
        return 0
    parser.print_help(sys.stderr)
    return BAD_INPUT
