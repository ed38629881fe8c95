#!/usr/bin/env bash
# Usage: tools/fuzz.sh [SECONDS] [TARGET]
# Fuzzes each target of tests/fuzz/, or the one named, for SECONDS (60) under ASan and UBSan. Needs clang and its runtime.
# Corpora, logs and finds stay in build-fuzz/runs/TARGET/, and a later run goes on from them.
set -euo pipefail
cd "$(dirname "$0")/.."
readonly seconds=${1:-60} build=build-fuzz

targets=()
for source in tests/fuzz/fuzz_*.c; do
    name=$(basename "$source" .c)
    if [[ -z ${2:-} || fuzz_$2 == "$name" ]]; then
        targets+=("${name#fuzz_}")
    fi
done
if [[ ! $seconds =~ ^[1-9][0-9]*$ || ${#targets[@]} -eq 0 ]]; then
    echo "Usage: tools/fuzz.sh [SECONDS] [TARGET], where tests/fuzz/fuzz_TARGET.c exists" >&2
    exit 2
fi

# Tracing comparisons would slow the simulation down; the seeds hold every name and mark instead.
cmake -B "$build" -G Ninja -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=RelWithDebInfo -DCRATERFALL_CLIENT=OFF \
    -DCRATERFALL_FUZZ=ON -DCRATERFALL_SANITIZE=address,undefined,fuzzer-no-link \
    -DCMAKE_C_FLAGS=-fno-sanitize-coverage=trace-cmp >/dev/null
cmake --build "$build" --target "${targets[@]/#/fuzz_}"

# Without this, a failed check outside a cmocka test exits in silence.
export CMOCKA_TEST_ABORT=1 UBSAN_OPTIONS=print_stacktrace=1
status=0
for target in "${targets[@]}"; do
    run=$build/runs/$target
    mkdir -p "$run/corpus"
    began=$SECONDS
    result=clean
    CRATERFALL_SEEDS=$run/corpus "$build/tests/fuzz/fuzz_$target" "$run/corpus" -artifact_prefix="$run/" \
        -max_total_time="$seconds" -timeout=60 -len_control=0 -close_fd_mask=3 -print_final_stats=1 >"$run/log" 2>&1 || result=FAILED
    echo "$target: $result, $((SECONDS - began)) s, $(sed -n 's/^stat::number_of_executed_units: *//p' "$run/log") inputs"
    if [[ $result == FAILED ]]; then
        echo "    see $run/log; to repeat it, give the input that it names to $build/tests/fuzz/fuzz_$target"
        status=1
    fi
done
exit "$status"
