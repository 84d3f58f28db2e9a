"""Statistical models: a truth beside a rival, families with a parameter, and samples."""

from dataclasses import dataclass

import numpy as np

from stochcheck.oracle.arithmetic import Array, Number, ratio, zeros
from stochcheck.properties.families import matrices
from stochcheck.properties.families.armas import AUTOREGRESSIVE, arma
from stochcheck.properties.families.chains import chains, start
from stochcheck.properties.families.conditions import some_of
from stochcheck.properties.families.draw import Draw, Model
from stochcheck.properties.families.systems import System, invertible_systems


@dataclass(frozen=True)
class Sample:
    """A system whose shocks can be recovered, and rows that may serve as shocks or as data."""

    system: System
    rows: Array


@dataclass(frozen=True)
class Rivals:
    """The true transition matrix P0, a rival P, and a law for the start."""

    P0: Array
    P: Array
    q0: Array


@dataclass(frozen=True)
class ChainFamily:
    """The true chain, and the features of each move that a parameter tilts it by."""

    P: Array
    q0: Array
    features: Array

    @property
    def truth(self) -> Array:
        """The true value of the parameter."""
        return zeros(self.features.shape[2])


@dataclass(frozen=True)
class Autoregression:
    """A stable model, the parameters of a rival, and data whose likelihood has one maximum."""

    phi: Array
    variance: Number
    rival: Array
    x: Array

    @property
    def theta(self) -> Array:
        """The coefficients, then the variance."""
        return np.append(self.phi, self.variance)


@dataclass(frozen=True)
class Experiment:
    """Outcome j has probability p[j] (1 + scores[j] θ). The parameter `index` is of interest."""

    p: Array
    scores: Array
    index: int

    @property
    def V(self) -> Array:
        """The covariance of the score at the true θ = 0."""
        return (self.scores.T * self.p) @ self.scores

    @property
    def rest(self) -> list[int]:
        """The nuisance parameters."""
        return [i for i in range(self.scores.shape[1]) if i != self.index]


def samples(dates: int = 3) -> Model[Sample]:
    """Small invertible systems, each with up to `dates` rows."""

    def model(draw: Draw) -> Sample:
        system = invertible_systems()(draw)
        return Sample(system, draw.tenths(draw.integer(1, dates), len(system.D), bound=30))

    return model


def rivals(one_class: bool = False, same_moves: bool = False) -> Model[Rivals]:
    """Each rival row has new weights, or is the true row, or (unless `same_moves`) is any law."""

    def model(draw: Draw) -> Rivals:
        true = chains(one_class=one_class, states=3)(draw)
        P, free = true.P.copy(), not same_moves and draw.flag()
        for row in P:
            if free and draw.flag():
                row[:] = start(draw, len(P))
            elif not draw.flag(3):
                row[row > 0] = draw.law(len(row[row > 0]))
        return Rivals(true.P, P, true.q0)

    return model


def chain_families(one_class: bool = False) -> Model[ChainFamily]:
    """Small chains of every structure, with one or two parameters."""

    def model(draw: Draw) -> ChainFamily:
        true = chains(one_class=one_class, states=3)(draw)
        k, d = len(true.P), draw.choice([2, 1, 2])
        return ChainFamily(true.P, true.q0, draw.tenths(k, k, d, bound=20, nonzero=True))

    return model


def autoregression(draw: Draw) -> Autoregression:
    """A model of order up to 3.

    The data begin with zeros and a non-zero value, so their lags are not collinear. They end
    in the same way, which no coefficients can fit.
    """
    true = arma(draw, some_of(draw, AUTOREGRESSIVE[:3], "no-ma"), order=3)
    p = len(true.phi)
    rival = np.append(draw.tenths(p), ratio(draw.integer(1, 30), 10))
    middle = draw.tenths(draw.integer(2, 4), bound=30, nonzero=True)
    x = np.concatenate([zeros(p - 1), middle, zeros(p), draw.tenths(1, nonzero=True)])
    return Autoregression(true.phi, true.variance, rival, x)


def interior_law(draw: Draw) -> Array:
    """Positive probabilities for two to four outcomes."""
    return draw.law(draw.integer(2, 4))


def experiments(least: int = 2) -> Model[Experiment]:
    """From `least` to 4 parameters, and one outcome more, so that V is definite.

    One time in four, the score of interest is orthogonal to the others.
    """

    def model(draw: Draw) -> Experiment:
        d = draw.integer(least, 4)
        p, index = draw.law(d + 1), draw.integer(0, d - 1)
        scores = np.vstack([matrices.invertible(draw, d), zeros(d)])
        scores -= p @ scores
        if draw.flag(4):
            own = scores[:, index].copy()
            scores -= np.outer(own, (p * own) @ scores / (p @ own**2))
            scores[:, index] = own
        return Experiment(p, scores, index)

    return model
