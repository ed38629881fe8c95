#!/usr/bin/env bash
# Builds docker/Dockerfile, starts the image with a read-only root and no capabilities, and plays a match against it.
#   tools/image.sh [BUILD FOLDER]      where bin/craterfall-lab is; build/ by default
# It uses Docker where an engine runs. Otherwise it needs root, buildah, debootstrap and iproute2.
set -euo pipefail
lab=$(realpath "${1:-$(dirname "$0")/../build}")/bin/craterfall-lab
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
readonly lab scratch image=craterfall-check most_bytes=10000000

fail() {
    echo "image: $*" >&2
    exit 1
}

# Each engine's file gives build_image, image_bytes, image_setting, start_server, in_server, play, stop_server and
# clean_up.
if docker info >/dev/null 2>&1; then
    # shellcheck source=tools/image-docker.sh
    source tools/image-docker.sh
else
    # shellcheck source=tools/image-buildah.sh
    source tools/image-buildah.sh
fi
trap 'clean_up; rm -rf "$scratch"' EXIT

await_health() {
    local -a check
    read -ra check <<<"$(image_setting '{{range slice .Healthcheck.Test 1}}{{.}} {{end}}')"
    [[ ${#check[@]} -gt 0 ]] || fail "it has no HEALTHCHECK"
    for _ in {1..50}; do
        in_server "${check[@]}" >/dev/null 2>&1 && return
        sleep 0.2
    done
    in_server "${check[@]}"
}

[[ -x $lab ]] || fail "there is no $lab; run ./run build first"
build_image >&2
bytes=$(image_bytes)
((bytes < most_bytes)) || fail "it has $bytes bytes, and must have fewer than $most_bytes"
[[ $(image_setting '{{.User}}') == [1-9]* ]] || fail "it does not name a user other than root"
[[ $(image_setting '{{len .Volumes}}') == 1 ]] || fail "it must have just one volume"

start_server
await_health
play --rules realtime --players 3 --seconds 5
in_server craterfall-server ctl ban 192.0.2.1
stop_server || fail "the server did not exit 0 on SIGTERM"

# A new container on the same volume has what the old one stored.
start_server
await_health
[[ $(in_server craterfall-server ctl bans) == *192.0.2.1* ]] || fail "the ban did not outlive the container"
[[ $(in_server craterfall-server ctl status) == *"disk_errors = 0"* ]] || fail "the server could not use its volume"
stop_server || fail "the server did not exit 0 on SIGTERM"
echo "image: passed, with $bytes bytes"
