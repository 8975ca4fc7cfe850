import pytest

from symlearn.notes.reading.document import read_notes
from tests.notes.reading.helpers import checked, entries, reading, readings, save

MARKED = checked(r"\[ x < 1 \]")


@pytest.mark.parametrize(
    ("preamble", "written", "meant"),
    [
        (r"\newcommand\sq[1]{#1^2}", r"\sq x + \sq{y}", "x**2 + y**2"),
        (r"\newcommand*{\p}[2][2]{#2^{#1}}", r"\p{x} + \p[3]{y}", "x**2 + y**3"),
        (r"\def\f#1#2{\frac{#1}{#2}}", r"\f12", "1/2"),
        (r"\def\pair(#1,#2){#1 - #2}", r"\pair(a,b)", "a - b"),
        (r"\newcommand{\s}{a+b}", r"2\s", "2*a + b"),
        (r"\DeclareMathOperator*{\E}{\mathbb{E}}", r"\E[X]", r"`\mathbb{E}[X]`"),
        (r"\DeclareMathOperator{\lb}{log}", r"\lb x", "log(x)"),
        (
            r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}",
            r"\abs{x} + \abs*{y} + \abs[\big]{z}",
            "abs(x) + abs(y) + abs(z)",
        ),
        (r"\DeclarePairedDelimiter\abs||\let\o\abs\def\abs{\@ifstar{\o}{\o*}}", r"\abs{x}", "abs(x)"),
        (r"\NewDocumentCommand{\h}{O{2} m}{\frac{#2}{#1}}", r"\h{x}", "x/2"),
        (
            r"\let\old\epsilon \let\epsilon=\varepsilon \let\varepsilon\old",
            r"\epsilon - \varepsilon",
            "varepsilon - epsilon",
        ),
        (r"\let\root\sqrt \renewcommand{\sqrt}[1]{\root{#1}\,}", r"\sqrt x", "sqrt(x)"),
        (r"\def\a{1} \edef\a{\a+2}", r"\a", "1 + 2"),
        (r"\def\a{1} \providecommand{\a}{2} \providecommand{\alpha}{3}", r"\a + \alpha", "1 + alpha"),
        (r"\def\a{1} {\def\a{2}} \begin{proof}\renewcommand{\a}{3}\end{proof}", r"\a", "1"),
        (r"\def\a{1} \[ \def\a{2} \]", r"{\def\a{3} \a} + \a", "3 + 1"),
        (r"{\gdef\a{2} \global\def\b{3}}", r"\a + \b", "2 + 3"),
        (r"\newif\ifbig \bigtrue \ifbig \def\a{9} \else \def\a{1} \fi", r"\a \ifbig + 1 \else - 1 \fi", "9 + 1"),
        (r"\newcommand{\make}[2]{\newcommand{#1}[1]{#2 ##1}} \make{\twice}{2}", r"\twice{x}", "2*x"),
        (r"\newcommand{\eps}{\ensuremath{\varepsilon}\xspace}", r"\eps^2", "varepsilon**2"),
        ("\\newcommand{\\h}[1]% half\n  {\\frac{#1}% of it\n{2}}", r"\h x", "x/2"),
    ],
)
def test_macros_are_expanded_as_tex_expands_them(tmp_path, preamble, written, meant):
    assert readings(tmp_path, preamble + "\n" + checked(rf"\[ {written} < 0 \]")) == [f"{meant} < 0"]


@pytest.mark.parametrize(
    ("preamble", "display"),
    [
        (r"\newcommand{\be}{\begin{equation}} \def\ee{\end{equation}}", "\\be\nx < 1 \\ee"),
        (r"\newcommand{\eq}[1]{\begin{align*}#1\end{align*}}", "\\eq{\nx &< 1}"),
        (r"\def\ba#1\ea{\begin{align}#1\end{align}}", "\\ba\nx &< 1 \\ea"),
        (
            r"\newenvironment{eq}{\begin{equation}\begin{aligned}}{\end{aligned}\end{equation}}",
            "\\begin{eq}\nx<1\\end{eq}",
        ),
        (r"\newcommand{\lt}{<} $a$$b$ \\[1ex] 5\% \$", "\\[ x\n\\lt 1 \\]"),
    ],
)
def test_a_display_may_come_from_a_macro(tmp_path, preamble, display):
    [step] = entries(tmp_path, f"{preamble}\n{checked(display)}")
    assert (step.id, reading(step)) == ("n.tex:4", "x < 1")


