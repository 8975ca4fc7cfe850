"""What it means to shatter points, in terms of the functions of a class. Only that definition is cited.

Classifiers(F, X) says that F is a non-empty class of functions from the set X to {0, 1}, each taken to be 0 outside X.
Each object is a list S, of any objects item(S, i), and a vector y, of any numbers coordinate(y, i). A labelling is
written as the signs of a vector, so that a formula can range over all of them.
"""

from ..proof.language.citations import cite
from ..proof.language.symbols import define, function
from .classes import CLASSES, IUTZELER
from .covering import coordinate, item
from .samples import value

EACH_POINT = "ForAll(i, Int(i) and 1 <= i <= m -> {})".format

Classifiers = function("Classifiers", "object, object -> bool")
sgn = define("sgn(t)", "If(t >= 0, 1, 0)", latex=r"\operatorname{sgn}")
Fits = define(
    "Fits(h, S, y, m)",
    EACH_POINT("value(h, item(S, i)) == sgn(coordinate(y, i))"),
    functions=[value, item, coordinate, sgn],
)
SHATTERING = (*CLASSES, Classifiers, Fits)

_IN_DOMAIN = EACH_POINT("Member(item(S, i), X)")
_SHATTERED = "ForAll(y, Exists(h, Member(h, F) and Fits(h, S, y, m)))"

all_labellings = cite(
    "shattered-counted",
    "Pi(F, m) == 2**m",
    f"{IUTZELER}, Definition 3.1",
    given=["Classifiers(F, X)", "m >= 1", _IN_DOMAIN, _SHATTERED],
    integers="m",
    functions=SHATTERING,
    title="A class that gives m points each labelling has 2^m label vectors",
)

some_points = cite(
    "shattered-points",
    f"Exists(S, {_IN_DOMAIN} and {_SHATTERED})",
    f"{IUTZELER}, Definition 3.1",
    given=["Classifiers(F, X)", "m >= 1", "Pi(F, m) == 2**m"],
    integers="m",
    functions=SHATTERING,
    title="A class with 2^m label vectors gives some m points each labelling",
)
