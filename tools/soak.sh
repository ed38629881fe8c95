#!/usr/bin/env bash
# Usage: tools/soak.sh [SECONDS] [address|thread]
# Soaks a real server on loopback: for SECONDS (1200) under ASan and UBSan, then for a tenth of that under
# ThreadSanitizer, with the lab's match and swarm too. Naming one sanitizer runs only that, for all of SECONDS.
set -euo pipefail
cd "$(dirname "$0")/.."
readonly seconds=${1:-1200} only=${2:-}
if [[ ! $seconds =~ ^[1-9][0-9]*$ || ! $only =~ ^(address|thread|)$ ]]; then
    echo "Usage: tools/soak.sh [SECONDS] [address|thread]" >&2
    exit 2
fi

# build FOLDER SANITIZERS
build() {
    cmake -B "$1" -G Ninja -DCMAKE_BUILD_TYPE=RelWithDebInfo -DCRATERFALL_CLIENT=OFF -DCRATERFALL_SANITIZE="$2" >/dev/null
    cmake --build "$1" --target soak
}

soak_address() {
    build build-asan address,undefined
    # A small quarantine, so that the server's size shows its own growth and not ASan's.
    ASAN_OPTIONS=quarantine_size_mb=16 build-asan/tests/soak "$1"
}

soak_thread() (
    build build-tsan thread
    export TSAN_OPTIONS=halt_on_error=1
    build-tsan/tests/soak "$1"

    folder=$(mktemp -d)
    build-tsan/bin/craterfall-server --bind 127.0.0.1 --port 0 --data-dir "$folder/data" >"$folder/log" &
    server=$!
    trap 'kill "$server" 2>/dev/null || true; rm -rf "$folder"' EXIT
    for _ in {1..100}; do
        address=$(grep -om1 'udp=127.0.0.1:[0-9]*' "$folder/log") && break
        sleep 0.2
    done
    build-tsan/bin/craterfall-lab match --connect "${address#udp=}" --rules realtime --players 3 --seconds 20 \
        --late-join 8 --loss 10
    build-tsan/bin/craterfall-lab swarm --connect "${address#udp=}" --players 16 --room-size 4 --seconds 20
    kill "$server"
    wait "$server"
)

if [[ -n $only ]]; then
    "soak_$only" "$seconds"
else
    soak_address "$seconds"
    soak_thread $((seconds / 10 + 10))
fi
echo "soak: clean"
