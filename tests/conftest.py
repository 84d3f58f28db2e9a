import subprocess
import sys

import pytest


@pytest.fixture
def command(tmp_path):
    """Run `stochcheck` with these arguments in the test's own folder."""

    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "stochcheck", *map(str, arguments)],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            stdin=subprocess.DEVNULL,
            timeout=600,
        )

    return run
