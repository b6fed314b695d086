#!/usr/bin/env bash
# Reports the coverage of src/. Many tests run dist/, so a source-mapped build takes its place meanwhile.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch="$(mktemp -d)"
cp -Rp dist schemas "$scratch"
trap 'rm -rf dist schemas && mv "$scratch/dist" "$scratch/schemas" . && rm -rf "$scratch"' EXIT

npm run --silent build -- --coverage
status=0
# Node hands this variable on to every child process, whatever environment a test gives it.
NODE_V8_COVERAGE="$scratch/counts" vitest run --project main "$@" || status=$?
tsx scripts/coverage-report.ts "$scratch/counts"
exit "$status"
