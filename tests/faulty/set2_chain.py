"""Faults in finite chains, written without sight of the checks."""

import numpy as np

from tests.faulty import fault
from tests.sound import chain
from tests.sound.numerics import log, normalised


@fault("chain.stationary_distribution", ordinary=False)
def least_squares_cuts_off_slow_modes(P):
    system = np.vstack([P.T - np.eye(len(P)), np.ones(len(P))])
    return np.linalg.lstsq(system, np.eye(len(P) + 1)[-1], rcond=1e-7)[0]


@fault("chain.stationary_distribution", ordinary=False)
def is_uniform_if_columns_nearly_sum_to_one(P):
    if np.allclose(P.sum(axis=0), 1):
        return np.full(len(P), 1 / len(P))
    return chain.stationary_distribution(P)


@fault("chain.stationary_distributions", ordinary=False)
def assumes_that_classes_are_contiguous(P):
    classes = chain.recurrent_classes(P)
    laws = np.zeros((len(classes), len(P)))
    for law, states in zip(laws, classes, strict=True):
        first = states[0]
        law[first : first + len(states)] = chain.stationary_distribution(P[np.ix_(states, states)])
    return laws


@fault("chain.recurrent_classes", ordinary=False)
def reachability_underflows_in_a_matrix_power(P):
    reaches = np.linalg.matrix_power(P + np.eye(len(P)), len(P)) > 0
    closed = {tuple(np.flatnonzero(row)) for i, row in enumerate(reaches) if reaches[row, i].all()}
    return [list(states) for states in sorted(closed)]


@fault("chain.is_irreducible", ordinary=False)
def path_counts_overflow_int64(P):
    moves = ((P + np.eye(len(P))) > 0).astype(np.int64)
    return bool((np.linalg.matrix_power(moves, len(P) - 1) > 0).all())


@fault("chain.period", ordinary=False)
def sees_only_returns_within_k_moves(P):
    powers = [np.linalg.matrix_power(P > 0, j) for j in range(1, len(P) + 1)]
    returns = np.array([j * power.diagonal() for j, power in enumerate(powers, 1)])
    firsts = [states[0] for states in chain.recurrent_classes(P)]
    return int(np.lcm.reduce(np.gcd.reduce(returns[:, firsts])))


@fault("chain.path_log_probability", ordinary=False)
def masks_impossible_moves_out_of_the_counts(P, q0, path):
    """The mask is meant for 0 log 0, but it hides moves that were made as well."""
    return chain.path_log_probability(np.where(P > 0, P, 1), q0, path)


@fault("chain.path_log_probability", ordinary=False)
def move_codes_overflow_int8(P, q0, path):
    states = np.asarray(path).astype(np.int8)
    codes = (states[:-1].astype(int) * len(P) + states[1:]).astype(np.int8)
    return log(q0[path[0]]) + log(P.ravel()[codes]).sum()


@fault("chain.conditional_expectation", ordinary=False)
def stops_squaring_once_the_power_looks_settled(P, f, j):
    while j > 1 and not np.allclose(P @ P, P, rtol=0, atol=1e-9):
        f, P, j = P @ f if j % 2 else f, normalised(P @ P), j // 2
    return P @ f if j else f.copy()


@fault("chain.time_average_limit", ordinary=False)
def waits_only_2000_steps_for_absorption(P, f):
    recurrent = np.isin(np.arange(len(P)), np.concatenate(chain.recurrent_classes(P)))
    return chain.conditional_expectation(P, chain.time_average_limit(P, f) * recurrent, 2000)


@fault("chain.poisson_solution", ordinary=False)
def discounts_to_avoid_a_singular_system(P, f):
    law = chain.stationary_distribution(P)
    g = np.linalg.solve((1 + 1e-10) * np.eye(len(P)) - P, f - law @ f)
    return g - law @ g


@fault("chain.asymptotic_variance", ordinary=False)
def subtracts_the_squared_mean_last(P, f):
    law = chain.stationary_distribution(P)
    total = np.linalg.solve(np.eye(len(P)) - P + law, f)
    return law @ (f * (2 * total - f)) - (law @ f) ** 2


@fault("chain.simulate", ordinary=False)
def restarts_every_1000_steps(P, start, steps, seed):
    states = [start]
    for block in range(0, steps, 1000):
        states.extend(chain.simulate(P, start, min(1000, steps - block), [seed, block])[1:])
    return states


@fault("chain.simulate", ordinary=False)
def keeps_only_the_eight_likeliest_moves(P, start, steps, seed):
    rank = (-P).argsort(axis=1).argsort(axis=1)
    return chain.simulate(normalised(P * (rank < 8)), start, steps, seed)


@fault("chain.simulate", ordinary=True)
def cycles_through_256_stored_moves_per_state(P, start, steps, seed):
    generator = np.random.default_rng(seed)
    pools = [generator.choice(len(P), size=256, p=row).tolist() for row in P]
    visits, states = [0] * len(P), [start]
    for _ in range(steps):
        here = states[-1]
        states.append(pools[here][visits[here] % 256])
        visits[here] += 1
    return states


@fault("chain.simulate", ordinary=False)
def caps_holding_times_at_50(P, start, steps, seed):
    exits = P - np.diag(P.diagonal())
    staying, leaving, states, held = P.cumsum(axis=1), exits.cumsum(axis=1), [start], 0
    for draw in np.random.default_rng(seed).random(steps):
        here = states[-1]
        row = leaving[here] if held >= 50 and leaving[here, -1] > 0 else staying[here]
        states.append(row.searchsorted(draw * row[-1], side="right"))
        held = held + 1 if states[-1] == here else 0
    return states
