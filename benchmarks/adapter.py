"""All 44 sound implementations, as an adapter file."""

import stochcheck
from tests.sound import SOUND

for operation, function in SOUND.items():
    stochcheck.implements(operation)(function)
