from pathlib import Path
from textwrap import dedent

from symlearn.kernel.printer import show
from symlearn.notes.reading.document import read_notes
from symlearn.notes.reading.step import Step


def save(folder, text, name="n.tex"):
    path = Path(folder) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def entries(folder, text, name="n.tex", everything=False):
    return read_notes(save(folder, text, name), everything).entries


def reading(entry):
    """The entry in one line: its goal and own hypotheses, or why it has none."""
    if not isinstance(entry, Step):
        return f"error: {entry.reason}"
    if entry.problem or entry.skipped:
        return f"error: {entry.problem}" if entry.problem else f"skipped: {entry.skipped}"
    given = f" given {', '.join(map(show, entry.given))}" if entry.given else ""
    return show(entry.goal) + given + " with doubts" * bool(entry.doubts)


def readings(folder, text, name="n.tex", everything=False):
    return [reading(entry) for entry in entries(folder, text, name, everything)]


def checked(display, *directives):
    return "".join(f"% symlearn: {directive}\n" for directive in (*directives, "check")) + display + "\n"
