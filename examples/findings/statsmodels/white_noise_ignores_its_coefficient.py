"""`arma_acovf` ignores the coefficient of white noise.

It takes the MA polynomial "including zero lag", and uses that coefficient at every order but (0,
0), for which it has a short cut.
"""

from statsmodels.tsa.arima_process import arma_acovf

got, right = arma_acovf([1], [2], nobs=1), arma_acovf([1], [2, 0], nobs=1)
print(f"it gives {got}; right is {right}")
assert (got, right) == (1, 4)
