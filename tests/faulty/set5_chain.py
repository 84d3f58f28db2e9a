"""Blind set 5: faulty operations on finite chains."""

import math
from bisect import bisect_right

import numpy as np
from scipy import linalg
from scipy.sparse import csgraph

from tests.faulty import fault
from tests.sound import chain as sound
from tests.sound.numerics import log, move_counts, normalised


def _fundamental_system(P):
    law = sound.stationary_distribution(P)
    return np.eye(len(P)) - P + law, law


def _walk(edges, start, draws):
    states, edges = [start], edges.tolist()
    for draw in draws.tolist():
        states.append(bisect_right(edges[states[-1]], draw))
    return np.array(states)


def _edges(P):
    cumulative = P.cumsum(axis=1)
    return cumulative / cumulative[:, -1:]


@fault("chain.stationary_distribution", ordinary=False)
def gth_pivot_taken_as_one_minus_the_diagonal(P):
    states = sound.recurrent_classes(P)[0]
    block, weights, law = P[np.ix_(states, states)], np.ones(len(states)), np.zeros(len(P))
    for s in range(len(states) - 1, 0, -1):
        block[:s, s] /= 1 - block[s, s]
        block[:s, :s] += np.outer(block[:s, s], block[s, :s])
    for s in range(1, len(states)):
        weights[s] = weights[:s] @ block[:s, s]
    law[states] = normalised(weights)
    return law


@fault("chain.stationary_distribution", ordinary=False)
def detailed_balance_assumed_when_the_pattern_is_sparse_and_symmetric(P):
    moves = P > 0
    if (moves != moves.T).any() or moves.mean() > 0.5:
        return sound.stationary_distribution(P)
    order, parent = csgraph.breadth_first_order(moves, 0)
    level = np.zeros(len(P))
    for s in order[1:]:
        level[s] = level[parent[s]] + log(P[parent[s], s]) - log(P[s, parent[s]])
    return normalised(np.exp(level - level.max()))


@fault("chain.stationary_distribution", ordinary=False)
def uniform_if_columns_sum_to_nearly_one(P):
    if np.allclose(P.sum(axis=0), 1):
        return np.full(len(P), 1 / len(P))
    return sound.stationary_distribution(P)


@fault("chain.stationary_distribution", ordinary=False)
def lazy_power_method_with_a_budget_past_fifty_states(P):
    if len(P) <= 50:
        return sound.stationary_distribution(P)
    law = np.full(len(P), 1 / len(P))
    for _ in range(2000):
        law = (law + law @ P) / 2
    return normalised(law)


@fault("chain.stationary_distributions", ordinary=False)
def class_laws_written_to_contiguous_slices(P):
    classes = sound.recurrent_classes(P)
    laws = np.zeros((len(classes), len(P)))
    for row, states in zip(laws, classes, strict=True):
        block = P[np.ix_(states, states)]
        row[states[0] : states[0] + len(states)] = sound.stationary_distribution(block)
    return laws


@fault("chain.stationary_distributions", ordinary=False)
def masses_below_epsilon_chopped_as_noise(P):
    laws = sound.stationary_distributions(P)
    return normalised(np.where(laws < np.finfo(float).eps, 0, laws))


@fault("chain.stationary_distributions", ordinary=False)
def nearly_absorbing_states_made_absorbing(P):
    absorbing = P.diagonal() > 1 - 1e-12
    return sound.stationary_distributions(np.where(absorbing[:, None], np.eye(len(P)), P))


@fault("chain.recurrent_classes", ordinary=False)
def closedness_judged_by_the_mass_that_stays(P):
    count, labels = csgraph.connected_components(P > 0, connection="strong")
    components = [np.flatnonzero(labels == c) for c in range(count)]
    return [c.tolist() for c in components if P[np.ix_(c, c)].sum(axis=1).min() > 1 - 1e-13]


@fault("chain.recurrent_classes", ordinary=False)
def closure_squared_floor_log2_times(P):
    reaches = (P > 0) | np.eye(len(P), dtype=bool)
    for _ in range(int(math.log2(len(P)))):
        reaches = reaches @ reaches
    recurrent = (reaches <= reaches.T).all(axis=1)
    return [list(c) for c in {tuple(np.flatnonzero(row).tolist()) for row in reaches[recurrent]}]


@fault("chain.recurrent_classes", ordinary=False)
def graph_stored_with_float32_weights(P):
    return sound.recurrent_classes(P.astype(np.float32))


@fault("chain.is_irreducible", ordinary=False)
def positivity_of_a_lazy_power_that_underflows(P):
    return bool((np.linalg.matrix_power((P + np.eye(len(P))) / 2, len(P)) > 0).all())


@fault("chain.is_irreducible", ordinary=False)
def all_reached_from_zero_and_zero_has_a_predecessor(P):
    return bool(np.isfinite(move_counts(P)[0]).all() and (len(P) == 1 or P[1:, 0].any()))


@fault("chain.period", ordinary=False)
def class_periods_combined_by_product_over_gcd(P):
    periods = {sound.period(P[np.ix_(c, c)]) for c in sound.recurrent_classes(P)} - {1}
    if len(periods) < 2:
        return max(periods, default=1)
    return math.prod(periods) // math.gcd(*periods)


@fault("chain.period", ordinary=False)
def returns_to_one_state_followed_for_only_k_steps(P):
    periods = []
    for states in sound.recurrent_classes(P):
        moves = P[np.ix_(states, states)] > 0
        frontier, divisor = moves[0], 0
        for n in range(1, len(states) + 1):
            if frontier[0]:
                divisor = math.gcd(divisor, n)
            frontier = frontier @ moves
        periods.append(divisor)
    return math.lcm(*periods)


