# mypy: allow-untyped-defs
"""The exercises. A function's docstring sets the task, and its body is one solution."""

import numpy as np

from book.exercise import exercise


@exercise("ergodic", "ergodic.is_measure_preserving", theorem="ergodic/measure-preserving")
def is_measure_preserving(S, p):
    """Point `w` has probability `p[w]` and moves to `S[w]`. Return whether the map preserves the
    law. You need not try every event. The probabilities are fractions, so `==` is safe.
    """
    points = range(len(p))
    return all(p[w] == sum(p[v] for v in points if S[v] == w) for w in points)


@exercise("exchangeable", "exchangeable.is_exchangeable", theorem="exchangeable/definition")
def is_exchangeable(law):
    """`law` is an array of fractions with one axis per date, so that `law[0, 1, 1]` is the
    probability of the path 0, 1, 1. Return whether it is exchangeable.
    """
    return all(np.array_equal(law, law.swapaxes(t - 1, t)) for t in range(1, law.ndim))


@exercise("chain", "chain.stationary_distribution")
def stationary_distribution(P):
    r"""Return the law with $\pi P = \pi$, for a chain with one closed class. The chain may be
    periodic, so raising $P$ to a high power will not do.
    """
    k = len(P)
    return np.linalg.solve((np.eye(k) - P + 1).T, np.ones(k))


@exercise("chain", "chain.is_irreducible")
def is_irreducible(P):
    """Return whether every state can reach every other, in any number of moves."""
    reach = (P > 0) | np.eye(len(P), dtype=bool)
    return bool(np.linalg.matrix_power(reach, len(P)).all())


@exercise("var", "var.lyapunov")
def lyapunov(A, Q):
    """Return the $S$ with $S = ASA' + Q$, for a stable $A$. The equation is linear in the entries
    of $S$, and `np.kron` writes its matrix.
    """
    n = len(A)
    return np.linalg.solve(np.eye(n * n) - np.kron(A, A), Q.ravel()).reshape(n, n)


@exercise("stationarity", "linear.variance", theorem="linear/variance")
def variance_of_combination(autocov, a):
    r"""Return the variance of $\sum_i a_i X_i$, where `autocov[k]` is $C_k$. The numbers are
    60-digit decimals: mix them with integers, but not with floats.
    """
    dates = range(len(a))
    return sum(a[i] * a[j] * autocov[abs(i - j)] for i in dates for j in dates)


@exercise("arma", "arma.impulse_response")
def impulse_response(phi, beta, horizon):
    """Let `x[t] = phi[0] x[t-1] + ... + beta[0] e[t] + beta[1] e[t-1] + ...`. Return `x[0]` to
    `x[horizon]` when `e[0]` is 1 and all other noise is 0. `phi` may be empty.
    """
    x = np.zeros(horizon + 1)
    for t in range(horizon + 1):
        x[t] = beta[t] if t < len(beta) else 0
        x[t] += sum(phi[i] * x[t - 1 - i] for i in range(min(t, len(phi))))
    return x


@exercise("markov_operator", "chain.conditional_expectation")
def conditional_expectation(P, f, j):
    r"""Return the vector whose entry $i$ is $E[f(X_{t+j}) \mid X_t = i]$. Here $j$ may be 0."""
    return np.linalg.matrix_power(P, j) @ f


@exercise("increments", "chain.poisson_solution")
def poisson_solution(P, f):
    r"""Return the $g$ with $g = f - \pi f + Pg$ and $\pi g = 0$, for a chain with one closed class
    and stationary law $\pi$. The matrix $I - P$ is singular: use the second equation to mend it.
    """
    k = len(P)
    pi = np.linalg.solve((np.eye(k) - P + 1).T, np.ones(k))
    return np.linalg.solve(np.eye(k) - P + pi, f - pi @ f)


@exercise("additive", "additive.martingale_loading")
def martingale_loading(A, B, D, F):
    """Return the matrix of permanent effects, with a row per series and a column per shock."""
    return F + D @ np.linalg.solve(np.eye(len(A)) - A, B)


