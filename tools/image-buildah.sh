# shellcheck shell=bash
# The part of image.sh for a machine with no container engine. It needs no image registry either: the base is made with
# debootstrap. `buildah run` has no read-only root, so the image is started in namespaces made here.
: "${image:?}" "${lab:?}" "${scratch:?}"
if [[ $EUID != 0 ]] || ! hash buildah debootstrap ip; then
    rmdir "$scratch"
    fail "no Docker engine answers, and without one this needs root, buildah, debootstrap and iproute2"
fi
root='' server=''

builder() {
    BUILDAH_ISOLATION=chroot buildah --storage-driver vfs --root "$scratch/storage" --runroot "$scratch/run" "$@"
}

make_base() {
    debootstrap --variant=minbase bookworm "$scratch/base" >/dev/null
    local -r draft=$(builder from scratch)
    builder add --quiet "$draft" "$scratch/base" /
    builder commit --quiet --rm "$draft" base
}

build_image() {
    make_base
    # The OCI format has no HEALTHCHECK.
    builder build --format docker --pull-never --build-arg BASE=localhost/base -f docker/Dockerfile -t "$image" .
    root=$(builder mount "$(builder from --pull-never "$image")")
    cp -a "$root/data" "$scratch/data"
}

image_bytes() {
    du --summarize --bytes "$root" | cut -f1
}

image_setting() {
    builder inspect --type image --format "{{with .Docker.Config}}$1{{end}}" "$image"
}

# Becomes the command, with the image's variables and no others.
exec_with_image_variables() {
    local -a variables
    read -ra variables <<<"$(image_setting '{{range .Env}}{{.}} {{end}}')"
    exec env --ignore-environment "${variables[@]}" "$@"
}

start_server() {
    local -r user=$(image_setting '{{.User}}') program=$(image_setting '{{index .Entrypoint 0}}')
    # shellcheck disable=SC2016
    exec_with_image_variables "$(command -v unshare)" --mount --net /bin/sh -ec '
        PATH=$1; shift
        ip link set lo up
        mount --bind -o ro "$1" "$1"
        mount --bind "$2" "$1/data"
        exec setpriv --no-new-privs unshare --root "$1" --setuid "${3%:*}" --setgid "${3#*:}" "$4"
    ' sh "$PATH" "$root" "$scratch/data" "$user" "$program" >&2 &
    server=$!
}

in_server() (
    grep -Eqs '^CapEff:\s+0+$' "/proc/$server/status" || fail "the server is not running, or has capabilities"
    local -r user=$(image_setting '{{.User}}')
    exec_with_image_variables "$(command -v nsenter)" --target "$server" --mount --net --root --wd \
        --setuid "${user%:*}" --setgid "${user#*:}" "$@"
)

play() {
    nsenter --target "$server" --net "$lab" match --connect 127.0.0.1 "$@"
}

stop_server() {
    local -r id=$server
    server=''
    kill "$id" && wait "$id"
}

clean_up() {
    [[ -z $server ]] || stop_server || true
}
