#!/usr/bin/env bash
# Checks the Python under scripts/ with a pinned ruff, which it installs into .cache. With --fix, it mends what it can.
set -euo pipefail
cd "$(dirname "$0")/.."

version=0.17.8
venv=.cache/ruff-$version
if [[ ! -x $venv/bin/ruff ]]; then
  python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check "ruff==$version"
fi

if [[ ${1:-} == --fix ]]; then
  "$venv/bin/ruff" format --no-cache scripts
  "$venv/bin/ruff" check --no-cache --fix scripts
else
  "$venv/bin/ruff" format --no-cache --check scripts
  "$venv/bin/ruff" check --no-cache scripts
fi
