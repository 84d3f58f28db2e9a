"""The Hamilton filter raises every transition and starting probability to at least 1e-20.

The source does so on purpose (markov_switching.py), but the documentation does not mention it. A
forbidden move then costs only 46 in log likelihood, which an outlier or a long sample can outweigh.
"""

import numpy as np
from statsmodels.tsa.regime_switching.markov_regression import MarkovRegression

model = MarkovRegression(np.array([0.0, 20.0]), k_regimes=2)
model.initialize_known([0.5, 0.5])
got = model.loglike(np.array([1.0, 0, 0, 20, 1]))  # no regime is ever left; the means are 0 and 20
print(f"it gives {got:.3f}; right is -201.838")
assert got > -50
