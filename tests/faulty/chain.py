"""Faults in finite chains."""

import numpy as np

from tests.faulty import fault
from tests.sound import chain
from tests.sound.numerics import move_counts, normalised


@fault("chain.stationary_distribution", ordinary=False)
def stops_after_4096_lazy_steps(P):
    return np.linalg.matrix_power((P + np.eye(len(P))) / 2, 4096).mean(axis=0)


@fault("chain.stationary_distribution", ordinary=True)
def subtracts_the_identity_in_place(P):
    law = chain.stationary_distribution(P)
    P -= np.eye(len(P))
    return law


@fault("chain.stationary_distributions", ordinary=False)
def finds_only_the_first_class(P):
    return chain.stationary_distributions(P)[:1]


@fault("chain.recurrent_classes", ordinary=False)
def drops_moves_below_a_tolerance(P):
    return chain.recurrent_classes(np.where(P > 1e-12, P, 0))


@fault("chain.is_irreducible", ordinary=False)
def looks_only_sixteen_moves_ahead(P):
    return bool(move_counts(P).max() <= 16)


@fault("chain.period", ordinary=False)
def takes_the_largest_class_period(P):
    return max(chain.period(P[np.ix_(states, states)]) for states in chain.recurrent_classes(P))


@fault("chain.path_log_probability", ordinary=False)
def multiplies_before_taking_the_log(P, q0, path):
    with np.errstate(divide="ignore"):
        return np.log(q0[path[0]] * P[path[:-1], path[1:]].prod())


@fault("chain.conditional_expectation", ordinary=False)
def takes_one_step_when_asked_for_none(P, f, j):
    return chain.conditional_expectation(P, f, max(j, 1))


@fault("chain.time_average_limit", ordinary=False)
def takes_a_high_power_despite_cycles(P, f):
    return chain.conditional_expectation(P, f, 2**60)


@fault("chain.poisson_solution", ordinary=True)
def centres_on_the_unweighted_mean(P, f):
    g = chain.poisson_solution(P, f)
    return g - g.mean()


@fault("chain.asymptotic_variance", ordinary=False)
def sums_only_500_autocovariances(P, f):
    law = chain.stationary_distribution(P)
    forecast = centred = f - law @ f
    total = law @ centred**2
    for _ in range(500):
        forecast = P @ forecast
        total += 2 * law @ (centred * forecast)
    return total


@fault("chain.simulate", ordinary=True)
def shifts_a_probability_by_five_points(P, start, steps, seed):
    P = P.copy()
    for row in P:
        if np.count_nonzero(row) > 1:
            second, first = np.argsort(row)[-2:]
            row[[first, second]] += min(0.05, row[first]) * np.array([-1, 1])
    return chain.simulate(P, start, steps, seed)


@fault("chain.simulate", ordinary=True)
def ignores_the_seed(P, start, steps, seed):
    return chain.simulate(P, start, steps, 0)


@fault("chain.simulate", ordinary=True)
def sometimes_reuses_the_last_uniform(P, start, steps, seed):
    """Each draw is uniform, but the next state depends on the one before the present."""
    generator = np.random.default_rng(seed)
    draws, stale = generator.random(steps), generator.random(steps) < 0.3
    draws = np.where(stale, np.roll(draws, 1), draws)
    edges, states = P.cumsum(axis=1), [start]
    for draw in draws:
        row = edges[states[-1]]
        states.append(row.searchsorted(draw * row[-1], side="right"))
    return states


@fault("chain.simulate", ordinary=False)
def smooths_away_impossible_moves(P, start, steps, seed):
    return chain.simulate(normalised(np.maximum(P, 1e-3)), start, steps, seed)


@fault("chain.simulate", ordinary=True)
def mixes_fresh_entropy_into_the_seed(P, start, steps, seed):
    return chain.simulate(P, start, steps, [seed, np.random.SeedSequence().entropy])
