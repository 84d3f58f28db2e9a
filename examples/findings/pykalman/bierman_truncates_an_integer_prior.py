"""The Bierman filter truncates when the prior covariance is an array of integers.

The docs take any array-like. `udu` in sqrt/bierman.py factors a copy in place, in the copy's type.
"""

from pykalman.sqrt import BiermanKalmanFilter

got, right = (
    BiermanKalmanFilter(initial_state_covariance=[[two, 1], [1, two]]).filter([3.0, 3.0])[0][0]
    for two in (2, 2.0)
)
print(got, "should be", right)
assert abs(got[0] - right[0]) > 0.1
