#!/bin/sh
# Installs a compiler and libraries on Debian or Ubuntu, builds Lockstep, and prepares the checks.
set -eu
cd "$(dirname "$0")"

missing=
for package in cmake ninja-build pkg-config g++ binutils doctest-dev libcli11-dev libfmt-dev \
    nlohmann-json3-dev libboost-context-dev libkainjow-mustache-dev libmd4c-dev libminizip-dev \
    libmbedtls-dev libutf8proc-dev \
    libpugixml-dev libyaml-dev zlib1g-dev; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
if [ -n "$missing" ]; then
    echo "Installing$missing"
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    # shellcheck disable=SC2086 # a list of words
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
fi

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

# The starters fail, but checking them builds and caches the checks.
status=0
sh check.sh --submission lockstep/exercises --jobs 1 >/dev/null || status=$?
if [ "$status" = 2 ] || [ "$status" -gt 3 ]; then
    echo "Lockstep was built, but cannot check the starters." >&2
    exit 1
fi
