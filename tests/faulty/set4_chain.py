"""Faults in the chain operations, written without sight of the checks or of other faults."""

import numpy as np
from scipy import special
from scipy.sparse import csgraph

from tests.faulty import fault
from tests.sound import chain
from tests.sound.numerics import log


def _walk(P, start, uniforms):
    from bisect import bisect_right

    sums, states = P.cumsum(axis=1), [start]
    edges = (sums / sums[:, -1:]).tolist()
    for u in uniforms.tolist():
        states.append(bisect_right(edges[states[-1]], u))
    return np.array(states)


@fault("chain.stationary_distribution", ordinary=False)
def lazy_power_method_capped_at_5000_sweeps(P):
    law = np.full(len(P), 1 / len(P))
    for _ in range(5000):
        law = (law + law @ P) / 2
    return law / law.sum()


@fault("chain.stationary_distribution", ordinary=False)
def eigenvector_of_largest_modulus_taken_as_the_law(P):
    values, vectors = np.linalg.eig(P.T)
    law = vectors[:, abs(values).argmax()].real
    law = np.maximum(law * np.sign(law[abs(law).argmax()]), 0)
    return law / law.sum()


@fault("chain.stationary_distributions", ordinary=False)
def teleports_like_pagerank_past_50_states(P):
    return chain.stationary_distributions(P if len(P) <= 50 else (1 - 1e-6) * P + 1e-6 / len(P))


@fault("chain.recurrent_classes", ordinary=False)
def leak_out_of_a_class_tested_with_isclose(P):
    count, labels = csgraph.connected_components(P > 0, connection="strong")
    groups = [np.flatnonzero(labels == c) for c in range(count)]
    return [g.tolist() for g in groups if np.allclose(P[np.ix_(g, g)].sum(axis=1), 1)]


@fault("chain.is_irreducible", ordinary=False)
def reachability_squared_only_four_times(P):
    reach = (P > 0) | np.eye(len(P), dtype=bool)
    for _ in range(4):
        reach = reach @ reach
    return bool(reach.all())


@fault("chain.period", ordinary=False)
def longest_class_period_in_place_of_lcm(P):
    return max(chain.period(P[np.ix_(c, c)]) for c in chain.recurrent_classes(P))


@fault("chain.period", ordinary=False)
def any_self_loop_even_transient_means_aperiodic(P):
    if P.trace() > 0 and len(chain.recurrent_classes(P)) == 1:
        return 1
    return chain.period(P)


@fault("chain.path_log_probability", ordinary=True)
def fancy_index_increment_counts_repeated_moves_once(P, q0, path):
    counts = np.zeros_like(P)
    counts[path[:-1], path[1:]] += 1
    return log(q0[path[0]]) + special.xlogy(counts, P).sum()


@fault("chain.path_log_probability", ordinary=False)
def tiny_added_inside_every_logarithm(P, q0, path):
    return np.log(np.append(q0[path[0]], P[path[:-1], path[1:]]) + 1e-300).sum()


@fault("chain.conditional_expectation", ordinary=False)
def jumps_to_the_limit_after_1000_steps(P, f, j):
    return chain.time_average_limit(P, f) if j > 1000 else chain.conditional_expectation(P, f, j)


@fault("chain.time_average_limit", ordinary=False)
def absorption_odds_from_the_first_exit_only(P, f):
    limit = chain.time_average_limit(P, f)
    closed = np.concatenate(chain.recurrent_classes(P))
    for s in np.setdiff1d(np.arange(len(P)), closed):
        if P[s, closed].any():
            limit[s] = P[s, closed] @ limit[closed] / P[s, closed].sum()
    return limit


@fault("chain.poisson_solution", ordinary=True)
def minimum_norm_solution_never_recentred(P, f):
    g = chain.poisson_solution(P, f)
    return g - g.mean()


@fault("chain.asymptotic_variance", ordinary=False)
def second_moments_of_f_left_uncentred_cancel(P, f):
    law = chain.stationary_distribution(P)
    g = chain.poisson_solution(P, f)
    return 2 * law @ ((f - law @ f) * g) - (law @ f**2 - (law @ f) ** 2)


@fault("chain.asymptotic_variance", ordinary=True)
def negative_correlation_never_lowers_the_variance(P, f):
    law = chain.stationary_distribution(P)
    return max(chain.asymptotic_variance(P, f), law @ (f - law @ f) ** 2)


@fault("chain.simulate", ordinary=True)
def uniforms_drawn_once_and_recycled_every_4096(P, start, steps, seed):
    return _walk(P, start, np.resize(np.random.default_rng(seed).random(4096), steps))


@fault("chain.simulate", ordinary=True)
def uniforms_rounded_down_to_sixteenths(P, start, steps, seed):
    return _walk(P, start, np.random.default_rng(seed).integers(16, size=steps) / 16)


@fault("chain.simulate", ordinary=True)
def every_second_uniform_is_antithetic(P, start, steps, seed):
    u = np.random.default_rng(seed).random(steps)
    u[1::2] = (1 - u[:-1:2]) % 1
    return _walk(P, start, u)


@fault("chain.simulate", ordinary=False)
def moves_under_five_percent_pruned_for_sparsity(P, start, steps, seed):
    return chain.simulate(
        np.where(np.minimum(0.05, P.max(1, keepdims=True)) > P, 0, P), start, steps, seed
    )
