"""`dstep` and `dimpulse` give NaN for one date.

They interpolate their input over the dates, and with `n=1` there is nothing to interpolate between
(`dlsim` in _ltisys.py). Their docstrings set no least `n`. Some calls give an arbitrary number
instead.
"""

from scipy.signal import dstep

got = dstep((0.5, 1, 1, 3, 1), n=1)[1][0].item()
print(f"it gives {got}; right is 3")
assert got != 3
