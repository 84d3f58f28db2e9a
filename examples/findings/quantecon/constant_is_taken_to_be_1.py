"""`LinearStateSpace.stationary_distributions` takes a constant state to be 1.

It returns the constant's value from `mu_0`, but computes the other means as if it were 1. With two
or more constants it raises a ValueError. Only the docstring of a private method shows the 1.
"""

from quantecon import LinearStateSpace

model = LinearStateSpace([[0, 1], [0, 1]], [[1], [0]], [[1, 0]], mu_0=[0, 2])
got = model.stationary_distributions()[0].ravel()
print(f"it gives {got}; right is [2, 2]")
assert got[0] == 1
