"""Time the reading of notes against its targets: python tests/benchmarks/notes.py

A page is 3,000 characters of prose, macros, directives and four displays. Times are CPU seconds. They cover all
but the search: scanning, expanding macros, and reading every display as steps. The targets are 2 s for 100 pages,
and growth in proportion for 1,000.
"""

import sys
import tempfile
import time
from pathlib import Path

from symlearn.notes.reading.document import read_notes

PAGE_LENGTH = 3000
MACROS = r"""
\newcommand{\eps}{\varepsilon}
\newcommand{\paren}[1]{\left(#1\right)}
\newcommand{\shatter}[1]{S_{\mathcal H}(#1)}
\DeclareMathOperator{\E}{\mathbb{E}}
"""
PROSE = r"Let $\eps > 0$, and draw \emph{independent} points $x_1, \dots, x_n$; 5\% of them may be wrong. " + "\n"
DISPLAYS = [
    r"\E \sup_{h \in \mathcal H} \left| L(h) - L_n(h) \right| \le 2\sqrt{\frac{2\log\paren{2\shatter{n}}}{n + PAGE}}",
    r"""\begin{aligned}
      \Pr\bigl[ |\bar X - \mu| \ge \eps \bigr] &\le 2\exp\paren{-\frac{2n\eps^2}{(b - a)^2}} && \text{(Hoeffding)} \\
      &\le \frac{\delta}{PAGE} \cdot \log_2 n \\
      &= \tfrac12 \max\{\delta, \lceil \log 2n \rceil\}.
    \end{aligned}""",
    r"\sum_{i=0}^{d} \binom{n}{i} \le \paren{\frac{en}{d}}^{d} \le n^d + PAGE \quad \text{for } n \ge d",
    r"\frac1n \sum_{i=1}^n \langle w, x_i \rangle^2 \le PAGE \|w\|_2^2 R^2",
]
STEPS = 7  # of one page
FORMS = {
    ".tex": (MACROS, r"\section{Part}", "% symlearn: {}"),
    ".md": (f"$${MACROS}$$", "# Part", "<!-- symlearn: {} -->"),
}


def page(number, heading, directive):
    lines = [heading, directive.format("integers $n$, $d$"), directive.format(r"assume $0 < \delta < 1$, $n \ge 1$")]
    for display in DISPLAYS:
        lines += [directive.format(r"given $\eps > 0$"), f"$$ {display.replace('PAGE', str(number))} $$", ""]
    text = "\n".join(lines)
    return text + PROSE * -((len(text) - PAGE_LENGTH) // len(PROSE)) + "\n"


def seconds(folder, suffix, pages):
    preamble, heading, directive = FORMS[suffix]
    path = Path(folder) / f"notes{suffix}"
    path.write_text(preamble + "\n" + "".join(page(k + 1, heading, directive) for k in range(pages)), "utf-8")
    start = time.process_time()
    steps = read_notes(path).entries
    spent = time.process_time() - start
    if sum(getattr(step, "goal", None) is not None for step in steps) != STEPS * pages:
        raise SystemExit(f"{path.name}: some steps were not read")
    return spent


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for suffix in FORMS:
            short, long = seconds(folder, suffix, 100), seconds(folder, suffix, 1000)
            print(f"{suffix:5}100 pages {short:.2f} s, 1,000 pages {long:.2f} s, {long / short:.1f} times as long")
            missed |= short > 2 or long > 13 * short
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
