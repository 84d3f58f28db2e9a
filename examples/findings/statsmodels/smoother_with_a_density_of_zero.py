"""Kim's smoother gives NaN when an observation rules a regime out.

Its sums of exponentials subtract their largest term, which is then -inf (_kim_smoother.pyx.in). The
bundled Gaussian models have no density of 0, so this meets those who bring their own. The filter's
docstring sets no bound on the log densities.
"""

import numpy as np
from statsmodels.tsa.regime_switching import markov_switching

start, P = np.full(2, 0.5), np.full((2, 2, 1), 0.5)
log_densities = np.array([[0, 0], [-np.inf, 0]])  # regime 1 cannot emit the first observation
*_, predicted, filtered = markov_switching.cy_hamilton_filter_log(start, P, log_densities, 0)
got = markov_switching.cy_kim_smoother_log(P, predicted, filtered)[1][:, 0]
print(f"it gives {got}; right is [1, 0]")
assert np.isnan(got).any()
