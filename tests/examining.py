"""Putting an implementation through a single family, which is quicker than a whole check."""

from stochcheck import targets
from stochcheck.api import subject_of
from stochcheck.trial.bridge import Bridge
from stochcheck.trial.examiner import Examiner
from stochcheck.trial.settings import Settings


def examiner(offer, seed=0, profile="default"):
    return Examiner(subject_of(offer), Bridge(offer), Settings(seed, profile))


def bundled(library, operation, name=None):
    """A bundled adapter's offer. `name` picks one of several for the operation."""
    (offer,) = (
        offer
        for offer in targets.load(library)
        if offer.operation == operation and name in (None, offer.function.__name__)
    )
    return offer
