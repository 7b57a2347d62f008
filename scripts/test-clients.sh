#!/usr/bin/env bash
# Installs the agent clients that the tests run, for Linux x64.
set -euo pipefail
cd "$(dirname "$0")/../test/clients"

# The lock lists other systems' optional packages too. `npm install` drops any that it cannot fetch, and then this fails.
npm ci --no-audit --no-fund

# Kimi Code and Qwen Code need a newer Node than Sightbridge does.
if (($(node -p 'parseInt(process.versions.node)') < 22)); then
  micromamba create --yes --quiet --prefix "$PWD/node_modules/.node" --channel conda-forge nodejs=22
fi
