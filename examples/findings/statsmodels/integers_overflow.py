"""A forecast, or a switching likelihood, overflows if both data and parameters are narrow integers.

Both multiply in the type that they are given (var_model.py, line 279; `predict_conditional` in
markov_regression.py). There is no warning.
"""

import numpy as np
from statsmodels.tsa.regime_switching.markov_regression import MarkovRegression
from statsmodels.tsa.vector_ar.var_model import forecast

y = np.array([200, 20_000], dtype=np.int16)
mean = forecast(y[:, None], np.array([[[2]]], dtype=np.int16), None, steps=1).item()
model, parameters = MarkovRegression(y[:1], 2), np.array([1, 1, 0, 0, 100], dtype=np.int16)
got, right = model.loglike(parameters), model.loglike(parameters.astype(float))
print(f"it gives {mean} and {got:.1f}; right is 40000 and {right:.1f}")
assert mean < 0 < got
