"""Chapter 1 of Franck Iutzeler, *Performance of (deep) learning models*: the best predictor, and the cost of learning.

A point z has the input X(z) and the label Y(z), and is drawn from the law P. The proofs are in symlearn/theory/risk.py.
"""

import symlearn as sl
from symlearn.theory import risk

# The square loss. fstar(x) is the mean of the label, given the input x.
sl.include(risk.bias_variance)
sl.include(risk.best_regression)
sl.include(risk.least_squares)
sl.include(risk.larger_class)

# The 0-1 loss. pstar(x) is the chance of the label 1, given the input x.
sl.include(risk.best_classifier)
sl.include(risk.fewest_errors)
