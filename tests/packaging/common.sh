#!/usr/bin/env bash
# Starts a test in a folder of its own, which is removed when the test ends.
set -euo pipefail

scratch=$(realpath -- "$(mktemp --directory)")
readonly scratch
trap 'rm --recursive --force -- "$scratch"' EXIT
cd -- "$scratch"

fail() { printf 'FAILED: %s\n' "$*" >&2 && exit 1; }
skip() { printf 'SKIPPED: %s\n' "$*" >&2 && exit 77; }
have() { command -v "$1" >/dev/null; }
