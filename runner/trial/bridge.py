"""The one place where a user's Python function is called."""

import copy
import decimal
import warnings
from typing import Any

import numpy as np

from stochcheck.adapter import Offer, operation_named
from stochcheck.errors import described
from stochcheck.properties.judging.outcome import Arguments, Declined, Failed, Parts, Wrong


class Bridge:
    """Calls an offer on fresh copies, and notices what it does besides returning."""

    def __init__(self, offer: Offer) -> None:
        self.offer = offer
        self.form = operation_named(offer.operation).form
        self._last: tuple[Any, Parts] | None = None  # a result as returned, and as first read

    def __call__(self, arguments: Arguments) -> Parts:
        given = {name: copy.copy(value) for name, value in arguments.items()}
        last, self._last = self._last, None
        try:
            with warnings.catch_warnings(action="ignore"), decimal.localcontext(decimal.Context()):
                if self.offer.domain and not self.offer.domain(*copy.deepcopy(given).values()):
                    raise NotImplementedError
                result = self.offer.function(*given.values())
                parts = self.form.read(result)
        except NotImplementedError:
            raise Declined from None
        except (Wrong, KeyboardInterrupt):
            raise
        except BaseException as error:  # an exit, or pytest's skip, must not pass for an answer
            raise Failed(f"it raised {described(error)}") from None
        for name, value in given.items():
            if isinstance(value, np.ndarray) and not np.array_equal(value, arguments[name]):
                raise Wrong(f"it changed its argument {name}")
        if last and not _same(self.form.read(last[0]), last[1]):
            raise Wrong("it overwrote the result that it returned from the call before")
        if isinstance(result, np.ndarray | tuple):
            self._last = result, parts
        return parts


def _same(left: Parts, right: Parts) -> bool:
    return [part.tobytes() for part in left] == [part.tobytes() for part in right]
