"""Doubling in `solve_discrete_lyapunov` stops early on small covariances.

It promises to "iterate to convergence", and stops when a step changes no entry by more than 1e-15,
whatever the size of the solution. `m_quadratic_sum` calls it.
"""

from quantecon import solve_discrete_lyapunov

got = solve_discrete_lyapunov(0.99, 1e-16).item()
print(f"it gives {got:.3g}; right is 5.03e-15")
assert got < 1e-15
