import json
import random
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest
from flint import fmpq

from symlearn.cli.main import main
from symlearn.kernel.evaluation import Evaluator, working_precision
from symlearn.kernel.intervals import interval
from symlearn.kernel.parser import parse_term
from symlearn.kernel.terms import var
from tests.networks.samples import EXAMPLE, PRINTED, SKIP_EDGES

PROOFS = Path(__file__).parents[2] / "proofs" / "chapter_6_backpropagation.py"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(content, *options, encoding="utf-8"):
        Path("net.json").write_bytes((content if isinstance(content, str) else json.dumps(content)).encode(encoding))
        status = main(["backprop", "net.json", *options])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in options and out else out, err

    return run


def test_the_worked_example(run):
    status, fields, _ = run(EXAMPLE, "--json")
    assert status == 0
    assert {name: fields[name] for name in PRINTED} == PRINTED
    assert all(line in run(EXAMPLE)[1] for line in ("g1 = (-1, 3, -3)", "f = 4", "eta1 = (3, 2, 0)", "w1_1_2  6"))


class Dual:
    """value + slope*h, with h**2 = 0."""

    def __init__(self, value, slope=0):
        self.value, self.slope = value, slope

    def __add__(self, other):
        return Dual(self.value + other.value, self.slope + other.slope)

    def __mul__(self, other):
        return Dual(self.value * other.value, self.value * other.slope + self.slope * other.value)


@pytest.mark.parametrize(
    ("activation", "sigma"),
    [("identity", lambda g: g), ("relu", lambda g: g if g.value > 0 else Dual(0)), ("square", lambda g: g * g)],
)
def test_exact_on_rational_networks(run, activation, sigma):
    rng = random.Random(activation)

    def draw(count):
        return [f"{rng.randint(-99, 99)}/{rng.randint(1, 23)}" for _ in range(count)]

    weights = [[draw(n) for _ in range(m)] for n, m in pairwise([3, 4, 2, 3])]
    file = {"activation": activation, "x": draw(3), "weights": weights, "biases": [draw(4), draw(2), draw(3)]}
    file["v"] = draw(3)

    def output(varied):
        def dual(text, name):
            return Dual(Fraction(text), int(name == varied))

        def dot(texts, stem, values, start):
            return sum((dual(w, f"{stem}_{j + 1}") * values[j] for j, w in enumerate(texts)), start)

        a = [dual(text, "") for text in file["x"]]
        for k, (matrix, biases) in enumerate(zip(weights, file["biases"], strict=True), 1):
            a = [sigma(dot(row, f"w{k}_{i}", a, dual(biases[i - 1], f"b{k}_{i}"))) for i, row in enumerate(matrix, 1)]
        return dot(file["v"], "v", a, Dual(0))

    fields = run(file, "--json")[1]
    assert len(fields["partials"]) == 38
    assert fields["output"] == str(output(None).value)
    assert fields["partials"] == {name: str(output(name).slope) for name in fields["partials"]}


def test_decimals_are_exact_and_long_numbers_are_written(run):
    file = '{"activation": "square", "x": [0.1], "weights": [[[%s]]], "biases": [[0]], "v": [1e0]}'
    assert run(file % "3.00000000000000000001", "--json")[1]["pre_activations"] == [[f"{3 * 10**20 + 1}/{10**21}"]]
    assert run(file % ("1" + "0" * 5000), "--json")[1]["output"] == "1" + "0" * 9998


def test_irrational_values_are_exact_with_certified_digits(run):
    file = EXAMPLE | {"activation": "tanh"}
    fields = run(file, "--json", "--digits", "20")[1]
    assert (fields["activations"][0][0], fields["digits"]["activations"][0][0]) == (
        "-tanh(1)",
        "-0.76159415595576488812",
    )
    assert "a1_1 = -tanh(1) ~ -0.761594155955765" in run(file)[1]


def test_long_values_name_their_steps_and_read_back(run):
    matrix = [[1, "1/2"], [-1, 2]]
    file = {"activation": "sigmoid", "x": [1, 2], "weights": [matrix] * 14, "biases": [[1, 0]] * 14, "v": [1, 1]}
    fields = run(file, "--json")[1]
    with working_precision(200):
        known = {}
        for name, text in fields["where"].items():
            known[var(name)] = Evaluator(known).value(parse_term(text))
        for name, text in fields["partials"].items():
            value = interval(Evaluator(known).value(parse_term(text)) or fmpq(0))
            assert float(value.low) == pytest.approx(float(fields["digits"]["partials"][name] or text), rel=1e-13)


