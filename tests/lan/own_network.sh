#!/bin/sh
# Runs a test in a network namespace of its own, so that its broadcasts reach nobody else. It is skipped where there can
# be no such namespace.
set -eu

as_root=--map-root-user
[ "$(id -u)" != 0 ] || as_root=--
if ! unshare --net "$as_root" ip link add lan0 type veth peer name lan1 2>/dev/null; then
    echo "skipped: this needs unshare, iproute2 and the right to make a network namespace"
    exit 77
fi

# shellcheck disable=SC2016
exec unshare --net "$as_root" sh -euc '
    ip link set lo up
    ip link add lan0 type veth peer name lan1
    ip address add 192.168.77.2/24 broadcast + dev lan0
    ip link set lan0 up
    ip link set lan1 up
    ip route add default dev lan0
    CRATERFALL_OWN_NETWORK=1 exec "$@"' own_network "$@"
