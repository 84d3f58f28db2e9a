"""Arguments that a cache with a poor key would take for the ones that follow them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from stochcheck.oracle.arithmetic import Array
from stochcheck.properties.judging.outcome import Arguments
from stochcheck.properties.operations.operation import Operation


def _moved(step: float, value: Array) -> list[Array]:
    """For a key that is rounded, or leaves this argument out."""
    rolled = np.roll(value, 1, axis=-1) if np.ndim(value) else value
    uneven = np.linspace(1, 0.25, np.size(value)).reshape(np.shape(value))
    return [
        value * (1 - step * uneven),
        value * (1 - step),
        value * (1 - step) + rolled * step,
        value + step,
    ]


def _rearranged(value: Array) -> list[Array]:
    """For a key that is a sum, a norm, a diagonal or a spectrum."""
    if np.ndim(value) < 2:
        return [np.flip(value), -value]
    swapped = value.copy()
    swapped[..., 0, 1:] = value[..., 0, :0:-1]
    transposed = [np.swapaxes(value, -1, -2)] if value.shape[-1] == value.shape[-2] else []
    return [*transposed, swapped, np.flip(value)]


def _changed_at_the_end(value: Array) -> list[Array]:
    """For a key that looks at the first entries only."""
    entry, row = np.array(value), np.array(value, ndmin=2)
    entry.flat[-1] *= 1.125
    row[-1] = np.roll(row[-1], 1, axis=-1)
    return [entry, row.reshape(np.shape(value))]


CHANGES: list[Callable[[Array], list[Array]]] = [
    *(partial(_moved, step) for step in (2.0**-3, 2.0**-21, 2.0**-22)),
    _rearranged,
    _changed_at_the_end,
]


def twin(operation: Operation, arguments: Arguments) -> Arguments:
    """A slow model whose first argument is the same to eight decimals, unlike its answer."""
    name, value = next(iter(arguments.items()))
    is_square = value.ndim == 2
    halved = [(value + np.eye(len(value))) / 2] if is_square else []  # a chain half as fast
    return _first_valid(operation, arguments, name, [value * (1 - 2.0**-31), *halved])


def changed_inside(operation: Operation, arguments: Arguments) -> Arguments:
    """The largest argument differs in the middle, which numpy leaves out when it prints."""
    name = max(arguments, key=lambda name: np.size(arguments[name]))
    value = arguments[name]
    middle = len(value) // 2
    rolled, inside = value.copy(), slice(max(0, middle - 2), middle + 2)
    rolled[inside] = np.roll(value[inside], 1, axis=0)
    return _first_valid(operation, arguments, name, [rolled])


def neighbour(operation: Operation, arguments: Arguments, position: int) -> Arguments:
    """Valid arguments that differ in one place. Past the last change, they do not differ."""
    names = list(arguments)
    change, which = divmod(position % count(operation), len(names))
    if change == len(CHANGES):
        return arguments
    name, value = names[which], arguments[names[which]]
    if operation.parameters[name] is not None:
        candidates = CHANGES[change](value)
    else:
        candidates = [value[::-1]] if np.ndim(value) else [value + (-1) ** change, value + 1]
    return _first_valid(operation, arguments, name, candidates)


def _first_valid(
    operation: Operation, arguments: Arguments, name: str, candidates: list[Array]
) -> Arguments:
    for other in candidates:
        if np.array_equal(other, arguments[name]):
            continue
        candidate = operation.arguments(arguments | {name: other})
        try:
            operation.oracle(*candidate.values())
        except ValueError:
            continue
        return candidate
    return arguments


def count(operation: Operation) -> int:
    """How many positions it takes to change each argument in each way, and then none."""
    return len(CHANGES) * len(operation.parameters) + 1
