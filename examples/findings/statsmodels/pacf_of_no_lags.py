"""`pacf` returns two values when asked for lag 0 alone.

Its docstring gives the result `nlags + 1` entries, but the code raises `nlags` to 1 (_stattools.py,
line 1453).
"""

from statsmodels.tsa.stattools import pacf

got = pacf([4.0, 0, 1, 0, 2], nlags=0)
print(f"it gives {got}; right is [1]")
assert len(got) == 2
