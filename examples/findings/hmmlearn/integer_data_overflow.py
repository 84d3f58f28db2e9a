"""`GaussianHMM` squares integer data in their own type, if the means are integers too.

The docs take any array-like. With int16, as in audio, a distance of 182 from the mean overflows.
The diagonal density in stats.py squares `X - means`; the full one overflows only in the difference.
"""

import numpy as np
from hmmlearn.hmm import GaussianHMM

model = GaussianHMM(1)
model.startprob_, model.transmat_ = np.ones(1), np.eye(1)
model.means_, model.covars_ = np.zeros((1, 1), np.int16), np.array([[100.0]])
got, right = (model.score(np.array([[200]], kind)) for kind in (np.int16, float))
print(got, "should be", right)
assert got > 0 > right
