"""A blind set of faulty finite-chain operations, three for each."""

import math

import numpy as np
from scipy import linalg
from scipy.sparse import csgraph

from tests.faulty import fault
from tests.sound import chain as sound
from tests.sound.numerics import log, normalised


def _components(P):
    count, labels = csgraph.connected_components(P > 0, connection="strong")
    return [np.flatnonzero(labels == label) for label in range(count)]


def _block(P, states):
    return P[np.ix_(states, states)]


@fault("chain.stationary_distribution", ordinary=True)
def iteration_ends_on_a_small_squared_change(P):
    law = np.full(len(P), 1 / len(P))
    for _ in range(10_000):
        previous, law = law, (law + law @ P) / 2
        if ((law - previous) ** 2).sum() < 1e-9:
            break
    return law


@fault("chain.stationary_distribution", ordinary=False)
def eigenvector_chosen_by_modulus_of_its_root(P):
    roots, vectors = np.linalg.eig(P.T)
    return normalised(vectors[:, np.abs(roots).argmax()].real)


@fault("chain.stationary_distribution", ordinary=False)
def balance_equations_by_pseudoinverse_with_cutoff(P):
    system = np.vstack([P.T - np.eye(len(P)), np.ones(len(P))])
    return np.linalg.pinv(system, rcond=1e-8)[:, -1]


@fault("chain.stationary_distributions", ordinary=True)
def generator_formed_in_the_callers_matrix(P):
    classes = sound.recurrent_classes(P)
    laws = np.zeros((len(classes), len(P)))
    np.fill_diagonal(P, 0)
    np.fill_diagonal(P, -P.sum(axis=1))
    for law, states in zip(laws, classes, strict=True):
        system = _block(P, states).T
        system[0] = 1
        law[states] = np.linalg.solve(system, np.eye(len(states))[0])
    return laws


@fault("chain.stationary_distributions", ordinary=False)
def null_space_basis_taken_for_the_class_laws(P):
    return normalised(np.abs(linalg.null_space(P.T - np.eye(len(P)), rcond=1e-13).T))


@fault("chain.stationary_distributions", ordinary=False)
def canonical_order_applied_again_instead_of_undone(P):
    recurrent = np.concatenate(sound.recurrent_classes(P))
    order = np.append(recurrent, np.setdiff1d(np.arange(len(P)), recurrent))
    return sound.stationary_distributions(_block(P, order))[:, order]


@fault("chain.recurrent_classes", ordinary=False)
def closed_when_block_rows_sum_nearly_to_one(P):
    return [c.tolist() for c in _components(P) if np.allclose(_block(P, c).sum(axis=1), 1)]


@fault("chain.recurrent_classes", ordinary=False)
def closure_squared_floor_of_log_times(P):
    reach = (P > 0) | np.eye(len(P), dtype=bool)
    for _ in range(int(math.log2(len(P)))):
        reach = reach @ reach
    closed = {tuple(np.flatnonzero(r).tolist()) for i, r in enumerate(reach) if reach[r, i].all()}
    return [list(states) for states in sorted(closed)]


@fault("chain.recurrent_classes", ordinary=False)
def exits_sought_from_one_member_only(P):
    return [c.tolist() for c in _components(P) if not np.delete(P[c[0]], c).any()]


@fault("chain.is_irreducible", ordinary=True)
def self_loops_cleared_in_the_callers_matrix(P):
    graph = np.asarray(P)
    np.fill_diagonal(graph, 0)
    return len(_components(graph)) == 1


@fault("chain.is_irreducible", ordinary=False)
def search_from_state_zero_never_reversed(P):
    return len(csgraph.breadth_first_order(P > 0, 0, return_predecessors=False)) == len(P)


@fault("chain.is_irreducible", ordinary=False)
def lazy_power_compared_with_a_tolerance(P):
    lazy = (np.eye(len(P)) + P) / 2
    return bool((np.linalg.matrix_power(lazy, len(P) - 1) > 1e-12).all())


@fault("chain.period", ordinary=False)
def longest_class_period_instead_of_common_multiple(P):
    return max(sound.period(_block(P, states)) for states in sound.recurrent_classes(P))


@fault("chain.period", ordinary=False)
def any_self_loop_taken_to_mean_aperiodic(P):
    return 1 if np.trace(P) > 0 else sound.period(P)


@fault("chain.period", ordinary=False)
def returns_to_one_state_followed_for_k_steps(P):
    periods = []
    for first, *_ in sound.recurrent_classes(P):
        reached, divisor = np.arange(len(P)) == first, 0
        for n in range(1, len(P) + 1):
            reached = reached @ (P > 0)
            if reached[first]:
                divisor = math.gcd(divisor, n)
        periods.append(divisor)
    return math.lcm(*periods)


@fault("chain.path_log_probability", ordinary=True)
def buffered_increment_counts_repeated_moves_once(P, q0, path):
    counts = np.zeros_like(P)
    counts[path[:-1], path[1:]] += 1
    seen = counts > 0
    return log(q0[path[0]]) + counts[seen] @ log(P[seen])


@fault("chain.path_log_probability", ordinary=True)
def loop_bound_leaves_out_the_final_move(P, q0, path):
    moves = len(path) - 1
    return log(q0[path[0]]) + sum(log(P[path[t - 1], path[t]]) for t in range(1, moves))


