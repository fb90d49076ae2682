#!/bin/sh
# Builds the fuzzers with clang, and runs each in turn until it finds a fault or its time is up.
# Usage: scripts/fuzz.sh [SECONDS [FUZZER...]]
#
# SECONDS is for each fuzzer, 600 by default. 0 only builds. "short" is the pass that the tests run:
# a fixed seed and number of runs, from the seeds alone.
# $FUZZ_BUILD (default build/fuzz) keeps the corpus that grows, and any input that fails. To run one
# of those again, give it to the fuzzer: build/fuzz/fuzz-svg build/fuzz/svg-crash-...
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
build=${FUZZ_BUILD:-$root/build/fuzz}
seconds=${1:-600}
[ $# -eq 0 ] || shift
[ $# -gt 0 ] || set -- shaderlab scene svg api

fuzz() {
    name=$1 corpus=$build/corpus/$1 limit=-max_total_time=$seconds
    if [ "$seconds" = short ]; then
        corpus=$build/corpus/short limit="-seed=1 -runs=$2"
        rm -rf "$corpus"
    fi
    mkdir -p "$corpus"
    shift 2
    # shellcheck disable=SC2086
    "$build/fuzz-$name" $limit -timeout=10 -rss_limit_mb=2048 -malloc_limit_mb=512 \
        -artifact_prefix="$build/$name-" "$corpus" "$@"
}

CC=clang cmake -S "$root/tests/fuzz" -B "$build" -G Ninja --log-level=WARNING -DFRISKET_WERROR=ON
words=$root/tests/fuzz/words seeds=$root/tests/fuzz/seeds
export UBSAN_OPTIONS=print_stacktrace=1
for name; do
    cmake --build "$build" --target "fuzz-$name"
    [ "$seconds" != 0 ] || continue
    case $name in
    shaderlab) fuzz shaderlab 20000 -max_len=2048 -dict="$words/shaderlab.dict" "$seeds/shaderlab" ;;
    scene) fuzz scene 10000 -dict="$words/scene.dict" "$seeds/scene" \
        -seed_inputs="$(printf '%s,' "$root"/examples/scenes/*.json | sed 's/,$//')" ;;
    svg) fuzz svg 2000 -max_len=512 -dict="$words/svg.dict" "$seeds/svg" ;;
    api) fuzz api 5000 -max_len=1024 -len_control=0 "$seeds/api" ;;
    esac
done
