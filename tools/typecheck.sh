#!/usr/bin/env bash
# mypy and import-linter cannot follow the package-dir mapping, so they read a copy laid out as
# the package is installed.
set -euo pipefail
view=build/view
rm -rf "$view"
mkdir -p "$view"
cp -Rp runner "$view/stochcheck"
cp -Rp oracle properties "$view/stochcheck/"
MYPYPATH="$view" .venv/bin/mypy --cache-dir build/mypy -p stochcheck -p book
PYTHONPATH="$view" .venv/bin/lint-imports --no-cache --no-logo