@fault("chain.path_log_probability", ordinary=False)
def probabilities_clipped_as_in_cross_entropy(P, q0, path):
    return sound.path_log_probability(np.clip(P, 1e-15, 1), np.clip(q0, 1e-15, 1), path)


@fault("chain.conditional_expectation", ordinary=True)
def imaginary_parts_of_roots_dropped_before_powering(P, f, j):
    roots, vectors = np.linalg.eig(P)
    return (vectors @ (roots.real**j * np.linalg.solve(vectors, f))).real


_POWERS = {}


@fault("chain.conditional_expectation", ordinary=True)
def powers_memoised_without_the_matrix_in_the_key(P, f, j):
    key = (P.shape, j)
    if key not in _POWERS:
        _POWERS[key] = np.linalg.matrix_power(P, j).copy()
    return _POWERS[key] @ f


@fault("chain.conditional_expectation", ordinary=False)
def horizons_past_a_thousand_treated_as_infinite(P, f, j):
    return sound.time_average_limit(P, f) if j > 1000 else sound.conditional_expectation(P, f, j)


@fault("chain.time_average_limit", ordinary=True)
def average_of_the_first_4096_expectations(P, f):
    average = f
    for _ in range(12):
        average, P = (average + P @ average) / 2, P @ P
    return average


@fault("chain.time_average_limit", ordinary=True)
def discount_of_four_nines_stands_in_for_the_limit(P, f):
    discount = 0.9999
    return (1 - discount) * np.linalg.solve(np.eye(len(P)) - discount * P, f)


@fault("chain.time_average_limit", ordinary=False)
def sticky_states_rounded_to_absorbing(P, f):
    absorbing = np.isclose(np.diag(P), 1)
    return sound.time_average_limit(np.where(absorbing[:, None], np.eye(len(P)), P), f)


@fault("chain.poisson_solution", ordinary=True)
def least_squares_centres_on_the_unweighted_mean(P, f):
    law = sound.stationary_distribution(P)
    return np.linalg.lstsq(np.eye(len(P)) - P, f - law @ f, rcond=1e-13)[0]


@fault("chain.poisson_solution", ordinary=True)
def mean_subtracted_from_the_callers_reward(P, f):
    f -= sound.stationary_distribution(P) @ f
    return sound.poisson_solution(P, f)


@fault("chain.poisson_solution", ordinary=False)
def deviation_series_silently_capped_at_5000_terms(P, f):
    law, lazy = sound.stationary_distribution(P), (np.eye(len(P)) + P) / 2
    term, total = (f - law @ f) / 2, np.zeros(len(P))
    for _ in range(5000):
        total += term
        term = lazy @ term
        term -= law @ term
        if np.abs(term).max() <= 1e-14 * np.abs(total).max():
            break
    return total


@fault("chain.asymptotic_variance", ordinary=True)
def sum_ends_at_first_negative_autocovariance(P, f):
    law = sound.stationary_distribution(P)
    centred = ahead = f - law @ f
    total = variance = law @ centred**2
    for _ in range(10_000):
        ahead = P @ ahead
        covariance = law @ (centred * ahead)
        if covariance <= 1e-14 * variance:
            break
        total += 2 * covariance
    return total


@fault("chain.asymptotic_variance", ordinary=True)
def symmetric_eigensolver_assumes_detailed_balance(P, f):
    states = sound.recurrent_classes(P)[0]
    law, values = sound.stationary_distribution(P)[states], f[states]
    root = np.sqrt(law)
    similar = root[:, None] * _block(P, states) / root
    roots, vectors = np.linalg.eigh((similar + similar.T) / 2)
    loadings = (root * (values - law @ values)) @ vectors[:, :-1]
    return loadings**2 @ ((1 + roots[:-1]) / (1 - roots[:-1]))


@fault("chain.asymptotic_variance", ordinary=False)
def raw_second_moments_cancel_at_a_high_level(P, f):
    law = sound.stationary_distribution(P)
    accumulated = np.linalg.solve(np.eye(len(P)) - P + law, f)
    return 2 * law @ (f * accumulated) - law @ f**2 - (law @ f) ** 2


@fault("chain.simulate", ordinary=True)
def every_batch_restarts_from_the_same_seed(P, start, steps, seed):
    states = [start]
    for done in range(0, steps, 1000):
        states.extend(sound.simulate(P, states[-1], min(1000, steps - done), seed)[1:])
    return np.array(states)


@fault("chain.simulate", ordinary=True)
def one_uniform_decides_both_leaving_and_destination(P, start, steps, seed):
    edges = (P - np.diag(np.diag(P))).cumsum(axis=1)
    states = [start]
    for draw in np.random.default_rng(seed).random(steps):
        row = edges[states[-1]]
        leaves = draw < row[-1]
        states.append(row.searchsorted(draw * row[-1], side="right") if leaves else states[-1])
    return np.array(states)


@fault("chain.simulate", ordinary=False)
def path_stored_in_unsigned_bytes(P, start, steps, seed):
    return sound.simulate(P, start, steps, seed).astype(np.uint8)
