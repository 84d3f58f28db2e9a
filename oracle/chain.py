"""Finite Markov chains. `P[i, j]` is the probability of a move from state i to state j."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from stochcheck.oracle import limits, require
from stochcheck.oracle.arithmetic import Array, Number, digits_to_cancel, log, ones, ratio, zeros
from stochcheck.oracle.boundary import precise
from stochcheck.oracle.linalg import power


def _reachable(P: Array) -> Array:
    """Entry (i, j) says whether j can be reached from i, in zero or more moves."""
    reach = (P > 0) | np.eye(len(P), dtype=bool)
    for via in range(len(P)):
        reach |= reach[:, [via]] & reach[via]
    return reach


def _closed_classes(P: Array) -> list[list[int]]:
    reach = _reachable(P)
    recurrent = np.flatnonzero((reach <= reach.T).all(axis=1))
    classes = {tuple(np.flatnonzero(reach[state]).tolist()) for state in recurrent}
    return sorted(map(list, classes))


@precise(P="k k")
def recurrent_classes(P: Array) -> list[list[int]]:
    """The closed classes: sets of states that all reach one another, and reach nothing else."""
    return _closed_classes(require.transition(P))


@precise(P="k k")
def is_irreducible(P: Array) -> bool:
    """Whether every state can be reached from every state. A periodic chain may qualify."""
    return bool(_reachable(require.transition(P)).all())


@precise(P="k k")
def class_periods(P: Array) -> list[int]:
    """For each closed class, the greatest common divisor of the lengths of its cycles."""
    periods = []
    for states in recurrent_classes(P):
        moves = P[np.ix_(states, states)] > 0
        walks, cycle_lengths = moves, []
        for length in range(1, len(states) + 1):
            if walks.diagonal().any():
                cycle_lengths.append(length)
            walks = walks @ moves
        periods.append(math.gcd(*cycle_lengths))
    return periods


@precise(P="k k")
def period(P: Array) -> int:
    """The least common multiple of the periods of the closed classes."""
    return math.lcm(*class_periods(P))


def _irreducible_law(P: Array) -> Array:
    """The stationary law of an irreducible chain, found by removing one state at a time.

    Watched only while it avoids its last state, the chain is again a Markov chain, with the same
    law up to scale. What flows into the last state then equals what flows out. Nothing is
    subtracted, so the smallest probability is as accurate as the largest.
    """
    if len(P) == 1:
        return ones(1)
    entering, leaving = P[:-1, -1], P[-1, :-1]
    watched, leading = P[:-1, :-1].copy(), entering.nonzero()
    watched[leading] += np.outer(entering[leading], leaving / leaving.sum())
    others = _irreducible_law(watched)
    weights = np.append(others, others @ entering / leaving.sum())
    return weights / weights.sum()


@precise(P="k k")
def stationary_distributions(P: Array) -> Array:
    r"""One row per closed class: the only law $\pi$ on that class with $\pi P = \pi$."""
    P = require.transition(P)
    classes = _closed_classes(P)
    laws = zeros(len(classes), len(P))
    for law, states in zip(laws, classes, strict=True):
        law[states] = _irreducible_law(P[np.ix_(states, states)])
    return laws


@precise(P="k k")
def stationary_distribution(P: Array) -> Array:
    r"""The law $\pi$ with $\pi P = \pi$. $P$ must have one closed class."""
    laws = stationary_distributions(P)
    if len(laws) > 1:
        raise ValueError(f"the chain has {len(laws)} closed classes, but must have exactly one")
    return laws[0]


@precise(P="k k", q0="k")
def path_probability(P: Array, q0: Array, path: Sequence[int]) -> Number:
    r"""$q_0(x_0) \prod_t P(x_t, x_{t+1})$, for a path of at least one state."""
    P, q0 = require.transition(P), require.law(q0, "q0")
    if np.ndim(path) != 1 or require.count(len(path), "the length of path") == 0:
        raise ValueError("path must be a list of at least one state")
    states = [require.index(state, len(P), "each state of path") for state in path]
    moves = Counter(pairwise(states))
    return q0[states[0]] * math.prod(P[move] ** times for move, times in moves.items())


@precise(P="k k", q0="k")
def path_log_probability(P: Array, q0: Array, path: Sequence[int]) -> Number:
    r"""$\log q_0(x_0) + \sum_t \log P(x_t, x_{t+1})$, which is $-\infty$ for an impossible path."""
    return log(path_probability(P, q0, path))


@precise(P="k k", f="k")
def conditional_expectation(P: Array, f: Array, j: int) -> Array:
    r"""$P^j f$, whose entry $i$ is $E[f(X_{t+j}) \mid X_t = i]$."""
    P, j = require.transition(P), require.count(j, "j", limits.POWER)
    if j > len(P):
        return power(P, j) @ f
    for _ in range(j):  # cheaper than even one product of matrices
        f = P @ f
    return f


def _until_reaching(targets: list[int], P: Array, reward: Array) -> Array:
    """The u that equals `reward` on `targets`, and has u = reward + Pu at every other state.

    States are removed as in `_irreducible_law`; each hands its reward to those that lead to it.
    """
    P, u, removed = P.copy(), reward.copy(), []
    for state in sorted(set(range(len(P))) - set(targets)):
        P[state, state] = 0
        leaving = P[state].sum()
        onward, u[state] = P[state] / leaving, u[state] / leaving
        P[targets], P[state] = 0, 0
        u += P[:, state] * u[state]
        leading = np.flatnonzero(P[:, state])
        P[leading] += np.outer(P[leading, state], onward)
        P[:, state] = 0
        removed.append((state, onward))
    for state, onward in reversed(removed):
        u[state] += onward @ u
    return u


@precise(P="k k", f="k")
def time_average_limit(P: Array, f: Array) -> Array:
    r"""The limit $v$ of $\frac{1}{n} \sum_{t<n} P^t f$.

    On a closed class it is the stationary mean of $f$ there. At the other states, $v = Pv$.
    """
    P = require.transition(P)
    means, recurrent = zeros(len(P)), []
    for states, law in zip(_closed_classes(P), stationary_distributions(P), strict=True):
        means[states] = law @ f
        recurrent += states
    return _until_reaching(recurrent, P, means)


@precise(P="k k")
def longest_wait(P: Array) -> Number:
    """The mean number of dates up to the first in the likeliest state, from the worst start.

    A sum along the chain collects its rounding so many times. $P$ must have one closed class.
    """
    likeliest = int(stationary_distribution(P).argmax())
    return _until_reaching([likeliest], require.transition(P), ones(len(P))).max()


def _summed_forecasts(P: Array, law: Array, centred: Array) -> Array:
    """Up to a constant, g is the total collected before reaching a recurrent state."""
    total = _until_reaching([int(law.argmax())], require.transition(P), centred)
    return total - law @ total


@precise(P="k k", f="k")
def poisson_solution(P: Array, f: Array) -> Array:
    r"""The $g$ with $g = f - \pi f + Pg$ and $\pi g = 0$. $P$ must have one closed class."""
    with digits_to_cancel(longest_wait(P)):
        law = stationary_distribution(P)
        return _summed_forecasts(P, law, f - law @ f)


@precise(P="k k", f="k")
def asymptotic_variance(P: Array, f: Array) -> Number:
    r"""The limit of $n \mathrm{Var}(\frac{1}{n} \sum_{t<n} f(X_t))$, given one closed class.

    With $c = f - \pi f$ and Poisson's solution $g$, it is $\pi(2cg - c^2)$.
    """
    with digits_to_cancel(longest_wait(P)):
        law = stationary_distribution(P)
        centred = f - law @ f
        g = _summed_forecasts(P, law, centred)
        return max(law @ (2 * centred * g - centred**2), ratio(0))


@precise(P="k k")
def simulate(P: Array, start: int, steps: int, seed: int) -> Array:
    """A path of `steps` moves from `start`, each found by inverting its row's distribution."""
    cumulative = np.cumsum(require.transition(P), axis=1).astype(float).tolist()
    path = [require.index(start, len(P), "start")]
    random = np.random.default_rng(require.index(seed, 2**31, "seed"))
    for uniform in random.random(require.count(steps, "steps")).tolist():
        path.append(bisect_right(cumulative[path[-1]], uniform))
    return np.array(path)
