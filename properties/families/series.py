"""Scalar time series, small enough to list every outcome."""

from dataclasses import dataclass, replace

import numpy as np

from stochcheck.oracle.arithmetic import Array, Number, eye, ones, ratio
from stochcheck.oracle.chain import stationary_distributions
from stochcheck.properties.families import armas
from stochcheck.properties.families.chains import Chain, chain, chains
from stochcheck.properties.families.draw import Draw, Model


@dataclass(frozen=True)
class Window:
    """Consecutive dates X = means + loading W, where W is uncorrelated with unit variances."""

    means: Array
    loading: Array


@dataclass(frozen=True)
class MovingAverage:
    """x[t] = beta[0] e[t] + beta[1] e[t-1] + ..., where e has standard deviation `sd`."""

    beta: Array
    sd: Number


@dataclass(frozen=True)
class LagPolynomial:
    """Autoregressive coefficients, and whether their roots were all put inside the circle."""

    phi: Array
    roots_inside: bool


def tenth(bound: int) -> Model[Number]:
    """A multiple of 1/10, at most `bound` tenths in size."""
    return lambda draw: draw.tenth(bound)


def positive_tenth(bound: int) -> Model[Number]:
    """A multiple of 1/10, from one tenth to `bound` tenths."""
    return lambda draw: ratio(draw.integer(1, bound), 10)


def tenths(fewest: int, most: int, bound: int = 20) -> Model[Array]:
    """From `fewest` to `most` multiples of 1/10."""
    return lambda draw: draw.tenths(draw.integer(fewest, most), bound=bound)


def _at_rest(draw: Draw, model: Chain) -> Chain:
    laws = stationary_distributions(model.P)
    return replace(model, q0=draw.law(len(laws)) @ laws)


def stationary_chain(draw: Draw) -> Chain:
    """A chain of any structure, started from a mixture of its stationary laws."""
    return _at_rest(draw, chains(states=3)(draw))


def chain_from_any_start(draw: Draw) -> Chain:
    """A chain that is stationary about half the time."""
    return stationary_chain(draw) if draw.flag() else chains(states=3)(draw)


def mixing_chain(draw: Draw) -> Chain:
    """A stationary chain in which every move has probability 1/10 or more."""
    return _at_rest(draw, chain(draw, frozenset(), draw.integer(2, 3)))


def sign_chain(alpha: Number) -> Chain:
    """The stationary chain on 1 and -1 whose autocovariances are the powers of `alpha`."""
    signs = np.array([ratio(1), ratio(-1)])
    return Chain((1 + alpha * np.outer(signs, signs)) / 2, ones(2) / 2, signs)


def stationary_window(draw: Draw) -> Window:
    """A moving average round a circle of shocks, which are then reflected to hide the pattern."""
    dates, shocks = draw.integer(3, 4), draw.integer(2, 5)
    weights, mirror = draw.tenths(shocks, bound=5), draw.tenths(shocks, nonzero=True)
    circular = np.array([np.roll(weights, t) for t in range(dates)])
    reflection = eye(shocks) - 2 * np.outer(mirror, mirror) / (mirror @ mirror)
    return Window(ones(dates) * draw.tenth(20), circular @ reflection)


def window(draw: Draw) -> Window:
    """A stationary window, in which one date may then be moved, stretched or negated."""
    model = stationary_window(draw)
    date = draw.integer(0, len(model.means) - 1)
    shift, factor = draw.choice([(0, 1), (1, 1), (0, 2), (0, -1)])
    model.means[date] += shift
    model.loading[date] *= factor
    return model


def moving_average(draw: Draw) -> MovingAverage:
    """An order of 0 to 3, invertible or not."""
    beta = np.append(draw.tenth(20, nonzero=True), draw.tenths(draw.integer(0, 3), bound=20))
    return MovingAverage(beta, positive_tenth(20)(draw))


def lag_polynomial(draw: Draw) -> LagPolynomial:
    """Roots inside the unit circle, or one on it, or one outside it."""
    leading = draw.choice([set(), {"unit-root"}, {"explosive"}])
    kind = draw.choice([set(), {"complex-roots"}, {"repeated-roots"}, {"negative-roots"}])
    return LagPolynomial(armas.arma(draw, frozenset({"no-ma", *leading, *kind})).phi, not leading)
