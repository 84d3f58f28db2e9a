"""The forms that a result takes, and for each a canonical version with no free order or basis."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from stochcheck.oracle.arithmetic import Array
from stochcheck.properties.judging.outcome import Parts, Wrong

VISIBLE = 0.0077  # every law on up to 128 states has an entry above this


def read_array(value: Any) -> Array:
    """A float64 copy of anything that numpy reads as real numbers."""
    try:
        values = np.asarray(value)
        if values.dtype.kind not in "biufcO" or any(
            isinstance(entry, str | None)
            for entry in (values.flat if values.dtype == object else ())
        ):
            raise TypeError
        if values.dtype.kind == "c":
            # A complex type is harmless, as long as the numbers are real up to rounding.
            noise = np.sqrt(np.finfo(values.dtype).eps) * np.abs(values.real).max(initial=0)
            if not np.abs(values.imag).max(initial=0) <= noise:
                raise Wrong("the result is complex, with an imaginary part that is not rounding")
            values = values.real
        return np.array(values, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError):
        kind = "None" if value is None else f"a {type(value).__name__}"
        raise Wrong(f"the result is {kind}, which is not an array of numbers") from None


def _members(value: Any) -> list[Any]:
    if isinstance(value, str | dict) or not isinstance(value, Iterable) or np.isscalar(value):
        raise Wrong(f"the result is a {type(value).__name__}, not a tuple or a list")
    if getattr(value, "ndim", 1) == 0:
        raise Wrong("the result is a single number, not a tuple or a list")
    return list(value)


@dataclass(frozen=True)
class Form:
    """One array of a fixed shape. `shape` describes it to a reader."""

    shape: str
    names: tuple[str, ...] = ()  # of the members, if the result is a tuple

    compared_as = "result"

    @property
    def is_list(self) -> bool:
        """Whether the result is several arrays."""
        return bool(self.names)

    def read(self, result: Any) -> Parts:
        """The arrays in what an implementation returned."""
        if not self.names:
            return [read_array(result)]
        members = _members(result)
        if len(members) != len(self.names):
            raise Wrong(f"the result has {len(members)} parts, not ({', '.join(self.names)})")
        return [read_array(member) for member in members]

    def canonical(self, parts: Parts, size: int) -> Parts:
        """The version that is compared. `size` is the length of a row, or the number of states."""
        return parts


class Classes(Form):
    """Lists of states, in any order."""

    compared_as = "class_of"

    @property
    def is_list(self) -> bool:
        return True

    def read(self, result: Any) -> Parts:
        return [read_array(_members(states)) for states in _members(result)]

    def canonical(self, parts: Parts, size: int) -> Parts:
        """For each state, the least state of its class, or -1 if it is in none."""
        labels = np.full(size, -1.0)
        for states in parts:
            if states.ndim != 1 or not states.size or not np.isin(states, range(size)).all():
                raise Wrong(f"each class must be a list of states from 0 to {size - 1}")
            labels[states.astype(int)] = states.min()
        if sum(map(len, parts)) != (labels >= 0).sum():
            raise Wrong("a state is listed twice")
        return [labels]


class Laws(Form):
    """Rows of probabilities with disjoint supports, in any order."""

    compared_as = "sorted_rows"

    def canonical(self, parts: Parts, size: int) -> Parts:
        """The rows, sorted by the first state to which each gives a visible probability."""
        (rows,) = parts
        if rows.ndim != 2 or not rows.size:
            return parts
        return [rows[np.argsort((rows > VISIBLE).argmax(axis=1), kind="stable")]]


class Subspace(Form):
    """Rows that span a subspace."""

    compared_as = "projector"

    def canonical(self, parts: Parts, size: int) -> Parts:
        """The orthogonal projector onto the rows."""
        (rows,) = parts
        if not rows.size:
            return [np.zeros((size, size))]
        if rows.ndim != 2 or rows.shape[1] != size:
            raise Wrong(f"the result has shape {rows.shape}, not (d, {size})")
        lengths = np.abs(rows).max(axis=1, keepdims=True)
        if not np.isfinite(rows).all() or not lengths.all():
            raise Wrong("a row of the basis is zero or not finite")
        _, singular, basis = np.linalg.svd(rows / lengths, full_matrices=False)
        if len(rows) > size or singular[-1] < 1e-10:
            raise Wrong("the rows are linearly dependent, so they are not a basis")
        return [basis.T @ basis]
