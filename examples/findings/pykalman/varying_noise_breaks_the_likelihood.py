"""`loglikelihood` cannot take an observation covariance that varies, though `filter` can.

The class's model has R_t, and the user's guide lets parameters vary along their first axis.
`_loglikelihoods` in standard.py adds the whole stack of covariances at every date.
"""

import numpy as np
from pykalman import KalmanFilter

model = KalmanFilter(observation_covariance=np.array([[[1.0]], [[3.0]]]))
print("filtered means:", model.filter([0.0, 0.0])[0].ravel())
try:
    value = model.loglikelihood([0.0, 0.0])
except ValueError as error:
    value = error
print(value, "- it should be", -np.log(2 * np.pi) - np.log(2 * 4.5) / 2)
assert isinstance(value, ValueError)
