"""The other languages that tests run, which a machine may lack."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"


def require(program, *r_packages):
    """Skip without the program, or fail if STOCHCHECK_REQUIRE_CLIENTS is set."""
    missing = (
        [name for name in r_packages if not _r_has(name)] if shutil.which(program) else [program]
    )
    if missing:
        give_up = pytest.fail if os.environ.get("STOCHCHECK_REQUIRE_CLIENTS") else pytest.skip
        give_up(f"not installed: {', '.join(missing)}")


@cache
def _r_has(package):
    probe = f"quit(status = !nzchar(system.file(package = '{package}')))"
    return subprocess.run(["Rscript", "-e", probe], capture_output=True).returncode == 0
