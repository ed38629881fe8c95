#!/usr/bin/env bash
# Checks the golden hashes with gcc and clang at -O0 and -O3, and on arm64 under qemu-user.
# Needs Debian's clang, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user. The arm64 libraries are fetched with
# apt and unpacked under build-determinism/, so the system gains no foreign architecture.
set -euo pipefail
cd "$(dirname "$0")/.."
readonly top=$PWD/build-determinism
readonly sysroot=$top/arm64-libraries
readonly -a arm64_packages=(libenet-dev libenet7 zlib1g-dev zlib1g libpng-dev libpng16-16 libinih-dev libinih1
    libsodium-dev libsodium23 libutf8proc-dev libutf8proc2 libxxhash-dev libxxhash0 libevent-dev libevent-2.1-7
    libevent-core-2.1-7 libevent-extra-2.1-7 libevent-pthreads-2.1-7 libjansson-dev libjansson4 libcmocka-dev libcmocka0)

# check COMPILER LEVEL [CMAKE_OPTION]...
check() {
    local build=$top/$1$2
    cmake -B "$build" -G Ninja -DCRATERFALL_CLIENT=OFF -DCMAKE_C_COMPILER="$1" -DCMAKE_C_FLAGS_RELEASE="$2" "${@:3}" >/dev/null
    cmake --build "$build" --target unit_determinism unit_generators -- --quiet
    "${emulator[@]}" "$build/tests/unit_determinism" matches_between_bots_give_the_golden_hashes
    "${emulator[@]}" "$build/tests/unit_generators" a_seed_and_a_size_give_the_same_land_on_every_machine
    echo "$1 $2: the golden hashes agree"
}

fetch_arm64_libraries() (
    local -a apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$top/apt"
        -o "Dir::State::status=/dev/null" -o "Dir::Cache=$top/apt" -o "APT::Sandbox::User=$(id -un)")
    mkdir -p "$top/apt/lists/partial" "$sysroot.draft"
    cd "$top/apt"
    "${apt[@]}" update
    "${apt[@]}" download "${arm64_packages[@]}"
    for package in ./*.deb; do
        dpkg-deb --extract "$package" "$sysroot.draft"
    done
    # Links such as libz.so name an absolute path.
    find "$sysroot.draft" -type l -lname '/*' | while read -r link; do
        ln -sfn "$sysroot$(readlink "$link")" "$link"
    done
    mv "$sysroot.draft" "$sysroot"
)

emulator=()
for compiler in gcc clang; do
    check "$compiler" -O0
    check "$compiler" -O3
done

[[ -d $sysroot ]] || fetch_arm64_libraries
readonly libraries=$sysroot/usr/lib/aarch64-linux-gnu:$sysroot/lib/aarch64-linux-gnu
export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig
export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$libraries")
check aarch64-linux-gnu-gcc -O3 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    "-DCMAKE_C_FLAGS=-isystem $sysroot/usr/include -isystem $sysroot/usr/include/aarch64-linux-gnu" \
    "-DCMAKE_EXE_LINKER_FLAGS=-Wl,-rpath-link,$libraries"
