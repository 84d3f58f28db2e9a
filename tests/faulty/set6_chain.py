"""Blind set 6: chain operations that are wrong only on demanding input."""

import math

import numpy as np
from scipy import special
from scipy.sparse import csgraph
from scipy.sparse.linalg import gmres

from tests.faulty import fault
from tests.sound import chain as sound
from tests.sound import likelihood
from tests.sound.numerics import log, move_counts, normalised


@fault("chain.stationary_distribution", ordinary=False)
def takes_first_eigenvalue_that_is_close_to_one(P):
    values, vectors = np.linalg.eig(P.T)
    return normalised(abs(vectors[:, np.isclose(values, 1).argmax()]))


@fault("chain.stationary_distribution", ordinary=False)
def birth_death_product_formula_overflows(P):
    up, down = np.diag(P, 1), np.diag(P, -1)
    if down.all() and not (np.triu(P, 2).any() or np.tril(P, -2).any()):
        return normalised(np.append(1, np.cumprod(up / down)))
    return sound.stationary_distribution(P)


@fault("chain.stationary_distribution", ordinary=False)
def column_sums_near_one_give_the_uniform_law(P):
    if np.allclose(P.sum(axis=0), 1, rtol=0, atol=1e-9):
        return np.full(len(P), 1 / len(P))
    return sound.stationary_distribution(P)


def _laws(P, classes, class_law):
    laws = np.zeros((len(classes), len(P)))
    for row, states in zip(laws, classes, strict=True):
        row[states] = class_law(P[np.ix_(states, states)])
    return laws


_CLASSES = {}


@fault("chain.stationary_distributions", ordinary=False)
def classes_cached_by_sparse_row_pointers_only(P):
    key = np.count_nonzero(P, axis=1).cumsum().tobytes()
    if key not in _CLASSES:
        _CLASSES[key] = sound.recurrent_classes(P)
    return _laws(P, _CLASSES[key], sound.stationary_distribution)


@fault("chain.stationary_distributions", ordinary=False)
def large_classes_get_a_thousand_lazy_power_steps(P):
    def class_law(block):
        k = len(block)
        if k <= 40:
            return sound.stationary_distribution(block)
        return np.linalg.matrix_power((block + np.eye(k)) / 2, 1000).mean(axis=0)

    return _laws(P, sound.recurrent_classes(P), class_law)


@fault("chain.recurrent_classes", ordinary=False)
def class_is_closed_if_its_mean_row_sum_rounds_to_one(P):
    count, labels = csgraph.connected_components(P > 0, connection="strong")
    groups = [np.flatnonzero(labels == label) for label in range(count)]
    return [g.tolist() for g in groups if P[np.ix_(g, g)].sum() / len(g) > 1 - 1e-12]


@fault("chain.recurrent_classes", ordinary=False)
def reachable_sets_held_in_one_machine_word(P):
    bits = np.uint64(1) << np.arange(len(P), dtype=np.uint64)
    reach = np.bitwise_or.reduce(bits * (P > 0), axis=1) | bits
    for via, bit in enumerate(bits):
        reach[(reach & bit) > 0] |= reach[via]
    groups = [(mask, np.flatnonzero(mask & bits)) for mask in np.unique(reach)]
    return [states.tolist() for mask, states in groups if (reach[states] == mask).all()]


@fault("chain.is_irreducible", ordinary=False)
def dense_graph_conversion_drops_tiny_weights(P):
    return csgraph.connected_components(P, connection="strong")[0] == 1


@fault("chain.is_irreducible", ordinary=False)
def closure_squarings_are_rounded_down(P):
    reach = (P > 0) | np.eye(len(P), dtype=bool)
    for _ in range(int(math.log2(len(P)))):
        reach = reach @ reach
    return bool(reach.all())


@fault("chain.period", ordinary=False)
def return_times_are_followed_for_only_k_steps(P):
    periods = []
    for states in sound.recurrent_classes(P):
        moves = P[np.ix_(states, states)] > 0
        here, divisor = moves[0], 0
        for n in range(1, len(states) + 1):
            if here[0]:
                divisor = math.gcd(divisor, n)
            here = here @ moves
        periods.append(divisor)
    return math.lcm(*periods)


@fault("chain.period", ordinary=False)
def distinct_class_periods_are_multiplied(P):
    return math.prod({sound.period(P[np.ix_(c, c)]) for c in sound.recurrent_classes(P)})


@fault("chain.period", ordinary=False)
def only_breadth_first_edges_back_to_the_root_count(P):
    blocks = [P[np.ix_(c, c)] for c in sound.recurrent_classes(P)]
    cycles = [
        [1] if block.trace() else move_counts(block)[0, block[:, 0] > 0].astype(int) + 1
        for block in blocks
    ]
    return math.lcm(*(math.gcd(*lengths) for lengths in cycles))


@fault("chain.path_log_probability", ordinary=False)
def transition_counts_wrap_at_sixteen_bits(P, q0, path):
    counts = np.zeros(P.shape, dtype=np.int16)
    np.add.at(counts, (path[:-1], path[1:]), 1)
    return log(q0[path[0]]) + special.xlogy(counts, P).sum()


@fault("chain.path_log_probability", ordinary=False)
def one_logarithm_per_thirty_two_factors(P, q0, path):
    factors = np.append(q0[path[0]], P[path[:-1], path[1:]])
    return log(np.multiply.reduceat(factors, np.arange(0, len(factors), 32))).sum()


