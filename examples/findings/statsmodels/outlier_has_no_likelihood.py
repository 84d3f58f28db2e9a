"""An observation 39 standard deviations from every regime has likelihood 0.

The Hamilton filter was moved to logarithms to cure underflow
(https://github.com/statsmodels/statsmodels/issues/5380, closed). But its search for the largest log
density starts from 0, so it never rescales negative ones (_hamilton_filter.pyx.in). The log
likelihood is then -inf or NaN, and the regime probabilities are inf or NaN.
"""

import numpy as np
from statsmodels.tsa.regime_switching.markov_regression import MarkovRegression

got = MarkovRegression(np.array([39.0]), k_regimes=2).loglike(np.array([0.5, 0.5, 0, 0, 1]))
print(f"it gives {got}; right is -761.419")
assert got == -np.inf
