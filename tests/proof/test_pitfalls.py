import pytest

from symlearn.proof.statement import state


@pytest.mark.parametrize(
    ("given", "note"),
    [
        ("ForAll(z, abs(At(z, 2)) <= 1)", "seems false"),
        ("ForAll(z, abs(At(z, 2)) <= B)", "seems false"),
        ("Expect(log(x), (x, P)) <= 1", "ForAll(x, x > 0), which seems false"),
        ("Derivative(max(x, 0)**2, x) == 0", "defined only where x != 0"),
        ("ForAll(z, abs(f(At(z, 2))) <= B)", None),
        ("ForAll(z, Member(z, F) -> abs(At(z, 2)) <= 1)", None),
        ("ForAll(z, At(z, 2)**2 >= -B)", None),
        ("Derivative(log(x)*f(x), x) == 0", None),
    ],
)
def test_a_hypothesis_that_says_more_than_it_seems_to_gets_a_note(given, note):
    notes = state("1 < 0", [given], functions={"f": "real -> real"}).notes
    assert [note in text for text in notes] == [True] if note else not notes
