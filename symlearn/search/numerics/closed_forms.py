"""Short exact names for numbers that are known to many digits.

Lattice reduction needs those digits. refutation/recognition.py names a float with a few, from a short list of forms.
"""

from __future__ import annotations

from collections.abc import Iterator

from flint import arb, fmpq, fmpz_mat

from ...kernel.terms import PI, ZERO, Term, call, num

MAX_HEIGHT = 20  # bits of a coefficient


def simplest_between(low: fmpq, high: fmpq) -> fmpq:
    """The rational of least denominator in a closed interval."""
    if low <= 0 <= high:
        return fmpq(0)
    if high < 0:
        return -simplest_between(-high, -low)
    if low.ceil() <= high:
        return fmpq(low.ceil())
    whole = low.floor()
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))


def algebraic(x: arb, bits: int) -> Term | None:
    """x as a short rational or quadratic irrational, if it agrees with one to this many bits."""
    if not (x.is_finite() and abs(x) < 2**MAX_HEIGHT):
        return None
    if abs(x.mid()) < arb(2) ** -bits:  # as a fraction, a tiny midpoint could outgrow the memory
        return ZERO
    exact: fmpq = x.mid().fmpq()
    rational = simplest_between(exact - fmpq(1, 2**bits), exact + fmpq(1, 2**bits))
    if rational.height_bits() <= MAX_HEIGHT:
        return num(rational)
    rows = [[*[int(i == k) for i in range(3)], int((exact**k * 2**bits).floor())] for k in range(3)]
    c, b, a, _ = (fmpq(entry) for entry in fmpz_mat(rows).lll().tolist()[0])
    if not a or max(k.height_bits() for k in (a, b, c)) > MAX_HEIGHT // 2 or b * b <= 4 * a * c:
        return None
    centre, spread = -b / (2 * a), call("sqrt", (b * b - 4 * a * c) / (4 * a * a))
    return num(centre) + spread if exact > centre else num(centre) - spread


def names(x: arb, bits: int) -> Iterator[Term]:
    """Closed forms that agree with x. They are guesses."""
    if found := algebraic(x, bits):
        yield found
    if (found := algebraic(x.exp(), bits)) and found is not ZERO:
        yield call("log", found)
    if x > 0 and (found := algebraic(x.log(), bits)):
        yield call("exp", found)
    for scale, term in ((arb.pi(), PI), (1 / arb(2).log(), 1 / call("log", 2))):
        if found := algebraic(x / scale, bits):
            yield found * term
