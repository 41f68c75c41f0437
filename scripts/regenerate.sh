#!/usr/bin/env bash
# Writes all that is generated and committed: docs/options.md, docs/api and api/listing.txt. It needs
# the build/ that `make test` leaves. Flags go to scripts/check_api.py: --unreleased or --release.
set -euo pipefail
cd "$(dirname "$0")/.."
export PYTHONDONTWRITEBYTECODE=1

cmake --build build --target diorama_cli test_game_docs
DIORAMA_UPDATE_DOCS=1 build/tests/test_game_docs >/dev/null
scripts/api_reference.py
scripts/check_api.py --record "$@"
