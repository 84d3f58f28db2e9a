"""Doubling in `solve_discrete_riccati` stops early on small covariances.

Its `tolerance` of 1e-10 is absolute, which the docstring does not say, and
`Kalman.stationary_values` cannot set it. It also adds at least 0.01 to the solution's diagonal
while it works, so a smaller tolerance does not bring back what that has rounded away.
"""

from quantecon import solve_discrete_riccati

got = solve_discrete_riccati(0.9, 1.0, 1e-12, 1e-10).item()
right = solve_discrete_riccati(0.9, 1.0, 1.0, 100.0).item() * 1e-12
print(f"it gives {got:.3g}; right is {right:.3g}")
assert got > 5 * right