def test_a_thousand_layers(run):
    file = {"activation": "tanh", "x": [1], "weights": [[[2]]] * 1000, "biases": None, "v": [1]}
    status, out, _ = run(file)
    assert status == 0
    assert "f = tanh(g1000_1) ~ 0.957504024077269" in out


def test_a_kink_needs_a_choice(run):
    file = EXAMPLE | {"activation": "relu", "x": [1, 1]}
    status, out, err = run(file)
    assert (status, out) == (2, "")
    assert "net.json: unit 1 of layer 1 has the pre-activation 0, where relu has no derivative" in err
    assert run(file, "--json", "--at-kink", "right")[1]["partials"]["b1_1"] == "3"
    assert run(file | {"at_kink": 0}, "--json")[1]["kinks"] == ["unit 1 of layer 1"]
    assert "no derivative at: unit 1 of layer 1" in run(file | {"at_kink": 0})[1]


def test_one_changed_digit_is_caught(run):
    assert run(EXAMPLE | PRINTED, "--match")[:2] == (0, "All 30 printed values match exactly.\n")
    changed = EXAMPLE | PRINTED | {"eta": [["3", "5", "0"], ["1", "1"]]}
    assert run(changed, "--match")[:2] == (1, "eta1_2 is printed as 5, but it is 2\n")
    status, fields, _ = run(changed, "--match", "--json")
    assert (status, fields["mismatches"]) == (1, [{"name": "eta1_2", "printed": "5", "right": "2", "certain": True}])
    assert run(EXAMPLE, "--match")[0] == 2


def test_printed_values_in_another_file(run):
    file = EXAMPLE | {"activation": "tanh"}
    Path("printed.json").write_text('{"f": 0.3620}')
    assert [run(file, "--printed", "printed.json", *flag)[0] for flag in ([], ["--rounded"])] == [1, 0]
    Path("printed.json").write_text(json.dumps(run(file, "--json")[1]))
    assert run(file, "--printed", "printed.json")[0] == 0


def test_the_certificate_is_verified(run):
    assert run(EXAMPLE | {"activation": "relu"}, "--certificate", "c.json")[0] == 0
    assert main(["verify", "c.json"]) == 0
    assert run(EXAMPLE, "--certificate", "net.json")[0] == 2
    assert json.loads(Path("net.json").read_text()) == EXAMPLE


@pytest.mark.parametrize(
    ("file", "name", "partial"),
    [
        ({"activation": "relu", "edges": [[*edge, 2] for edge in SKIP_EDGES], "x": [1, 2]}, "w_a_x2", "12"),
        ({"activation": "square", "edges": [["x", "h"], ["h", "f"]], "biases": "none"}, "w_f_h", "w_h_x**2*x**2"),
        ({"activation": "sigma", "widths": [1, 1, 1], "parameters": {"w1_1_1": 0}}, "v_1", "sigma(b1_1)"),
        (EXAMPLE | {"activation": {"cuts": [0], "pieces": [0, "t^2"]}}, "v_1", "81"),
        (EXAMPLE | {"x": None, "samples": [{"x": [1, 2], "y": 3}]}, "v_1", "10"),
        (EXAMPLE | {"v": [[0, 0], [0, 0]], "output_bias": [0, 0], "label": 1}, "b3_2", "1/2"),
    ],
)
def test_other_kinds_of_file(run, file, name, partial):
    assert run(file, "--json")[1]["partials"][name] == partial
    assert partial in run(file)[1]


