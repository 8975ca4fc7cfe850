import random
from itertools import combinations

from symlearn.notes.export.graph import NODE_WIDTH, graphs, laid_out
from symlearn.notes.export.items import Item, Section
from symlearn.notes.export.markup import Target


def items(uses):
    made = []
    for number, earlier in enumerate(uses):
        made.append(item := Item(None, "proved", uses={place: made[place] for place in earlier}))
        item.target = Target(f"sl:{number}", "Lemma", number, str(number))
    return made


def test_arrows_pass_through_hidden_lemmas_and_implied_ones_are_left_out():
    a, hidden, b, c, alone = items([[], [0], [1], [0, 2], []])
    [graph] = graphs(Section("", [a, b, c, alone], True), {a, b, c, alone})
    assert {item: list(used) for item, used in graph.items()} == {a: [], b: [a], c: [b]}


def test_arrows_point_down_and_boxes_do_not_overlap():
    draw = random.Random(3)
    made = items([draw.sample(range(number), min(number, draw.randint(0, 3))) for number in range(70)])
    drawn = list(graphs(Section("", made, True), set(made)))
    assert {item for graph in drawn for item in graph if graph[item]} == {item for item in made if item.uses}
    for layout in map(laid_out, drawn):
        assert all(layout.nodes[used][1] > layout.nodes[item][1] for used, _, item in layout.arrows)
        for (x, y), (other_x, other_y) in combinations(layout.nodes.values(), 2):
            assert y != other_y or abs(x - other_x) > NODE_WIDTH - 0.01