@pytest.mark.parametrize(
    "hidden",
    [
        "\\iffalse\n{0}\\ifx a b \\else \\fi {0}\\fi",
        "\\iftrue \\else\n{0}\\fi",
        "\\if0\n{0}\\fi",
        "\\begin{{verbatim}}\n{0}\\end{{verbatim}}",
        "\\begin{{lstlisting}}[language=TeX]\n{0}\\end{{lstlisting}}",
        "\\begin{{comment}}\n{0}\\end{{comment}}",
        "\\newcommand{{\\ignore}}[1]{{}}\\ignore{{\n{0}}}",
        "% % symlearn: check\n% \\[ 2 < 1 \\]",
        "\\verb|\\[ % symlearn: check| \\url{{a%20b}} \\verb+$$+",
        "% symlearn is described at its home page\n% symlearn check notes.tex",
    ],
)
def test_what_tex_does_not_typeset_is_not_read(tmp_path, hidden):
    text = hidden.format(checked(r"\[ 2 < 1 \]")) + f"\n{MARKED}\\end{{document}}\n" + checked(r"\[ 3 < 1 \]")
    assert readings(tmp_path, text) == readings(tmp_path, text, everything=True) == ["x < 1"]


def test_macros_and_steps_come_from_input_files_and_local_packages(tmp_path):
    save(tmp_path, r"\ProvidesPackage{mine}\RequirePackage{more}\def\@odd#1{\ifx#1\end\else\@odd\fi}\@odd", "mine.sty")
    save(tmp_path, "\\newcommand{\\a}{\\alpha}\n\\endinput\n\\def\\a{0}", "more.sty")
    save(tmp_path, r"\def\b{\beta}", "parts/macros.tex")
    save(tmp_path, "\n\\section{One}\n" + checked(r"\[ \a < \b \]"), "parts/one.tex")
    text = "\\documentclass{article}\\usepackage[x]{amsmath, mine}\\input parts/macros\n\\include{parts/one}\n" + MARKED
    assert [(e.id, reading(e)) for e in entries(tmp_path, text)] == [
        ("one.tex:3", "alpha < beta"),
        ("n.tex:4", "x < 1"),
    ]


def test_a_chapter_that_names_its_main_file_has_its_macros(tmp_path):
    save(tmp_path, "\\def\\a{\\alpha}\\begin{document}\\input{parts/one}\n" + MARKED, "main.tex")
    assert readings(tmp_path, "% !TEX root = ../main.tex\n" + checked(r"\[\a < 1\]"), "parts/one.tex") == ["alpha < 1"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (r"\def\a{\a}" + checked(r"\[ \a < 1 \]"), "never ends"),
        (r"\def\a{x\a\a}" + checked("\\[ \\a\n < \\a \\]"), "never ends"),
        (r"\def\a#1{\a{#1#1}}" + checked(r"\[ \a{x} < 1 \]"), "never ends"),
        (r"\def\a{\a}" + "\n% symlearn: opaque $\\a$\n", "never ends"),
        (r"\def\a{\def\b{}\a} \a" + "\n", "never ends"),
        (r"\def\a{1} \ifx\b\c \def\a{2} \fi" + checked(r"\[ \a < 1 \]"), "two definitions"),
        (r"\documentclass{a}\iftoggle{b}{\def\a{1}}{\def\a{2}}" + checked(r"\[ \a < 1 \]"), "two definitions"),
        ("\\input{n}\n", "cycle: n.tex -> n.tex"),
        ("\\input{lost}\n", "lost"),
        ("\\input{|touch made}\\write18{touch made}\n", "no such file"),
        (checked("\\begin{align} x < 2\n"), r"\begin{align} is not closed"),
        ("% symlearn: chek\n", "did you mean check?"),
        ("% symlern: check\n", "starts with 'symlearn:'"),
        ("% symlearn given $x > 0$\n", "starts with 'symlearn:'"),
        ("% symlearn: check\n\\section{Next}\n", "no display follows"),
        ("% symlearn: by Jensen\n", "at the end of a line of the step"),
        ("% symlearn: opaque $a + b$\n", "single terms"),
        ("% symlearn: function $f$ is convex\n", "cannot read 'is convex'"),
        ("% symlearn: assume $x > 0\n", "never closed"),
        ("% symlearn: let $x = x + 1$\n", "its own definition"),
        ("\\[ x\n% symlearn: given $x > 0$\n < 1 \\]\n", "before the display"),
        ("\\[ x < 1 \\] % symlearn: given $x < 0$\n", "before its display"),
        (checked(r"\[ 1 < 2 \]", "using eq:lost"), "no display has the label 'eq:lost'"),
        (checked(r"\[ 1 < 2 \label{a} \]", "using a"), "circular"),
    ],
)
def test_a_fault_is_one_error_and_the_rest_is_still_read(tmp_path, text, said):
    error, step = readings(tmp_path, f"{text}\\section{{On}}\n{MARKED}")
    assert error.startswith("error") and said in error and step == "x < 1"
    assert not (tmp_path / "made").exists()


