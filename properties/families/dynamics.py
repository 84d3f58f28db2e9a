"""Maps of a finite space, built from cycles and from the points that fall into them."""

from dataclasses import dataclass

from stochcheck.oracle.arithmetic import Array, zeros
from stochcheck.properties.families.chains import start
from stochcheck.properties.families.draw import Draw

MOST_POINTS = 6


@dataclass(frozen=True)
class Dynamics:
    """A map, a law on its points, and a random variable."""

    S: list[int]
    p: Array
    X: Array


def preserving_maps(draw: Draw) -> Dynamics:
    """A map with up to three cycles, and a law that is uniform on each, and may leave one out."""
    S: list[int] = []
    cycles = []
    for _ in range(draw.choice([1, 2, 2, 3])):
        if room := MOST_POINTS - len(S):
            cycle = list(range(len(S), len(S) + draw.integer(1, min(4, room))))
            cycles.append(cycle)
            S += [*cycle[1:], cycle[0]]
    for _ in range(draw.integer(0, min(2, MOST_POINTS - len(S)))):
        S.append(draw.integer(0, len(S) - 1))
    p = zeros(len(S))
    charged = cycles if draw.flag() else cycles[1:] or cycles
    for cycle, weight in zip(charged, draw.law(len(charged)), strict=True):
        p[cycle] = weight / len(cycle)
    order = draw.permutation(len(S))
    relabelled = [order.index(S[point]) for point in order]
    return Dynamics(relabelled, p[order], draw.tenths(len(S), bound=30, nonzero=True))


def maps(draw: Draw) -> Dynamics:
    """As `preserving_maps`, but half of the laws are drawn with no regard to the map."""
    model = preserving_maps(draw)
    return Dynamics(model.S, start(draw, len(model.S)), model.X) if draw.flag() else model


def tickets(draw: Draw) -> list[int]:
    """Equally likely tickets, each of which names one of up to four points."""
    return [draw.integer(0, 3) for _ in range(draw.integer(1, 9))]


def repeating_sequences(draw: Draw) -> tuple[list[int], list[int]]:
    """An infinite sequence of digits, as a head and a cycle that follows it for ever."""
    head, cycle = draw.integer(0, 3), draw.integer(1, 4)
    digits = draw.permutation(10)
    return digits[:head], digits[head : head + cycle]
