"""`ARMA.impulse_response` is late when there are more AR than MA coefficients.

It documents `psi[0]` as 1. `set_params` pads only the AR polynomial, so SciPy delays the whole
response by the difference in length.
"""

from quantecon import ARMA

got = ARMA([0.5, 0.2]).impulse_response(4)
print(f"it gives {got}; right is [1, 0.5, 0.45, 0.325]")
assert got[0] == 0
