"""Hidden chains with a whole law for what each regime emits, and a short sample."""

from dataclasses import dataclass

import numpy as np

from stochcheck.oracle.arithmetic import Array, ratio
from stochcheck.properties.families.chains import chains, start
from stochcheck.properties.families.draw import Draw
from stochcheck.properties.families.regimes import GaussianHiddenChain, possible_path


@dataclass(frozen=True)
class SymbolChain:
    """Regime i emits symbol y with probability emission[y, i]. The symbols `seen` are possible."""

    P: Array
    q0: Array
    emission: Array
    seen: list[int]


def symbol_chain(draw: Draw) -> SymbolChain:
    """A small chain of any structure, two or three symbols, and one or two observations."""
    hidden, symbols = chains(states=3)(draw), draw.integer(2, 3)
    emission = np.array([start(draw, symbols) for _ in hidden.P]).T
    path = possible_path(draw, hidden.P, hidden.q0, draw.integer(1, 2))
    seen = [draw.choice(np.flatnonzero(emission[:, state]).tolist()) for state in path]
    return SymbolChain(hidden.P, hidden.q0, emission, seen)


def normal_chain(draw: Draw) -> GaussianHiddenChain:
    """A small chain of any structure, and up to three normal observations."""
    hidden = chains(states=3)(draw)
    variances = np.array([ratio(draw.integer(3, 40), 10) for _ in hidden.P])
    means, y = draw.tenths(len(hidden.P), bound=20), draw.tenths(draw.integer(1, 3), bound=30)
    return GaussianHiddenChain(hidden.P, hidden.q0, means, variances, y)