def test_symbolic_kinks_are_listed(run):
    assert run({"activation": "relu", "widths": [1, 1, 1]}, "--json")[1]["conditions"] == ["w1_1_1*x_1 + b1_1 != 0"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_as_people_save_them(run, encoding):
    text = "\r\n" + json.dumps([EXAMPLE | {"title": "Été"}], indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert run(text, "--json", encoding=encoding)[1]["partials"] == PRINTED["partials"]


def test_both_spellings_of_an_accent_name_one_node(run):
    edges = [["x", "\u00e9", 2], ["e\u0301", "y", 3]]
    file = {"activation": "relu", "edges": edges, "biases": {"e\u0301": 1}, "x": [1]}
    assert run(file, "--json")[1]["output"] == "9"


def test_a_file_written_by_hand(run):
    text = """```json
    // Sheet 3
    {"title": "1/2, ] // kept", "activation": "ReLU",  /* no
     biases */ "weights": [[[1/3, -1 / 4],],], "x": [6, 4], "v": [2],  // the output
    }
    ```"""
    assert run(text, "--json")[1]["output"] == "2"
    assert r"\section*{1/2, ] // kept}" in run(text, "--latex")[1]
    assert "line 4" in run(text.replace("[6, 4]", "[6 4]"))[2]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("", "the file is empty"),
        ("[1, 2]", "one JSON object"),
        ('{"x": [1,\n 2', "line 2, column 3: this is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"x": [1], "x": [2]}', '"x" is given twice'),
        ({"x": [1]}, 'a network needs "weights"'),
        (EXAMPLE | {"activation": None}, '"activation" is missing'),
        (EXAMPLE | {"activation": "swish\x1b[2J"}, "unknown activation 'swish\\x1b[2J'"),
        (EXAMPLE | {"x": None}, '"x", the input, is missing'),
        (EXAMPLE | {"x": [1, float("inf")]}, "entry 2 of x: 'Infinity' is not a real number"),
        (EXAMPLE | {"x": [1, "N/A"]}, "entry 2 of x: 'N/A' is not a real number"),
        (EXAMPLE | {"biases": None, "bias": EXAMPLE["biases"]}, 'no field "bias"; did you mean "biases"?'),
        (EXAMPLE | {"biases": [[0, 1], [0, 1]]}, "the biases of layer 1: found 2 values"),
        (EXAMPLE | {"widths": [2, 3, 3, 1]}, "the weights have the widths [2, 3, 2, 1]"),
        ({"activation": "relu", "edges": [["a", "b", 1], ["b", "a", 1]]}, "cycle: a -> b -> a"),
        ('{"x": 1e99999999999999999999}', "the exponent of 1e99999999999999999999 is too large"),
        ("/* " * 50_000, "the file is empty"),
        ({"activation": "relu", "widths": [10**12, 1]}, "at most 10,000,000"),
        ({"activation": "relu", "widths": [3000, 3000, 1]}, "at most 250,000 may be symbols"),
        ({"activation": "relu", "widths": [1] * 100_001}, "100,000 layers, and the most is 5,000"),
        (EXAMPLE | {"activation": "((t + 1)**100)**100"}, "degree above 100"),
        (EXAMPLE | {"activation": {"cuts": [*range(101)], "pieces": [*range(102)]}}, "101 cuts or cases"),
        (EXAMPLE | {"activation": "If(Int(t), 1, 0)"}, "must be inequalities or equations"),
        (EXAMPLE | {"activation": "factorial(t)", "x": [10**12, 0]}, "a factorial in the formula is too large"),
        *[
            (EXAMPLE | {"x": [1, value]}, "in the formula is too large to work out")
            for value in (
                "((9*pi)**9999)**9999",
                "2**(10**12 + sqrt(2))",
                "exp(10**12*log(3))",
                "factorial(factorial(20) + 1)",
                "sqrt(10**9999 + 7)",
            )
        ],
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_files(run, file, message):
    status, out, err = run(file, "--json")
    assert (status, out) == (2, "")
    assert "net.json: " in err
    assert message in err


def checked(capsys, *words):
    status = main(["check", "--json", *words])
    return status, {row["id"]: row for row in map(json.loads, capsys.readouterr().out.splitlines())}


def test_check_lists_the_example_as_checked_and_the_proposition_as_proved(tmp_path, capsys):
    status, rows = checked(capsys, str(PROOFS), "--certificates", str(tmp_path))
    assert status == 0
    assert [row["status"] for row in rows.values()] == ["checked", "checked", "proved"]
    assert rows["ex-backprop"]["detail"] == "All 30 printed values match exactly."
    assert main(["verify", str(tmp_path)]) == 0


def test_check_fails_on_one_changed_digit(tmp_path, capsys):
    (tmp_path / "changed.py").write_text(PROOFS.read_text().replace('"v": [5, -1]', '"v": [6, -1]'))
    status, rows = checked(capsys, str(tmp_path))
    assert (status, rows["ex-backprop"]["status"]) == (1, "mismatch")
    assert rows["ex-backprop"]["reason"] == "v_1 is printed as 6, but it is 5"
