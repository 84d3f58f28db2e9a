"""Processes with stationary increments: functions of recent shocks, and rewards on a chain."""

from dataclasses import dataclass, replace

import numpy as np

from stochcheck.oracle import chain
from stochcheck.oracle.arithmetic import Array, Number, eye, zeros
from stochcheck.properties.families import matrices
from stochcheck.properties.families.chains import chains
from stochcheck.properties.families.draw import Draw, Model
from stochcheck.properties.families.systems import System, plain_system


@dataclass(frozen=True)
class Window:
    """X[t] = table[W[t-q], ..., W[t]] for independent shocks of this law, with a path of them."""

    law: Array
    table: Array
    y0: Number
    shocks: tuple[int, ...]

    @property
    def q(self) -> int:
        """The number of past shocks that matter."""
        return self.table.ndim - 1

    @property
    def values(self) -> Array:
        """The table in dictionary order."""
        return self.table.ravel()

    def read(self, values: Array, shocks: tuple[int, ...], t: int) -> Number:
        """A function of the window at date t, on a path of shocks that begins with W[-q]."""
        return values.reshape(self.table.shape)[shocks[t : t + self.q + 1]]

    def latest(self, values: Array, shocks: tuple[int, ...]) -> Number:
        """A function of the window at the last date of a path."""
        return self.read(values, shocks, len(shocks) - self.q - 1)

    def total(self, shocks: tuple[int, ...]) -> Number:
        """X[1] + X[2] + ..., until the shocks run out."""
        return sum(self.read(self.values, shocks, t) for t in range(1, len(shocks) - self.q))


def windows(draw: Draw) -> Window:
    """Non-linear moving averages of order 0 to 2, whose shocks have unequal probabilities."""
    k, q = draw.choice([(2, 1), (2, 2), (3, 1), (2, 2), (2, 0), (3, 0)])
    table = draw.tenths(*[k] * (q + 1), bound=30)
    shocks = tuple(draw.integer(0, k - 1) for _ in range(q + 4))
    return Window(draw.law(k), table, draw.tenth(30), shocks)


@dataclass(frozen=True)
class Driven:
    """A shock w of this law moves the state x to successor[x, w], and adds kappa[x, w] to Y."""

    law: Array
    successor: Array
    kappa: Array


def driven(draw: Draw) -> Driven:
    """Two shocks may lead to the same state, so the states need not reveal the increment."""
    k, w = draw.integer(1, 3), draw.integer(2, 3)
    successor = np.array([[draw.integer(0, k - 1) for _ in range(w)] for _ in range(k)])
    return Driven(draw.law(w), successor, draw.tenths(k, w, bound=30))


@dataclass(frozen=True)
class Rewarded:
    """A chain with one closed class, a function f of its state, a reward on moves, and a path."""

    P: Array
    q0: Array
    f: Array
    reward: Array
    y0: Number
    path: tuple[int, ...]


def rewarded(aperiodic: bool = False, states: int = 4) -> Model[Rewarded]:
    """One reward in five is a constant plus f(x') - f(x), so that its martingale is 0."""

    def model(draw: Draw) -> Rewarded:
        drawn = chains(one_class=True, states=states)(draw)
        P, f, k = drawn.P, drawn.f, len(drawn.P)
        if aperiodic and chain.period(P) > 1:
            P = (P + eye(k)) / 2
        reward = draw.tenth() + f - f[:, None] if draw.flag(5) else draw.tenths(k, k, bound=30)
        path = [draw.integer(0, k - 1)]
        for _ in range(3):
            path.append(draw.choice(np.flatnonzero(P[path[-1]]).tolist()))
        return Rewarded(P, drawn.q0, f, reward, draw.tenth(30), tuple(path))

    return model


def nilpotent_systems(draw: Draw) -> System:
    """One shock and one series, with A^n = 0: the state forgets all but its last n shocks."""
    n = draw.choice([2, 3, 1])
    A = np.where(np.tri(n, k=-1, dtype=bool), draw.tenths(n, n, nonzero=True), zeros(n, n))
    return replace(plain_system(draw, frozenset(), n, 1, 1), A=matrices.sheared(draw, A))
