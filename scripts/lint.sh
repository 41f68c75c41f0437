#!/usr/bin/env bash
# The static checks, on tracked files. `make lint` prepares build/ and runs them all.
#
#     scripts/lint.sh [CHECK...]
set -uo pipefail
cd "$(dirname "$0")/.." || exit

all_checks=(format layers headers exports api reference frozen python shell checkers tidy)
python=/usr/bin/python3 # the one that Debian's packages install for
export PYTHONDONTWRITEBYTECODE=1

check_format() { scripts/format.sh --check; }

check_layers() { "$python" scripts/check_layers.py .; }

check_exports() { "$python" scripts/check_exports.py build/libdiorama.so include/diorama; }

check_api() { "$python" scripts/check_api.py; }

check_reference() { "$python" scripts/api_reference.py --check; }

check_frozen() { (cd tests/frozen && sha256sum --check --quiet --strict SHA256SUMS); }

# A check that no longer fails on anything would go unnoticed, so the checks have tests too.
check_checkers() { "$python" -m unittest discover --quiet --start-directory scripts/tests; }

# A compiler takes each file on its command line as a unit of its own, so each header stands alone.
check_headers() {
    local status=0 compiler header units=()
    local flags=(-fsyntax-only -Iinclude -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror)
    local folder=build/header-check
    mkdir -p "$folder"
    for header in include/diorama/*.h; do
        units+=("$folder/$(basename "$header" .h).c")
        # Twice, to try the include guard.
        printf '#include <%s>\n' "${header#include/}" "${header#include/}" >"${units[-1]}"
    done
    for compiler in gcc clang; do
        "$compiler" "${flags[@]}" -x c -std=c11 -Wstrict-prototypes "${units[@]}" || status=1
        "$compiler" "${flags[@]}" -x c++ -std=c++17 "${units[@]}" || status=1
    done
    return "$status"
}

check_python() {
    local status=0
    git ls-files -z '*.py' | xargs -0 "$python" -m flake8 || status=1
    git ls-files -z '*.py' ':!:tests/' ':!:scripts/tests/' |
        xargs -0 "$python" -m mypy --config-file scripts/mypy.ini || status=1
    return "$status"
}

check_shell() { git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck; }

# Headers are checked through the files that include them. The largest files go first, so that no
# core is left idle at the end. bench/peers/ needs libraries that are not installed. With its
# default of 225,000 steps a function, the analyser takes four times as long.
check_tidy() {
    git ls-files -z '*.c' '*.cpp' ':!:bench/peers/' | xargs -0 ls -S --zero |
        xargs -0 -n 1 -P "$(nproc)" clang-tidy -p build --quiet \
            --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=20000} \
            --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
}

(($# > 0)) || set -- "${all_checks[@]}"
failed=()
for check in "$@"; do
    if ! declare -F "check_$check" >/dev/null; then
        echo "lint: '$check' is not one of: ${all_checks[*]}" >&2
        exit 2
    fi
    started=$SECONDS
    result=ok
    "check_$check" || { result=FAILED && failed+=("$check"); }
    echo "lint: $check $result ($((SECONDS - started)) s)"
done
if ((${#failed[@]} > 0)); then
    echo "lint: failed: ${failed[*]}" >&2
    exit 1
fi
