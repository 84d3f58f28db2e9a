"""Faults in finite chains, written without sight of the checks."""

import math

import numpy as np
from scipy.sparse import csgraph
from scipy.sparse.linalg import gmres

from tests.faulty import fault
from tests.sound import chain
from tests.sound.numerics import log, move_counts, normalised


def _components(P):
    count, labels = csgraph.connected_components(P > 0, connection="strong")
    return [np.flatnonzero(labels == label) for label in range(count)]


@fault("chain.stationary_distribution", ordinary=False)
def picks_the_eigenvalue_of_largest_modulus(P):
    roots, vectors = np.linalg.eig(P.T)
    return normalised(abs(vectors[:, abs(roots).argmax()].real))


@fault("chain.stationary_distributions", ordinary=False)
def undoes_the_canonical_order_by_applying_it_again(P):
    recurrent = np.concatenate(chain.recurrent_classes(P))
    order = np.append(recurrent, np.setdiff1d(np.arange(len(P)), recurrent))
    return chain.stationary_distributions(P[np.ix_(order, order)])[:, order]


@fault("chain.recurrent_classes", ordinary=False)
def looks_for_exits_only_from_the_first_state_of_a_class(P):
    return [s.tolist() for s in _components(P) if not np.delete(P[s[0]], s).any()]


@fault("chain.is_irreducible", ordinary=False)
def takes_one_root_and_no_unentered_state_for_enough(P):
    """State 0 reaches every state, and every state has a way in and a way out."""
    moves = (P > 0) & ~np.eye(len(P), dtype=bool)
    linked = len(P) == 1 or (moves.any(axis=0).all() and moves.any(axis=1).all())
    return bool(linked and np.isfinite(move_counts(P)[0]).all())


@fault("chain.period", ordinary=False)
def counts_the_periods_of_transient_classes(P):
    blocks = [P[np.ix_(states, states)] for states in _components(P)]
    return math.lcm(*(chain.period(block) for block in blocks if block.any()))


@fault("chain.path_log_probability", ordinary=True)
def buffered_increment_counts_a_repeated_move_once(P, q0, path):
    path, counts = np.asarray(path), np.zeros_like(P)
    counts[path[:-1], path[1:]] += 1
    return log(q0[path[0]]) + counts[counts > 0] @ log(P[counts > 0])


@fault("chain.conditional_expectation", ordinary=False)
def sparsifies_chains_of_more_than_20_states(P, f, j):
    return chain.conditional_expectation(normalised(P * (P > 1e-4)) if len(P) > 20 else P, f, j)


@fault("chain.time_average_limit", ordinary=False)
def solves_for_transient_states_in_one_sweep(P, f):
    """Back substitution, which is right only if no transient state leads back to another."""
    limit = chain.time_average_limit(P, f)
    transient = np.setdiff1d(np.arange(len(P)), np.concatenate(chain.recurrent_classes(P)))
    limit[transient] = 0
    for state in sorted(transient, key=np.isfinite(move_counts(P)).sum(axis=1).__getitem__):
        limit[state] = P[state] @ limit / np.delete(P[state], state).sum()
    return limit


@fault("chain.poisson_solution", ordinary=False)
def leaves_gmres_at_its_default_tolerance(P, f):
    law = chain.stationary_distribution(P)
    g = gmres(np.eye(len(P)) - P + law, f - law @ f, maxiter=20)[0]
    return g - law @ g


@fault("chain.asymptotic_variance", ordinary=True)
def symmetrises_as_if_the_chain_were_reversible(P, f):
    (states,) = chain.recurrent_classes(P)
    P, f = P[np.ix_(states, states)], f[states]
    flows = np.maximum(chain.stationary_distribution(P), 1e-150)[:, None] * P
    return chain.asymptotic_variance(normalised(flows + flows.T), f)


@fault("chain.simulate", ordinary=True)
def holding_times_are_exponentials_rounded_up(P, start, steps, seed):
    """The rate is 1 - p where it should be -log p."""
    exits = P - np.diag(P.diagonal())
    rate = exits.sum(axis=1)
    scale = np.divide(-np.expm1(-rate), rate, out=np.ones_like(rate), where=rate > 0)
    scale[P.diagonal() == 0] = 1
    P = exits * scale[:, None] + np.diag(np.where(P.diagonal() > 0, 1 - rate * scale, 0))
    return chain.simulate(P, start, steps, seed)


@fault("chain.simulate", ordinary=True)
def races_uniforms_instead_of_exponentials(P, start, steps, seed):
    states = [start]
    for draws in 1 - np.random.default_rng(seed).random((steps, len(P))):
        states.append((P[states[-1]] / draws).argmax())
    return states


@fault("chain.simulate", ordinary=True)
def uses_the_seed_as_an_offset_into_one_stream(P, start, steps, seed):
    """Each path has the right law, but nearby seeds share their draws, shifted by a few dates."""
    generator = np.random.Generator(np.random.PCG64(0).advance(seed))
    edges, states = P.cumsum(axis=1), [start]
    for draw in generator.random(steps):
        row = edges[states[-1]]
        states.append(row.searchsorted(draw * row[-1], side="right"))
    return states
