"""Right steps that several faults share."""

import numpy as np
from scipy import linalg


def project(A, Q, m, V, horizon):
    means, variances = [m[0]], [V[0, 0]]
    for _ in range(horizon):
        m, V = A @ m, A @ V @ A.T + Q
        means.append(m[0])
        variances.append(V[0, 0])
    return np.array(means), np.array(variances)


def arma_filter(A, Q, P, x):
    """The last filtered mean and covariance, and the log density."""
    a, total = np.zeros(len(A)), 0.0
    for seen in x:
        e, f = seen - a[0], P[0, 0]
        total -= (np.log(2 * np.pi * f) + e * e / f) / 2
        m, V = a + P[0] * e / f, P - np.outer(P[0] / f, P[0])
        V[0] = V[:, 0] = 0
        a, P = A @ m, A @ V @ A.T + Q
    return m, V, float(total)


def state_space(phi, beta, variance):
    """The transition, noise and stationary covariance of a state whose first entry is x."""
    n = max(len(phi), len(beta))
    A, b = np.eye(n, k=1), np.pad(beta, (0, n - len(beta)))
    A[: len(phi), 0] = phi
    Q = variance * np.outer(b, b)
    P = linalg.solve_discrete_lyapunov(A, Q)
    return A, Q, (P + P.T) / 2


def partials(c):
    out, a = np.ones(len(c)), np.zeros(0)
    for j in range(1, len(c)):
        out[j] = (c[j] - a @ c[j - 1 : 0 : -1]) / (c[0] - a @ c[1:j])
        a = np.r_[a - out[j] * a[::-1], out[j]]
    return out


def solve_on(P, free, right):
    return np.linalg.solve(np.eye(free.sum()) - P[np.ix_(free, free)], right[free])


def stationary(P):
    M, law = P.copy(), np.ones(len(P))
    for j in range(len(P) - 1, 0, -1):
        M[:j, j] /= M[j, :j].sum()
        M[:j, :j] += np.outer(M[:j, j], M[j, :j])
    for j in range(1, len(P)):
        law[j] = law[:j] @ M[:j, j]
    return law / law.sum()


def reaches(P, goal):
    """Which states can arrive in the mask `goal`."""
    edges = P > 0
    for _ in range(len(P)):
        goal = goal | edges[:, goal].any(axis=1)
    return goal


def rouwenhorst_matrix(k, stay):
    P = np.ones((1, 1))
    for size in range(2, k + 1):
        old, P = P, np.zeros((size, size))
        P[:-1, :-1] += stay * old
        P[:-1, 1:] += (1 - stay) * old
        P[1:, :-1] += (1 - stay) * old
        P[1:, 1:] += stay * old
        P[1:-1] /= 2
    return P


def lagged_products(z, lags):
    return np.array([z[j:].T @ z[: len(z) - j] for j in range(lags + 1)]) / len(z)


def residuals(X, Y):
    basis = np.linalg.qr(X)[0]
    return Y - basis @ (basis.T @ Y)


def squared_correlations(U, V):
    return np.linalg.svd(np.linalg.qr(U)[0].T @ np.linalg.qr(V)[0], compute_uv=False) ** 2


def lag_matrix(y, p):
    """A constant and p lags, for the dates from p on."""
    return np.column_stack([np.ones(len(y) - p), *(y[p - j : -j] for j in range(1, p + 1))])


def kalman(A, Q, C, R, mean0, cov0, y):
    """The predicted means and covariances, then the filtered ones."""
    a, P, m, V = [mean0], [cov0], [], []
    for row in y:
        K = np.linalg.solve(C @ P[-1] @ C.T + R, C @ P[-1]).T
        L = np.eye(len(A)) - K @ C
        S = L @ P[-1] @ L.T + K @ R @ K.T
        m.append(a[-1] + K @ (row - C @ a[-1]))
        V.append((S + S.T) / 2)
        a.append(A @ m[-1])
        P.append(A @ V[-1] @ A.T + Q)
    return np.array(a), np.array(P), np.array(m), np.array(V)


def smoother_gains(A, P, V):
    s = np.sqrt(np.abs(np.diagonal(P[1:], axis1=1, axis2=2)))
    s[s == 0] = 1
    units = s[:, :, None] * s[:, None, :]
    return V @ A.T @ (np.linalg.pinv(P[1:] / units, 1e-13, hermitian=True) / units)


def log_backward(P, log_densities):
    with np.errstate(divide="ignore"):
        moves = np.log(P)
    out = np.zeros(log_densities.shape)
    for t in range(len(out) - 2, -1, -1):
        row = np.logaddexp.reduce(moves + log_densities[t + 1] + out[t + 1], axis=1)
        out[t] = row - row.max()
    return out


def log_forward(P, q0, log_densities):
    """The logarithms of the filtered laws."""
    with np.errstate(divide="ignore"):
        moves, ahead = np.log(P), np.log(q0)
    out = np.empty(log_densities.shape)
    for t, row in enumerate(log_densities):
        joint = ahead + (row - row.max())
        out[t] = joint - np.logaddexp.reduce(joint)
        ahead = np.logaddexp.reduce(out[t][:, None] + moves, axis=0)
    return out


def softmax(logs, axis):
    weights = np.exp(logs - logs.max(axis=axis, keepdims=True))
    return weights / weights.sum(axis=axis, keepdims=True)


def long_run_law(P):
    M = (P + np.eye(len(P))) / 2
    for _ in range(64):
        M = M @ M
        M /= M.sum(axis=1, keepdims=True)
    return M[0]


def hamilton(P, start, levels, variances, residuals):
    """Filter paths of regimes, oldest on the first axis, whose residuals have mean `levels`."""
    with np.errstate(divide="ignore"):
        moves, law = np.log(P), np.log(start)
    for _ in range(levels.ndim - 2):
        law = law[..., None] + moves
    for e in residuals:
        density = -(np.log(2 * np.pi * variances) + (e - levels) ** 2 / variances) / 2
        law = np.logaddexp.reduce(law[..., None] + moves + density, axis=0)
    return float(np.logaddexp.reduce(law.ravel()))


def responses(coefs, impact, horizon):
    out = np.zeros((horizon + 1, *impact.shape))
    out[0] = impact
    for j in range(1, horizon + 1):
        for lag in range(min(j, len(coefs))):
            out[j] += coefs[lag] @ out[j - 1 - lag]
    return out


def mean_path(coefs, history, horizon):
    rows = list(history)
    for _ in range(horizon):
        rows.append(sum(A @ rows[-1 - lag] for lag, A in enumerate(coefs)))
    return np.array(rows[len(history) - 1 :])
