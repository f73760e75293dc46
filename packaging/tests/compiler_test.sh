#!/usr/bin/env bash
# compiler_test.sh CHECKOUT BUILD VERSION: builds Lockstep with that GCC, and has it grade the core
# exercises, with that GCC, exactly as the main build does. With the version `newest`, the libraries
# too are conda-forge's newest.
# shellcheck source=packaging/tests/common.sh
source "$(dirname "$0")/common.sh"
version=$3

options=()
if command -v "g++-$version" >/dev/null; then
    cc=gcc-$version cxx=g++-$version
else
    conda=$(realpath -m "$build/gcc-$version")
    if [[ $version == newest ]]; then
        conda_environment "$conda" 'gxx_linux-64>=16' 'fmt>=12' cli11 doctest libboost-devel libdwarf-dev \
            libutf8proc mbedtls nlohmann_json pugixml tomlplusplus yaml zlib
        options+=("-DCMAKE_PREFIX_PATH=$conda")
    else
        conda_environment "$conda" "gxx_linux-64=$version"
    fi
    # Conda's GCC has a C library of its own. The system's is the one that our libraries match.
    for name in gcc g++; do
        write_wrapper "$conda/$name" "$conda/bin/x86_64-conda-linux-gnu-$name" \
            --sysroot=/ -B/usr/lib/x86_64-linux-gnu -isystem /usr/include/x86_64-linux-gnu
    done
    cc=$conda/gcc cxx=$conda/g++
    options+=("-DCMAKE_BUILD_RPATH=$conda/lib" -DCMAKE_LIBRARY_ARCHITECTURE=x86_64-linux-gnu)
fi
expect 0 "${version#newest}" "$cxx" -dumpversion

other=$(realpath -m "$build/with-gcc-$version")
build_in "$other" "-DCMAKE_C_COMPILER=$cc" "-DCMAKE_CXX_COMPILER=$cxx" "${options[@]}"
same_verdicts --all-designs "$build/lockstep" env "LOCKSTEP_CC=$cc" "LOCKSTEP_CXX=$cxx" "$other/lockstep"
