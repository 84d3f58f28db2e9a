"""The unscented filters lose digits of a variance whose state lies far from 0.

They recover a covariance from the mean plus and minus its square root, and those sums are rounded
at the size of the mean. `KalmanFilter` keeps every digit on the same linear model.
"""

from pykalman import AdditiveUnscentedKalmanFilter, KalmanFilter

level = 1e13
model = {"initial_state_mean": [level], "initial_state_covariance": [[0.6]]}
got, right = (
    kind(**model).filter([[level], [level]])[1][0].item()
    for kind in (AdditiveUnscentedKalmanFilter, KalmanFilter)
)
print(f"it gives {got:.10f}; right is {right:.10f}")
assert abs(got / right - 1) > 1e-6
