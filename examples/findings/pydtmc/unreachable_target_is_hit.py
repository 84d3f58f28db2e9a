"""`hitting_probabilities` and `hitting_times` can reach a target from a class that is never left.

The probabilities are the least solution of a singular system, and `mc_hitting_probabilities` takes
whichever one `nnls` finds. Rounding decides that. The times then trust those probabilities.
"""

from pydtmc import MarkovChain

chain = MarkovChain(
    [
        [0.9998, 0.0002, 0, 0, 0],
        [0.0002, 0.9998, 0, 0, 0],
        [0.0002, 0.0002, 0.9995, 0, 0.0001],
        [0.0003, 0.0001, 0.0003, 0.9993, 0],
        [0, 0, 0, 0, 1],
    ]
)
probability, time = chain.hitting_probabilities([4])[0], chain.hitting_times([4])[0]
print(f"it gives probability {probability:.2g} and time {time}; right are 0 and inf")
assert probability > 1e-6
