#!/usr/bin/env bash
# Plays one shot on a virtual display, films it, and keeps the height of the explosion as docs/screenshot.png.
# Usage: tools/screenshot.sh [PROGRAM]. It needs Xvfb, xdotool, ImageMagick and iproute2.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
readonly root program=${1:-$root/build/bin/craterfall} picture=$root/docs/screenshot.png
readonly size=1600x900 most_bytes=400000
readonly fire='#d03a28' least_fire_pixels=2000 # only the fullest frame of a fireball has this colour

if [[ -z ${CRATERFALL_OWN_NETWORK:-} ]]; then
    CRATERFALL_OWN_NETWORK=1 exec timeout 120 unshare --map-root-user --net "$0" "$program"
fi

work=$(mktemp -d)
readonly work
started=() # the newest first
clean_up() {
    for id in "${started[@]}"; do
        kill "$id" 2>/dev/null || true
        wait "$id" || true
    done
    rm -rf "$work"
}
trap clean_up EXIT

fail() {
    echo "screenshot: $1" >&2
    exit 1
}

start_display() {
    mkfifo "$work/display"
    Xvfb -displayfd 3 -screen 0 "${size}x24" -nolisten tcp -nolisten unix -nocursor 3>"$work/display" &
    started=($! "${started[@]}")
    local number
    read -r number <"$work/display"
    export DISPLAY=:$number
}

# With no hints, and a slow charge, so that the shot does not depend on how promptly keys arrive.
start_game() {
    mkdir "$work/craterfall"
    printf '[settings]\nlessons_learnt = 8191\nshake = off\n' >"$work/craterfall/settings.ini"
    printf '[rules]\nquick_teams = 4\nunits = 2\nbarrels = 4\nmines = 2\ncharge_time = 8\n' >"$work/rules.ini"
    XDG_CONFIG_HOME=$work XDG_STATE_HOME=$work XDG_DATA_HOME=$work XDG_CACHE_HOME=$work SDL_AUDIODRIVER=dummy \
        SDL_VIDEODRIVER=x11 "$program" --name Mudlarks --window $size --rules "$work/rules.ini" \
        --map island:1024x512 --seed 23 &
    started=($! "${started[@]}")
    xdotool search --sync --onlyvisible --name Craterfall windowfocus --sync
}

film_shot() {
    xdotool sleep 2 key equal keydown Left sleep 0.04 keyup Left keydown Up sleep 0.35 keyup Up \
        keydown space sleep 1.6 keyup space sleep 0.5
    for frame in {10..59}; do
        import -silent -window root "$work/$frame.ppm"
    done
}

fire_pixels() {
    convert "$1" -fill black +opaque $fire -fill white -opaque $fire -format '%[fx:round(mean * w * h)]' info:
}

keep_best_frame() {
    local frame best=
    for frame in "$work"/*.ppm; do
        if (($(fire_pixels "$frame") >= least_fire_pixels)); then
            best=$frame
        elif [[ $best ]]; then
            break
        fi
    done
    [[ $best ]] || fail "no explosion was filmed; try again on a quieter machine"
    convert "$best" -strip +dither -posterize 128 -quality 90 "PNG24:$work/best.png"
    (($(stat -c %s "$work/best.png") < most_bytes)) || fail "the picture is over $most_bytes bytes"
    cp "$work/best.png" "$picture"
}

[[ -x $program ]] || fail "$program is missing: build it first"
ip link set lo up
start_display
start_game
film_shot
keep_best_frame
echo "Wrote $picture"
