"""`mean_recurrence_times` is 0 for a state whose stationary probability is 1e-8 or less.

It is documented for every ergodic chain, but tests the probability with `isclose` before dividing.
"""

from pydtmc import MarkovChain

got = MarkovChain([[1 - 1e-9, 1e-9], [0.5, 0.5]]).mean_recurrence_times()[1]
print(f"it gives {got}; right is 500000001")
assert got == 0
