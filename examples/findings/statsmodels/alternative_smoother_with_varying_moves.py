"""The alternative smoother is wrong when the transition matrix varies over time.

`set_smooth_method` calls it identical to the conventional one, but for an intermediate step. That
step goes back from t to t - 1 by the transition that leads on from t
(_smoothers/_alternative.pyx.in, line 156).
"""

import numpy as np
from statsmodels.tsa.statespace.mlemodel import MLEModel

model = MLEModel(np.array([0.0, 3]), k_states=1).ssm
model["design"] = model["obs_cov"] = model["selection"] = model["state_cov"] = np.eye(1)
model["transition"] = np.array([[[1.0, -1]]])
model.initialize_known(np.zeros(1), np.eye(1))
right = model.smooth().smoothed_state[0, 0]
model.smooth_alternative = True
got = model.smooth().smoothed_state[0, 0]
print(f"it gives {got:.3f}; right is {right:.3f}")
assert abs(got - right) > 1