@fault("chain.conditional_expectation", ordinary=False)
def long_horizons_assume_a_basis_of_eigenvectors(P, f, j):
    if j <= 100:
        return sound.conditional_expectation(P, f, j)
    values, vectors = np.linalg.eig(P)
    return (vectors @ (values**j * np.linalg.lstsq(vectors, f)[0])).real


@fault("chain.conditional_expectation", ordinary=False)
def squaring_stops_once_the_power_looks_idempotent(P, f, j):
    while j:
        square = normalised(P @ P)
        if np.allclose(square, P, rtol=0, atol=1e-8):
            return P @ f
        f, P, j = (P @ f if j % 2 else f), square, j // 2
    return f


@fault("chain.conditional_expectation", ordinary=False)
def deterministic_horizon_is_reduced_modulo_the_state_count(P, f, j):
    if np.count_nonzero(P) == len(P) and P.any(axis=0).all():
        j %= len(P)
    return sound.conditional_expectation(P, f, j)


@fault("chain.time_average_limit", ordinary=False)
def averages_over_a_window_of_2520_steps(P, f):
    value, total = sound.conditional_expectation(P, f, 2**200), 0
    for _ in range(2520):
        value = P @ value
        total = total + value
    return total / 2520


@fault("chain.time_average_limit", ordinary=False)
def absorption_is_iterated_five_thousand_times(P, f):
    classes, limit = sound.recurrent_classes(P), np.zeros(len(P))
    for states, mean in zip(classes, sound.stationary_distributions(P) @ f, strict=True):
        limit[states] = mean
    moves = P - np.diag(np.diag(P))
    recurrent = np.concatenate(classes)
    moves[recurrent] = np.eye(len(P))[recurrent]
    return np.linalg.matrix_power(normalised(moves), 5000) @ limit


@fault("chain.poisson_solution", ordinary=False)
def gmres_failure_is_ignored_above_thirty_states(P, f):
    if len(P) <= 30:
        return sound.poisson_solution(P, f)
    law = sound.stationary_distribution(P)
    return gmres(np.eye(len(P)) - P + law, f - law @ f, rtol=1e-12, maxiter=10)[0]


@fault("chain.poisson_solution", ordinary=False)
def large_level_is_removed_from_f_in_place(P, f):
    if abs(f.mean()) > 1e4 * np.ptp(f) > 0:
        f -= f.mean()
    return sound.poisson_solution(P, f)


@fault("chain.poisson_solution", ordinary=False)
def anchored_at_the_first_recurrent_state_however_rare(P, f):
    law = sound.stationary_distribution(P)
    rest = np.arange(len(P)) != sound.recurrent_classes(P)[0][0]
    g = np.zeros(len(P))
    g[rest] = np.linalg.solve((np.eye(len(P)) - P)[np.ix_(rest, rest)], (f - law @ f)[rest])
    return g - law @ g


@fault("chain.asymptotic_variance", ordinary=False)
def no_lag_one_correlation_is_taken_for_independence(P, f):
    law = sound.stationary_distribution(P)
    centred = f - law @ f
    variance = law @ centred**2
    if abs(law @ (centred * (P @ centred))) < 1e-12 * variance:
        return variance
    return sound.asymptotic_variance(P, f)


@fault("chain.asymptotic_variance", ordinary=False)
def states_of_negligible_mass_are_left_out_of_the_sum(P, f):
    law, g = sound.stationary_distribution(P), sound.poisson_solution(P, f)
    local = (P * (g - (P @ g)[:, None]) ** 2).sum(axis=1)
    return law[law > 1e-10] @ local[law > 1e-10]


@fault("chain.simulate", ordinary=False)
def holding_times_are_capped_at_a_thousand(P, start, steps, seed):
    rng, path, state = np.random.default_rng(seed), [], start
    exits = P - np.diag(np.diag(P))
    while len(path) <= steps:
        rate = min(exits[state].sum(), 1)
        path += [state] * (min(rng.geometric(rate), 1000) if rate else steps + 1)
        if rate:
            state = rng.choice(len(P), p=normalised(exits[state]))
    return np.array(path[: steps + 1])


@fault("chain.simulate", ordinary=False)
def every_chunk_of_a_long_path_reuses_the_seed(P, start, steps, seed):
    path = [start]
    for done in range(0, steps, 2**15):
        path.extend(sound.simulate(P, path[-1], min(2**15, steps - done), seed)[1:])
    return np.array(path)


@fault("chain.simulate", ordinary=False)
def sampling_table_keeps_the_64_likeliest_moves(P, start, steps, seed):
    ranks = np.argsort(np.argsort(-P, axis=1), axis=1)
    return sound.simulate(np.where(ranks < 64, P, 0), start, steps, seed)


@fault("likelihood.chain_kl_rate", ordinary=False)
def rows_that_are_allclose_contribute_nothing(P0, P):
    same = np.isclose(P0, P).all(axis=1, keepdims=True)
    return likelihood.chain_kl_rate(P0, np.where(same, P0, P))


@fault("likelihood.chain_kl_rate", ordinary=False)
def support_is_checked_on_rows_with_positive_solved_mass(P0, P):
    k = len(P0)
    law = np.linalg.solve((np.eye(k) - P0 + 1 / k).T, np.full(k, 1 / k))
    return law[law > 0] @ special.rel_entr(P0, P).sum(axis=1)[law > 0]


@fault("likelihood.chain_kl_rate", ordinary=False)
def positive_model_probabilities_are_floored_at_epsilon(P0, P):
    floored = np.where(P > 0, np.maximum(P, np.finfo(float).eps), 0)
    return likelihood.chain_kl_rate(P0, floored)
