# shellcheck shell=bash
# The part of image.sh for a Docker engine.
: "${image:?}" "${lab:?}"
readonly name=$image-$$

build_image() {
    docker build -f docker/Dockerfile -t "$image" .
}

image_bytes() {
    docker image inspect --format '{{.Size}}' "$image"
}

image_setting() {
    docker image inspect --format "{{with .Config}}$1{{end}}" "$image"
}

start_server() {
    docker run --detach --name "$name" --read-only --cap-drop ALL --security-opt no-new-privileges \
        --volume "$name:/data" --publish 127.0.0.1::27850/udp "$image" >/dev/null
}

in_server() {
    docker exec "$name" "$@"
}

play() {
    "$lab" match --connect "$(docker port "$name" 27850/udp)" "$@"
}

stop_server() {
    docker stop "$name" >/dev/null
    docker logs "$name" >&2
    local -r status=$(docker wait "$name")
    docker rm "$name" >/dev/null
    [[ $status == 0 ]]
}

clean_up() {
    docker rm --force "$name" >/dev/null 2>&1 || true
    docker volume rm --force "$name" >/dev/null
}
