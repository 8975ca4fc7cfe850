"""The growth function and the VC dimension of a class, and the smallest facts about them that are cited.

An object F is a non-empty class of functions from one non-empty domain to {0, 1}. For an integer n >= 0, Pi(F, n)
is the largest number of label vectors that F gives to n points, which may repeat; Pi(F, 0) is 1.

VCdim(F) is a number, so it stands for the VC dimension only where that is finite, which is what FiniteVC(F) says.
Of any other class's VCdim(F), nothing is known.
"""

from ..proof.language.citations import cite
from ..proof.language.symbols import function

Pi = function("Pi", "object, real -> real", latex=r"\Pi_{#1}(#2)")
VCdim = function("VCdim", "object -> real", latex=r"\operatorname{VCdim}")
FiniteVC = function("FiniteVC", "object -> bool", latex=r"\operatorname{VCdim}(#1) < \infty")
CLASSES = (Pi, VCdim, FiniteVC)

IUTZELER = "Iutzeler, Performance of (deep) learning models"
ABERNETHY = "Abernethy, Lecture 25: VC Dimension of Neural Networks"

growth_counts = cite(
    "growth-counts",
    "Int(Pi(F, n)) and Pi(F, n) >= 1",
    f"{IUTZELER}, Definition 3.1",
    given="n >= 0",
    integers="n",
    functions=CLASSES,
    title="The growth function counts the label vectors of a non-empty class",
)

growth_at_most_all = cite(
    "rem-3.2",
    "Pi(F, n) <= 2**n",
    f"{IUTZELER}, Remark 3.2",
    given="n >= 0",
    integers="n",
    functions=CLASSES,
    title="There are 2^n label vectors in all",
)

vc_attained = cite(
    "vc-attained",
    "Int(VCdim(F)) and VCdim(F) >= 0 and Pi(F, VCdim(F)) == 2**VCdim(F)",
    f"{IUTZELER}, Definition 3.5",
    given="FiniteVC(F)",
    functions=CLASSES,
    title="A class of finite VC dimension shatters that many points",
)

vc_largest = cite(
    "vc-largest",
    "m <= VCdim(F)",
    f"{IUTZELER}, Definition 3.5",
    given=["FiniteVC(F)", "m >= 0", "Pi(F, m) == 2**m"],
    integers="m",
    functions=CLASSES,
    title="It shatters no more points than that",
)

vc_finite = cite(
    "vc-finite",
    "FiniteVC(F)",
    f"{IUTZELER}, Definition 3.5",
    given="ForAll(m, Int(m) and m >= 0 and m > b -> Pi(F, m) < 2**m)",
    functions=CLASSES,
    title="A class that shatters no more than b points has finite VC dimension",
)
