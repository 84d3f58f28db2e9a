"""Faulty implementations, each of which must be caught. A function's name says what is wrong.

Every module here is imported, so `@fault` is all that a new one needs. `FAULTS` is keyed by
"operation:function_name". It leaves out those that `uncaught.toml` explains.
"""

import importlib
import pkgutil
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Fault(NamedTuple):
    operation: str
    function: Callable
    ordinary: bool  # whether it shows on ordinary input, and not only on demanding input


FAULTS: dict[str, Fault] = {}


def fault(operation, *, ordinary):
    def register(function):
        key = f"{operation}:{function.__name__}"
        if key in FAULTS:
            raise ValueError(f"two faults are named {key}")
        FAULTS[key] = Fault(operation, function, ordinary)
        return function

    return register


for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

_reasons = tomllib.loads(Path(__file__).with_name("uncaught.toml").read_text(encoding="utf-8"))
UNCAUGHT = {key: FAULTS.pop(key) for group in _reasons.values() for key in group}