def test_files_that_read_each_other_many_times_over_come_to_an_end(tmp_path):
    for level in range(30):
        save(tmp_path, rf"\input{{f{level + 1}}}" * 2, f"f{level}.tex")
    save(tmp_path, "", "f30.tex")
    assert "files are read in" in readings(tmp_path, r"\input{f0}")[0]


def test_assume_reaches_to_the_next_section_and_given_to_the_next_display(tmp_path):
    text = "% symlearn: assume $x > 0$\n% symlearn: let $y = 1$\n% symlearn: given $x < 2$\n\\[ x < 1 \\]\n"
    steps = entries(tmp_path, f"{text}\\subsection{{A}}\n% symlearn: let $y = 2$\n{MARKED}\\section*{{B}}\n{MARKED}")
    assert [(str(s.given), str(s.assumed)) for s in steps] == [
        ("(x < 2,)", "(x > 0, y == 1)"),
        ("()", "(x > 0, y == 2)"),
        ("()", "()"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, line_end):
    text = "%SymLearn :\xa0given $x > 0$ % déjà vu\n\\[ x\xa0< 1 \\quad \\text{(d'après Hölder)} \\] \n"
    (tmp_path / "n.tex").write_bytes(text.replace("\n", line_end).encode(encoding))
    [step] = read_notes(tmp_path / "n.tex").entries
    assert (step.id, reading(step)) == ("n.tex:2", "x < 1 given x > 0")


CHECK = "<!-- symlearn: check -->\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (CHECK + "$$x < 1$$", 2),
        (CHECK + "\n$$\nx < 1\n$$ {#eq-a}", 4),
        (CHECK + "```math\nx < 1\n```", 3),
        (CHECK + "```{math}\n:label: a\nx < 1\n```", 4),
        (CHECK + "\\[ x &lt; 1 \\]", 2),
        (CHECK + "\\\\[ x < 1 \\\\]", 2),
        (CHECK + "\\begin{align}\nx &< 1\n\\end{align}", 3),
        ("> " + CHECK + "> $$\n> x\n> < 1\n> $$", 4),
        ("<!--\nsymlearn: integers $n$\nsymlearn: check\n-->\n$$x < 1$$", 5),
        ("$\\newcommand{\\one}{1}$\n" + CHECK + "$$x < \\one$$", 3),
        ("$$\\def\\one{1}$$\n" + CHECK + "$$x < \\one$$", 3),
        (CHECK + "It is 50% sure, costs $5 or \\$\\$, and `$$` or ``a ` $$`` is code: $a<b$ $$x < 1$$", 2),
        ("```tex\n# no heading\n" + CHECK + "$$2 < 1$$\n```\n<!-- $$3 < 1$$ -->\n" + CHECK + "$$x < 1$$", 8),
        ("Like this:\n\n    " + CHECK + "    $$2 < 1$$\n\n" + CHECK + "$$x < 1$$", 7),
        ("- An item\n\n    " + CHECK + "    $$x < 1$$", 4),
        ("---\ntitle: $$\n---\n" + CHECK + "$$x < 1$$", 5),
    ],
)
def test_markdown(tmp_path, text, line):
    (tmp_path / "n.md").write_text(text)
    [step] = read_notes(tmp_path / "n.md").entries
    assert (step.id, reading(step)) == (f"n.md:{line}", "x < 1")


@pytest.mark.parametrize(
    ("between", "reaches"), [("## Next", 0), ("> ## Next", 0), ("Next\n====", 0), ("\n---\n", 1), ("#hash", 1)]
)
def test_a_heading_ends_the_reach_in_markdown(tmp_path, between, reaches):
    [step] = entries(tmp_path, f"<!-- symlearn: assume $x > 0$ -->\n\n{between}\n{CHECK}$$x < 1$$", "n.md")
    assert len(step.assumed) == reaches
