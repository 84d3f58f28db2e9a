"""The moves within one closed class of a chain."""

import numpy as np

from stochcheck.oracle.arithmetic import Array, diag, ones, ratio, zeros
from stochcheck.properties.families.conditions import Has
from stochcheck.properties.families.draw import Draw

_SPARSE_SHAPES = ["anywhere", "line", "ring", "anywhere", "line", "ring", "star", "restart"]


def law_on(draw: Draw, support: list[int], k: int) -> Array:
    """A law on k states that is positive on `support` alone."""
    law = zeros(k)
    law[support] = draw.law(len(support))
    return law


def closed_class(draw: Draw, has: Has, k: int) -> Array:
    """An irreducible transition matrix with the pattern that `has` asks for."""
    if "special" in has:
        return _special(draw, k)
    if "nearly-special" in has:
        P = _special(draw, k)
        return P + (closed_class(draw, frozenset(), k) - P) * ratio(3, 10**6)
    entries = draw.for_entries(k * k)
    return np.array([law_on(entries, support, k) for support in _supports(draw, has, k)])


def _special(draw: Draw, k: int) -> Array:
    """A matrix for which there is a short cut, or seems to be."""
    law, other = draw.law(k), draw.law(k)
    circulant = np.array([np.roll(law, state) for state in range(k)])
    symmetric = (circulant + circulant.T) / 2
    moving = symmetric * other  # in detailed balance with `other`
    kinds = {
        "equal rows": np.array([law] * k),
        "circulant": circulant,
        "symmetric": symmetric,
        "equal rows but one": np.array([law] * (k - 1) + [other]),
        "doubly stochastic": circulant[draw.permutation(k)],
        "reversible": moving + diag(1 - moving.sum(axis=1)),
        "uniform, if its rows can sum to exactly 1": circulant if 1000 % k else ones(k, k) / k,
    }
    return draw.in_turn(list(kinds.values()))


def _supports(draw: Draw, has: Has, k: int) -> list[list[int]]:
    states = list(range(k))
    following = [(state + 1) % k for state in states]
    if has & {"periodic", "nearly-periodic"} and k > 1:
        period = k if "reducible" in has and k <= 6 else draw.in_turn([draw.integer(2, k), k])
        return [states[(state + 1) % period :: period] for state in states]
    if "cycles" in has:
        supports = [[state] for state in following]
        if k > 2 and draw.in_turn([True, False, True]):
            supports[-1].append(draw.integer(1, k - 2))
        return supports
    if not has & {"zeros", "steep"}:
        return [states] * k
    shape = "line" if "steep" in has else draw.choice(_SPARSE_SHAPES)
    if shape == "anywhere":
        return [sorted({state, *(draw.choice(states) for _ in "ab")}) for state in following]
    shapes = {
        "line": [states[max(state - 1, 0) : state + 2] for state in states],
        "ring": [sorted({(state - 1) % k, (state + 1) % k}) for state in states],
        "star": [states, *([0, state] for state in states[1:])],
        "restart": [sorted({0, state}) for state in following],
    }
    if shape == "ring" and k % 2 == 0:  # or it would be periodic
        shapes["ring"][0].insert(0, 0)
    return shapes[shape]
