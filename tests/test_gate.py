"""The command as a CI gate: hostile code, determinism, shards and clean exits."""

import json
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

ADAPTER = """
import ctypes, os, sys, warnings
import stochcheck
from stochcheck.oracle import chain

@stochcheck.implements("chain.is_irreducible")
def noisy(P):
    print("chatter"); os.write(1, b"more\\n"); warnings.warn("careful")
    return chain.is_irreducible(P)

@stochcheck.implements("chain.period")
def period(P):
    if {when}:
        {trouble}
    return chain.period(P)
"""


@pytest.fixture
def check(command, tmp_path):
    def run(*options, when="len(P) > 30", trouble="return 0"):
        (tmp_path / "adapter.py").write_text(ADAPTER.format(when=when, trouble=trouble))
        done = command("check", "adapter.py", "--profile", "quick", "--json", "r.json", *options)
        report = json.loads((tmp_path / "r.json").read_text())
        assert report["status"] == done.returncode
        return report

    return run


@pytest.mark.parametrize(
    ("trouble", "problem"),
    [
        ("while True: pass", "no answer within 1 s"),
        ("ctypes.string_at(0)", "signal 11"),
        ("sys.exit(0)", "SystemExit"),
        ("os._exit(0)", "exited with status 0"),
    ],
)
def test_trouble_is_a_finding_and_the_rest_still_runs(check, trouble, problem):
    report = check("--timeout", 1, trouble=trouble)
    (finding,) = report["findings"]
    assert report["status"] == 1
    assert problem in finding["problem"]
    assert len(finding["input"]["P"]) > 30
    assert {family["status"] for family in report["operations"][0]["families"]} == {"passed"}


def test_a_function_that_always_hangs_is_given_up(check):
    report = check("--timeout", 0.5, when="True", trouble="while True: pass")
    assert len(report["findings"]) == 2
    assert report["operations"][1]["counts"]["judged"] == 2


def test_workers_shards_and_unrelated_edits_change_nothing(check):
    one = check("--workers", 1, when="len(P) >= 10")
    assert one["findings"]
    assert check("--workers", 2, when="len(P) >= 10 or 12345 == 0.777") == one
    shards = [check("--shard", f"{i}/3", when="len(P) >= 10") for i in (1, 2, 3)]

    def cells(*reports):
        operations = [operation for report in reports for operation in report["operations"]]
        return sorted(json.dumps([o["label"], f]) for o in operations for f in o["families"])

    assert cells(*shards) == cells(one)


def test_a_users_own_files_and_children_do_no_harm(tmp_path):
    for name in ("signal", "random"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    orphan = "os.path.exists('pid') or os.system('sleep 600 & echo $! > pid')"
    (tmp_path / "adapter.py").write_text(ADAPTER.format(when="True", trouble=orphan))
    words = [sys.executable, "-P", "-m", "stochcheck", "check", "chain.period=adapter:period"]
    assert subprocess.run([*words, "--workers", "1"], cwd=tmp_path).returncode == 0
    with suppress(psutil.NoSuchProcess):
        assert not _is_alive(psutil.Process(int((tmp_path / "pid").read_text())))


def test_declining_everything_exits_2(check):
    assert check(when="len(P) > 1", trouble="raise NotImplementedError")["status"] == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_leaves_no_process_behind(tmp_path, stop):
    hang = "open('hanging', 'w').close(); sum(range(10**15))"
    (tmp_path / "adapter.py").write_text(ADAPTER.format(when="True", trouble=hang))
    words = [sys.executable, "-m", "stochcheck", "check", "chain.period=adapter:period"]
    process = psutil.Popen(words, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    while not (tmp_path / "hanging").exists() and process.poll() is None:
        time.sleep(0.05)
    family = process.children(recursive=True)
    process.send_signal(stop)
    stderr = process.communicate(timeout=60)[1]
    assert len(family) >= 2
    assert stop == signal.SIGKILL or (process.returncode, stderr.strip()) == (130, INTERRUPTED)
    for _ in range(200):
        if not (left := [member for member in family if _is_alive(member)]):
            break
        time.sleep(0.05)
    assert left == []


INTERRUPTED = "stochcheck: interrupted"


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["verify", "var/lyapnov"], "nearest is 'var/lyapunov'"),
        (["check"], "name a target"),
        (["check", "var.lyapnov=mine:f"], "nearest is 'var.lyapunov'"),
        (["check", "var.lyapunov=mien:solve"], "nearest is 'mine'"),
        (["check", "var.lyapunov=mine:slove"], "nearest is 'solve'"),
        (["check", "var.lyapunov=mine:solve"], "must take (A, Q), but solve takes (A)"),
        (["check", "var.lyapunov=broken:f"], "cannot import broken: ZeroDivisionError"),
        (["check", "mine.py"], "marks no function"),
        (["check", "statsmodel"], "nearest is 'statsmodels'"),
        (["check", "mine.py", "--json", "mine.py"], "would overwrite"),
    ],
)
def test_a_bad_request_exits_2_with_one_line(command, tmp_path, words, message):
    (tmp_path / "mine.py").write_text("def solve(A): pass")
    (tmp_path / "broken.py").write_text("1 / 0")
    done = command(*words)
    assert done.returncode == 2
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_a_users_module_comes_before_a_standard_one_of_its_name(tmp_path):
    (tmp_path / "numbers.py").write_text("from stochcheck.oracle.chain import period\n")
    script = Path(sys.executable).with_name("stochcheck")  # `python -m` could not even start here
    words = [script, "check", "chain.period=numbers:period", "--profile", "quick"]
    assert subprocess.run(words, cwd=tmp_path, check=False).returncode == 0
