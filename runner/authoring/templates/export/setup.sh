#!/bin/sh
# Gets Lockstep ready on Debian or Ubuntu: the built copy where that runs, and else the source.
set -eu
cd "$(dirname "$0")"

install_packages() {
    missing=
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing$missing"
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    # shellcheck disable=SC2086 # a list of words
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

# The starters fail, but their verdicts show that Lockstep works here, and every mark needs them.
checks_the_starters() {
    status=0
    sh check.sh --submission lockstep/exercises "$@" >/dev/null || status=$?
    [ "$status" -le 1 ] || [ "$status" = 3 ]
}

install_packages g++ binutils
if [ -d built ] && [ ! -d lockstep/build ]; then
    chmod +x built/lockstep built/lockstep-host
    if checks_the_starters --jobs 2; then exit 0; fi
    echo "The built Lockstep does not run here, so it is built from its source."
fi

install_packages cmake ninja-build pkg-config doctest-dev libcli11-dev libfmt-dev nlohmann-json3-dev \
    libboost-context-dev libkainjow-mustache-dev libmd4c-dev libminizip-dev \
    libdwarf-dev libmbedtls-dev libutf8proc-dev libpugixml-dev libyaml-dev zlib1g-dev

# A build from a CI cache is older than the fresh checkout, so compare contents instead of times.
cd lockstep
sources=$({ pwd && g++ --version && find CMakeLists.txt cmake runner -type f -exec cksum {} + | sort; } | cksum)
if [ "$(cat build/sources.cksum 2>/dev/null)" != "$sources" ]; then
    rm -rf build
    cmake -S . -B build -G Ninja -DBUILD_TESTING=OFF -DTOMLPLUSPLUS_INCLUDE_DIR="$PWD/../include"
    cmake --build build --target programs --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-2}"
    echo "$sources" >build/sources.cksum
fi
cd ..

if ! checks_the_starters --jobs 1; then
    echo "Lockstep was built, but cannot check the starters." >&2
    exit 1
fi
