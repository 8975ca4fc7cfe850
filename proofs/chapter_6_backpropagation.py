"""Chapter 6 of Franck Iutzeler, *Performance of (deep) learning models*: backpropagation.

The printed example is recomputed exactly. Proposition 6.3 is proved for the example's architecture, for all weights
and inputs and any activation that is differentiable at the pre-activations, from the kernel's own derivatives.
"""

from symlearn.networks import Network, backprop, backprop_theorem, printed_example

SOURCE = "Iutzeler, Performance of (deep) learning models, section 6.1"

example = backprop(
    Network.layered(
        weights=[[[1, -1], [0, 1], [2, -2]], [[1, 1, -1], [2, 1, 1]]],
        biases=[[0, 1, -1], [0, 1]],
        v=[1, 1],
        activation="identity",
    ),
    x=[1, 2],
)

printed_example(
    "ex-backprop",
    example,
    {
        "g1": [-1, 3, -3],
        "g2": [5, -1],
        "f": 4,
        "eta2": [1, 1],
        "eta1": [3, 2, 0],
        # The 19 partial derivatives, each at the place of its parameter.
        "w1": [[3, 6], [2, 4], [0, 0]],
        "b1": [3, 2, 0],
        "w2": [[-1, 3, -3], [-1, 3, -3]],
        "b2": [1, 1],
        "v": [5, -1],
    },
    title="The worked example",
    source=SOURCE,
)

printed_example(
    "ex-backprop-by-hand",
    backprop(Network([2, 3, 2, 1], "identity"), x=[1, 2]),
    {
        "w1_3_2": "2*w2_1_3*v_1 + 2*w2_2_3*v_2",
        "b1_1": "w2_1_1*v_1 + w2_2_1*v_2",
        "w2_2_3": "(w1_3_1 + 2*w1_3_2 + b1_3)*v_2",
    },
    title="The three partial derivatives that the example finds by hand, as formulas in the weights",
    source=SOURCE,
)

backprop_theorem(
    "prop-6.3-widths-2-3-2",
    [2, 3, 2, 1],
    "sigma",
    title="Proposition 6.3 for the architecture of the example",
    source=SOURCE,
)
