#!/usr/bin/env bash
# mypy and import-linter cannot follow the package-dir mapping, so they read a copy laid out as
# the package is installed.
set -euo pipefail
view=$(mktemp -d)
trap 'rm -rf "$view"' EXIT
cp -R runner "$view/stochcheck"
cp -R oracle properties "$view/stochcheck/"
MYPYPATH="$view" .venv/bin/mypy -p stochcheck | sed "s|$view/stochcheck/||"
PYTHONPATH="$view" .venv/bin/lint-imports --no-cache
