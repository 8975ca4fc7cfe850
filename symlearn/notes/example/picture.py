"""Draw a network in TikZ: one column for each layer, with skip edges bent clear of the nodes that they pass."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import dist, hypot

from ...networks.wiring import Wiring

Point = tuple[float, float]
Curve = tuple[Point, Point, Point]  # a quadratic Bezier curve: start, control, end

_PAGE_WIDTH, _PAGE_HEIGHT, _RADIUS = 14.5, 8.5, 0.45  # cm
_BENDS = (0, *[side * step * 0.4 for step in range(1, 14) for side in (1, -1)])
_LABEL_PLACES = sorted((step / 40 for step in range(8, 33)), key=lambda share: abs(share - 0.5))


def network_picture(wiring: Wiring, nodes: Sequence[str], weights: Mapping[str, str]) -> str:
    """`nodes` labels each node in order. The weights are written on their edges only if all can be read there."""
    widths = [len(wiring.inputs), *map(len, wiring.layers)]
    across = min(3.6, _PAGE_WIDTH / len(wiring.layers))
    down = min(1.9, _PAGE_HEIGHT / max(1, max(widths) - 1))
    places = [(k * across, ((width - 1) / 2 - i) * down) for k, width in enumerate(widths) for i in range(width)]
    units = [unit for layer in wiring.layers for unit in layer]
    edges = [
        (source, target, name)
        for target, unit in enumerate(units, len(wiring.inputs))
        for source, name in zip(unit.sources, unit.weights, strict=True)
    ]
    curves: list[Curve] = []
    for source, target, _ in edges:
        curves.append(_route(places[source], places[target], places, curves, across))
    spots = _label_spots(curves, places) if weights else None
    lines = [
        r"\begin{tikzpicture}[>=stealth,",
        rf"  unit/.style={{circle, draw, fill=white, minimum size={2 * _RADIUS}cm, inner sep=1pt, font=\small}},",
        r"  input/.style={unit, fill=black!8},",
        # The frame keeps an edge from being read as a minus sign.
        r"  weight/.style={draw=black!40, rounded corners=2pt, fill=white, inner sep=2pt, font=\footnotesize}]",
    ]
    for i, (place, label) in enumerate(zip(places, nodes, strict=True)):
        lines.append(rf"  \node[{'input' if i < len(wiring.inputs) else 'unit'}] (n{i}) at {_at(place)} {{${label}$}};")
    for (source, target, _), (start, control, end) in zip(edges, curves, strict=True):
        pulls = " and ".join(_at(_between(tip, control, 2 / 3)) for tip in (start, end))
        path = "--" if control == _between(start, end, 0.5) else f".. controls {pulls} .."
        lines.append(rf"  \draw[->, black!60] (n{source}) {path} (n{target});")
    if spots:
        lines += [rf"  \node[weight] at {_at(s)} {{${weights[e[2]]}$}};" for e, s in zip(edges, spots, strict=True)]
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _at(point: Point) -> str:
    return f"({point[0]:.2f}, {point[1]:.2f})"


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _on(curve: Curve, share: float) -> Point:
    return _between(_between(curve[0], curve[1], share), _between(curve[1], curve[2], share), share)


def _trace(curve: Curve) -> list[Point]:
    return [_on(curve, step / 40) for step in range(41)]


def _route(start: Point, end: Point, places: list[Point], earlier: list[Curve], across: float) -> Curve:
    """The least bent curve that keeps clear of the other nodes, and does not run along an earlier edge."""
    middle, length = _between(start, end, 0.5), dist(start, end)
    if end[0] - start[0] < 1.5 * across:
        return start, middle, end
    normal = (start[1] - end[1]) / length, (end[0] - start[0]) / length
    outward = 1 if middle[1] >= 0 else -1
    others = [place for place in places if place not in (start, end)]
    drawn = [point for curve in earlier if curve[2][0] - curve[0][0] > 1.5 * across for point in _trace(curve)]

    def cost(curve: Curve) -> float:
        trace = _trace(curve)
        crowding = sum(max(0, _RADIUS + 0.3 - min(dist(place, point) for point in trace)) for place in others)
        alongside = sum(any(dist(point, other) < 0.2 for other in drawn) for point in trace[6:-6:2])
        return 100 * crowding + 0.5 * alongside + dist(curve[1], middle)

    controls = [(middle[0] + normal[0] * bend * outward, middle[1] + normal[1] * bend * outward) for bend in _BENDS]
    return min([(start, control, end) for control in controls], key=cost)


def _label_spots(curves: list[Curve], places: list[Point]) -> list[Point] | None:
    """A spot on each edge that is far from the nodes, the other labels and the other edges."""
    if len(curves) > 40:
        return None
    traces = [_trace(curve) for curve in curves]
    spots: list[Point] = []
    for i, curve in enumerate(curves):
        crossing = [point for j, trace in enumerate(traces) if j != i for point in trace]

        def room(spot: Point, crossing: list[Point] = crossing) -> float:
            """1 or more is enough."""
            labels = [hypot((spot[0] - x) / 0.7, (spot[1] - y) / 0.48) for x, y in spots]
            nodes = [dist(spot, place) / (_RADIUS + 0.35) for place in places]
            return min(1.7, *labels, *nodes, *[dist(spot, point) / 0.22 for point in crossing])

        spot = max((_on(curve, share) for share in _LABEL_PLACES), key=room)
        if room(spot) < 1:
            return None
        spots.append(spot)
    return spots
