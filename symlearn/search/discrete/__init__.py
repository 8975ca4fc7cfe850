"""Methods for whole numbers: sums, products, factorials, binomials, floors and induction."""
