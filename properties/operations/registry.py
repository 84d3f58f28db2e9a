"""Every operation, by name."""

from stochcheck.properties.operations import chains, linear, series
from stochcheck.properties.operations.operation import Operation

_SUBJECTS = ("chain", "var", "additive", "income", "likelihood", "regime", "arma", "mean")

OPERATIONS: dict[str, Operation] = {
    operation.name: operation
    for subject in _SUBJECTS
    for operation in (*linear.OPERATIONS, *series.OPERATIONS, *chains.OPERATIONS)
    if operation.name.startswith(f"{subject}.")
}
