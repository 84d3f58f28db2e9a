"""Hidden chains, with data that have positive likelihood under them."""

from dataclasses import dataclass

import numpy as np

from stochcheck.oracle import chain
from stochcheck.oracle.arithmetic import Array, infinity, log, ones, ratio
from stochcheck.properties.families import chains
from stochcheck.properties.families.conditions import Condition, Has, length, scale, some_of, tied
from stochcheck.properties.families.draw import Draw, Model

IMPOSSIBLE = Condition("impossible", "support", "some regimes cannot emit some observations")
UNEQUAL = Condition(
    "unequal-variances", "", "one regime's variance is 1e-14 to 1e24 times the rest", True, True
)
DATA = (
    Condition("outliers", "data", "an observation whose density underflows in every regime", True),
    Condition("comeback", "data", "a regime falls below 1e-308, and later data favour it", True),
)


@dataclass(frozen=True)
class HiddenChain:
    """A chain, and the log density of each observation (rows) in each regime (columns)."""

    P: Array
    q0: Array
    log_densities: Array


@dataclass(frozen=True)
class GaussianHiddenChain:
    """A chain whose regimes emit normal observations, and a sample."""

    P: Array
    q0: Array
    means: Array
    variances: Array
    y: Array


def hidden_chains(*always: str, states: int = 3, dates: int = 4) -> Model[HiddenChain]:
    """For theorems: small hidden chains of every structure, with the conditions `always`."""

    def model(draw: Draw) -> HiddenChain:
        hidden = chains.chains(states=states)(draw)
        has = some_of(draw, [IMPOSSIBLE, DATA[0]], *always)
        log_densities = _log_densities(draw, has, hidden.P, hidden.q0, draw.integer(1, dates))
        return HiddenChain(hidden.P, hidden.q0, log_densities)

    return model


def hidden_chain(draw: Draw, has: Has) -> HiddenChain:
    """A hidden chain with the conditions `has`."""
    P, q0 = _chain(draw, has)
    dates = length(draw, has, least=1)
    if "rare-start" not in has:
        return HiddenChain(P, q0, _log_densities(draw, has, P, q0, dates))
    state = draw.integer(0, len(P) - 1)
    q0 = chains.made_rare(draw, q0, state)
    log_densities = _log_densities(draw, has, P, q0, dates)
    log_densities[0, state] -= round(log(q0[state]))  # the first observation makes up for it
    return HiddenChain(P, q0, log_densities)


def gaussian_hidden_chain(draw: Draw, has: Has, k: int | None = None) -> GaussianHiddenChain:
    """A hidden chain with normal observations and the conditions `has`."""
    if has == {"comeback"}:
        has |= {"reducible"}  # a regime that can be entered again is never lost
    P, q0 = _chain(draw, has, k)
    means, y = draw.tenths(len(P), bound=20), draw.tenths(length(draw, has, least=1), bound=30)
    variances = np.array([ratio(draw.choice([10, 5, 20, 3, 40, 15]), 10) for _ in P])
    if "unequal-variances" in has:
        odd = draw.integer(0, len(P) - 1)
        variances[odd] *= ratio(10) ** draw.in_turn([8, -8, 14, -14, 24, -6])
        y[-1] = means[odd]
    if "ties" in has:
        y, tie = tied(draw, has, y), draw.choice(["means", "variances", "both", "y"])
        means[-1] = means[0] if tie in ("means", "both") else y[0]
        variances = variances[0] * ones(len(P)) if tie in ("variances", "both") else variances
    if "rare-start" in has:
        state = draw.integer(0, len(P) - 1)
        q0, means[state], y[0] = chains.made_rare(draw, q0, state), ratio(50), ratio(50)
    if "flat" in has:
        means = 0 * means + means[0]
    if "outliers" in has:
        y[draw.integer(0, len(y) - 1)] = ratio(draw.in_turn([100, -1000, -100, 10000]))
    if has >= {"comeback", "reducible"} and not draw.flag(4):
        # A closed class wins back its loss over several dates, none of which is an outlier.
        means[draw.choice(chain.recurrent_classes(P))] += 45
        y, variances = np.concatenate([y[:1], draw.tenths(8, bound=30) + 30]), ones(len(P))
    elif "comeback" in has:
        distant = draw.integer(0, len(P) - 1)
        means[distant] += 100
        y[draw.integer(1, max(1, len(y) // 3)) :] += 100
    factor, offset = scale(draw, has), 10**6 if "offset" in has else 0
    return GaussianHiddenChain(
        P, q0, means * factor + offset, variances * factor**2, y * factor + offset
    )


def _chain(draw: Draw, has: Has, k: int | None = None) -> tuple[Array, Array]:
    """Most starts are stationary, since some libraries can express no other."""
    k = k or chains.state_count(draw, has)
    P = chains.transition(draw, has, min(k, 3) if "very-long" in has else k)
    if draw.integer(0, 4) >= 2:
        laws = chain.stationary_distributions(P)
        return P, draw.law(len(laws)) @ laws
    return P, chains.start(draw, len(P))


def possible_path(draw: Draw, P: Array, q0: Array, dates: int) -> list[int]:
    """A path of positive probability, on which rare moves are as common as any."""
    moves, source = [np.flatnonzero(row).tolist() for row in P], draw.for_entries(dates)
    path = [draw.choice(np.flatnonzero(q0).tolist())]
    while len(path) < dates:
        path.append(source.choice(moves[path[-1]]))
    return path


def _log_densities(draw: Draw, has: Has, P: Array, q0: Array, dates: int) -> Array:
    k = len(P)
    values = tied(draw, has, draw.tenths(dates, k, bound=20) - 1)
    if "ties" in has and draw.flag():  # an observation that says nothing
        row = draw.integer(0, dates - 1)
        values[row] = values[row, 0]
    if "outliers" in has:
        values[draw.integer(0, dates - 1)] += draw.in_turn([-800, -5000, 800, -(10**6)])
    if "comeback" in has:
        distant, turn = np.arange(k) == draw.integer(0, k - 1), max(1, dates // 3)
        loss = draw.in_turn([900, 10**5, 900, 10**7, 900])
        values[:turn, distant] -= loss
        values[turn:, ~distant] -= loss
    if "impossible" in has:
        source = draw.for_entries(dates * k)
        for row, state in zip(values, possible_path(draw, P, q0, dates), strict=True):
            outlier = row.max() < -100  # there a finite stand-in for -inf would win
            row[[i for i in range(k) if i != state and (outlier or source.flag(3))]] = -infinity()
    return values
