"""MarkovAutoregression of order 2 or more takes its variance from an earlier regime.

Its docstring gives the noise at t the variance of S[t]. The code uses that of S[t - order + 1],
since it shapes the variances for order 1 at any order (markov_autoregression.py, line 243). So a
lag with a coefficient of 0 changes the likelihood.
"""

import numpy as np
from statsmodels.tsa.regime_switching.markov_autoregression import MarkovAutoregression

y = np.array([0.0, 0.0, 0.1, 7.0, 3.0, -0.1])
regimes = [0.9, 0.2, 0, 5, 0.1, 4]  # two moves, two means and two variances
options = {"k_regimes": 2, "switching_ar": False, "switching_variance": True}
got = MarkovAutoregression(y, order=2, **options).loglike(np.array([*regimes, 0.5, 0]))
right = MarkovAutoregression(y[1:], order=1, **options).loglike(np.array([*regimes, 0.5]))
print(f"it gives {got:.3f}; right is {right:.3f}")
assert abs(got - right) > 1
