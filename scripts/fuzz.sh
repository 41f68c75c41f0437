#!/usr/bin/env bash
# Runs libFuzzer on each target in turn, or on those named. `make fuzz` builds it and runs this.
#
#     scripts/fuzz.sh BUILD_FOLDER -max_total_time=600 [more libFuzzer flags] [TARGET...]
#
# The inputs that it keeps go in BUILD_FOLDER/corpus, and those that fail in BUILD_FOLDER/found.
# Besides the seeds, it starts from whatever DIORAMA_KEEP_INPUTS made the tests leave in
# BUILD_FOLDER/inputs.
set -euo pipefail
source=$(realpath "$(dirname "$0")/..")
build=$(realpath "${1:?the build folder is missing}")
shift

flags=() targets=() seconds=0
for word in "$@"; do
    case $word in
    -max_total_time=*) seconds=${word#*=} ;;
    -*) flags+=("$word") ;;
    *) targets+=("$word") ;;
    esac
done
((${#targets[@]} > 0)) || mapfile -t targets < <("$build/diorama-fuzz" --targets)

# A target's seeds have one of these endings, or are JSON with one of these keys.
declare -A endings=([gltf]='glb|gltf' [obj]='obj|mtl' [blocks]=mcmeta [tmx]='tmx|tsx|tx'
    [tmj]='tmj|tsj|tj|tiled-project' [mesh]=diomesh [clip]=dioclip [material]='diomat|glsl'
    [prefab]=dioprefab [effect]=diofx [scene]=dioscene [meta]=meta [pack]=diopack)
declare -A keys=([blocks]='elements|parent' [tmj]=tilewidth [atlas]='frames' [meta]='units|inputs'
    [save]='values|entries')

seeds_of() {
    local file
    for file in "$source"/{fuzz/seeds,tests/frozen,tests/frozen/project}/* "$build"/inputs/*; do
        if [[ $file =~ \.(${endings[$1]-none})$ ]]; then echo "$file"; fi
    done
    grep -rlsE --include='*.json' --include='*.map' "\"(${keys[$1]-none})\"" \
        "$source"/{fuzz/seeds,tests/frozen} "$build/inputs" || true
}

# A fuzzer that fails leaves its folder behind.
scratch=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The driver accepts every call and draws nothing. In that mode it has leaks of its own.
echo 'leak:_dri.so' >"$scratch/leaks"
export GALLIUM_NOOP=1 LIBGL_ALWAYS_SOFTWARE=1 LSAN_OPTIONS=suppressions=$scratch/leaks
export SDL_AUDIODRIVER=dummy XDG_CACHE_HOME=$build/cache

# Those leaks, of about 7 KB an input, would pass the limit on memory in one long run.
fuzz_in_rounds() {
    local left=$seconds round
    while :; do
        round=$((left < 200 ? left : 200))
        TMPDIR=$scratch "$build/diorama-fuzz" --target="$1" -max_len=12288 -timeout=25 \
            -malloc_limit_mb=256 -rss_limit_mb=3072 -detect_leaks=0 -max_total_time="$round" \
            -artifact_prefix="$build/found/$1-" "${flags[@]}" "$build/corpus/$1" || return
        left=$((left - round))
        ((left > 0)) || return 0
    done
}

status=0
for target in "${targets[@]}"; do
    mkdir -p "$build/corpus/$target" "$build/found"
    seeds_of "$target" | xargs -d '\n' cp -t "$build/corpus/$target"
    log=$build/found/$target.log
    if fuzz_in_rounds "$target" >"$log" 2>&1; then
        grep -a DONE "$log" | sed "s/^/$target: /"
    else
        echo "$target: FAILED"
        grep -av '^#[0-9]' "$log" | tail -n 60
        status=1
    fi
done
exit "$status"