@exercise("identification", "var.long_run_identification")
def long_run_identification(coefs, Q):
    """Let $C$ be the identity less the sum of the lag matrices `coefs`. Return the $B$ with
    $BB' = Q$ for which the long-run effect $C^{-1}B$ is lower triangular, with a positive diagonal.
    """
    C = np.eye(len(Q)) - coefs.sum(axis=0)
    effect = np.linalg.solve(C, np.linalg.cholesky(Q))
    R = np.linalg.qr(effect.T).R
    return C @ R.T * np.sign(R.diagonal())


@exercise("income", "income.consumption_loading")
def consumption_loading(A, B, D, F, rho, nu):
    r"""Return the response of log consumption to each shock, at zero capital, as a vector. It is
    the sum of the responses of income growth, discounted by $\lambda = e^{\nu - \rho}$. `D` and
    `F` have one row.
    """
    discount = np.exp(nu - rho)
    return (F + discount * D @ np.linalg.solve(np.eye(len(A)) - discount * A, B))[0]


@exercise("cointegration", "additive.cointegrating_space")
def cointegrating_space(A, B, D, F, nu):
    """Return a basis of the cointegrating vectors, one to a row. There may be none. Rounding
    blurs a zero singular value, so judge it against the size of the terms that cancelled.
    """
    later = D @ np.linalg.solve(np.eye(len(A)) - A, B)
    U, values, _ = np.linalg.svd(np.column_stack([nu, F + later]))
    size = max(abs(nu).max(), abs(F).max(), abs(later).max())
    return U.T[(values > 1e-9 * size).sum() :]


@exercise("clt", "arma.long_run_variance")
def long_run_variance(phi, beta, variance):
    """Let `x[t] = phi[0] x[t-1] + ... + beta[0] e[t] + beta[1] e[t-1] + ...`, with noise of the
    given variance. Return the variance in the central limit theorem for sums of `x`. Start from the
    permanent effect of one shock on the sum.
    """
    return variance * (beta.sum() / (1 - phi.sum())) ** 2


@exercise("mean", "mean.variance")
def variance_of_mean(autocov):
    """Return the variance of the mean of $n$ dates, where `autocov` holds $C_0$ to $C_{n-1}$."""
    n = len(autocov)
    return (autocov[0] + 2 * (1 - np.arange(1, n) / n) @ autocov[1:]) / n


@exercise("likelihood", "likelihood.recover_shocks")
def recover_shocks(A, B, D, F, nu, x0, dy):
    r"""Row $t$ of `dy` is $\nu + DX_t + FW_{t+1}$, where $X_{t+1} = AX_t + BW_{t+1}$ and $F$ is
    invertible. Return the shocks, one date to a row.
    """
    x, shocks = x0, []
    for change in dy:
        shocks.append(np.linalg.solve(F, change - nu - D @ x))
        x = A @ x + B @ shocks[-1]
    return np.array(shocks)


@exercise("score", "likelihood.ar_score")
def ar_score(phi, variance, x):
    """Let `x[t] = phi[0] x[t-1] + ... + phi[p-1] x[t-p]` plus normal noise. Return the gradient of
    the log likelihood of `x[p:]` given `x[:p]`: first in each of `phi`, and last in the variance.
    """
    p = len(phi)
    past = np.array([x[t - p : t][::-1] for t in range(p, len(x))]).reshape(-1, p)
    errors = x[p:] - past @ phi
    return np.append(errors @ past, (errors**2 / variance - 1).sum() / 2) / variance


@exercise("nuisance", "likelihood.efficient_information")
def efficient_information(V, index):
    """`V` is an information matrix. Return the information on parameter `index` when all the
    others must be estimated too.
    """
    return 1 / np.linalg.inv(V)[index, index]


@exercise("regime", "regime.filtered")
def filtered(P, q0, log_densities):
    """`log_densities[t, i]` is the log density of observation $t$ in regime $i$, and `q0` is the
    law of the first regime. Return an array whose row $t$ is the law of regime $t$, given the
    observations up to and including $t$.
    """
    predicted, laws = q0, []
    for logs in log_densities:
        weights = predicted * np.exp(logs - logs.max())
        laws.append(weights / weights.sum())
        predicted = laws[-1] @ P
    return np.array(laws)
