"""Limits on size. FLINT aborts the interpreter when it runs out of memory, so each is checked beforehand."""

from collections.abc import Callable
from contextvars import ContextVar

MAX_DEPTH = 200  # nesting of a term
MAX_BRACKETS = 100  # nesting of a text
MAX_TEXT = 1_000_000  # characters of one formula
MAX_TEXT_BITS = 50_000_000  # of all the numbers in one formula
MAX_SUBSTITUTION = 500_000  # nodes that one substitution for declared symbols may build
MAX_FACTORS = 500  # of a product that is differentiated
MAX_BITS = 1_000_000  # of an exact rational; a larger value is enclosed in an interval
MAX_EXPANDED_POWER = 1_000  # a larger literal power is an atom of the algebra
MAX_MONOMIAL_PRODUCTS = 4_000_000  # in one multiplication of polynomials
MAX_POLYNOMIAL_BITS = 2_000_000_000  # of one product, or one Sturm sequence
MAX_IDENTITY_BITS = 8_000_000_000  # of all the polynomials in one identity
MAX_MONOMIALS = 20_000  # of a polynomial that is written out as a term
MAX_EXP_BITS = 4_096  # of the whole multiples of one unit into which the arguments of exp are split
MAX_ATOMS = 5_000  # in one identity
MAX_STURM_DEGREE = 400
MAX_SUMMANDS = 300_000  # in one evaluation
MAX_SUMMAND_WORK = 4_000_000  # operations under the sums of one evaluation; those on long numbers count more
MAX_PRECISION = 65_536  # bits
MAX_TAYLOR_ORDER = 40
MAX_LOGIC_STEPS = 500_000  # in one propositional inference

# These limits bound one operation. To bound many together, a caller sets a function that raises to end the work.
WATCH: ContextVar[Callable[[], None] | None] = ContextVar("watch", default=None)


def checkpoint() -> None:
    """Each loop that a short input can make long or large passes here."""
    if watch := WATCH.get():
        watch()