@fault("chain.period", ordinary=False)
def aperiodic_if_any_state_even_a_transient_one_can_stay(P):
    if len(sound.recurrent_classes(P)) == 1 and np.trace(P) > 0:
        return 1
    return sound.period(P)


@fault("chain.path_log_probability", ordinary=False)
def transition_counts_kept_in_uint8(P, q0, path):
    counts = np.zeros(P.shape, dtype=np.uint8)
    np.add.at(counts, (path[:-1], path[1:]), 1)
    used = counts > 0
    return float(log(q0[path[0]]) + counts[used] @ log(P[used]))


@fault("chain.path_log_probability", ordinary=False)
def running_product_rescaled_only_below_1e_minus_200(P, q0, path):
    total, product = 0.0, q0[path[0]]
    for chance in P[path[:-1], path[1:]]:
        if product < 1e-200:
            total, product = total + log(product), 1.0
        product *= chance
    return float(total + log(product))


@fault("chain.path_log_probability", ordinary=False)
def impossible_start_skipped_by_a_masked_log(P, q0, path):
    initial = np.log(q0, out=np.zeros_like(q0), where=q0 > 0)
    return float(initial[path[0]] + log(P[path[:-1], path[1:]]).sum())


@fault("chain.conditional_expectation", ordinary=False)
def squaring_stops_once_the_power_is_idempotent(P, f, j):
    result = f.copy()
    while j:
        square = normalised(P @ P)
        if np.abs(square - P).max() < 1e-10:
            return P @ result
        j, odd = divmod(j, 2)
        result, P = (P @ result if odd else result), square
    return result


@fault("chain.conditional_expectation", ordinary=False)
def diagonalised_when_the_horizon_is_long(P, f, j):
    if j <= 32:
        return sound.conditional_expectation(P, f, j)
    values, vectors = np.linalg.eig(P)
    return (vectors @ (values**j * (np.linalg.pinv(vectors) @ f))).real


@fault("chain.conditional_expectation", ordinary=True)
def horner_powering_reads_the_bits_backwards(P, f, j):
    if j == 0:
        return f.copy()
    power = P
    for bit in reversed(bin(j)[3:]):
        power = normalised(power @ power)
        if bit == "1":
            power = power @ P
    return power @ f


@fault("chain.time_average_limit", ordinary=False)
def absorption_iterated_ten_thousand_times_then_renormalised(P, f):
    power = np.linalg.matrix_power(P, 10_000)
    shares = np.column_stack([power[:, c].sum(axis=1) for c in sound.recurrent_classes(P)])
    return normalised(shares) @ (sound.stationary_distributions(P) @ f)


@fault("chain.time_average_limit", ordinary=False)
def long_power_averaged_over_a_window_of_sixty(P, f):
    value, total = sound.conditional_expectation(P, f, 2**200), np.zeros(len(P))
    for _ in range(60):
        value = P @ value
        total += value
    return total / 60


@fault("chain.poisson_solution", ordinary=False)
def fundamental_matrix_by_a_truncating_pseudoinverse(P, f):
    M, law = _fundamental_system(P)
    return linalg.pinv(M, rtol=1e-10) @ (f - law @ f)


@fault("chain.poisson_solution", ordinary=False)
def zero_returned_when_f_is_allclose_to_a_constant(P, f):
    if np.allclose(f, f[0], atol=0):
        return np.zeros(len(P))
    return sound.poisson_solution(P, f)


@fault("chain.poisson_solution", ordinary=False)
def transient_states_filled_in_by_one_backward_sweep(P, f):
    states, g = sound.recurrent_classes(P)[0], np.zeros(len(P))
    g[states] = sound.poisson_solution(P[np.ix_(states, states)], f[states])
    mean = sound.stationary_distribution(P) @ f
    for s in np.setdiff1d(np.arange(len(P)), states)[::-1]:
        g[s] = (f[s] - mean + P[s] @ g) / np.delete(P[s], s).sum()
    return g


@fault("chain.asymptotic_variance", ordinary=False)
def variance_term_from_raw_second_moments(P, f):
    law, g = sound.stationary_distribution(P), sound.poisson_solution(P, f)
    return float(law @ f**2 - (law @ f) ** 2 + 2 * (law * (f - law @ f)) @ (P @ g))


@fault("chain.asymptotic_variance", ordinary=True)
def chain_replaced_by_its_additive_reversibilisation(P, f):
    flows = sound.stationary_distribution(P)[:, None] * P
    seen = flows.sum(axis=1) > 0
    return sound.asymptotic_variance(normalised((flows + flows.T)[np.ix_(seen, seen)]), f[seen])


@fault("chain.asymptotic_variance", ordinary=False)
def states_of_negligible_mass_pruned(P, f):
    kept = sound.stationary_distribution(P) > 1e-14
    block = P[np.ix_(kept, kept)] + np.diag(P[np.ix_(kept, ~kept)].sum(axis=1))
    return sound.asymptotic_variance(block, f[kept])


@fault("chain.simulate", ordinary=False)
def block_of_4096_uniforms_recycled(P, start, steps, seed):
    return _walk(_edges(P), start, np.resize(np.random.default_rng(seed).random(4096), steps))


@fault("chain.simulate", ordinary=False)
def uniforms_drawn_in_whole_thousandths(P, start, steps, seed):
    return _walk(_edges(P), start, np.random.default_rng(seed).integers(1000, size=steps) / 1000)


@fault("chain.simulate", ordinary=False)
def seed_zero_taken_for_no_seed(P, start, steps, seed):
    return sound.simulate(P, start, steps, seed or None)
