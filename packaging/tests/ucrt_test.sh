#!/usr/bin/env bash
# Builds the Windows program as MSYS2's UCRT64 would, with the newest GCC and mingw-w64 that Debian
# has, and has it grade under Wine as the main build does: with that GCC, and with stand-ins for others.
# shellcheck source=packaging/tests/common.sh
source "$(dirname "$0")/common.sh"
need wine "wine and wine64"
need clang clang

root=$(realpath -m "$build/ucrt-root")
"$checkout/packaging/tests/unpack-packages" "$root" sid amd64 dash g++-mingw-w64-ucrt64 libz-mingw-w64-dev
mkdir -p "$root/usr/include"
newest=(bwrap --dev-bind / / --ro-bind "$root/usr" /usr --ro-bind /usr/include /usr/include
    /usr/bin/x86_64-w64-mingw32ucrt-)

# write_tools FOLDER COMMAND...: the last word is the prefix of their real names. The relays and the
# toolchain file know them by the names of Debian's msvcrt ones.
write_tools() {
    local name
    for name in addr2line ar g++-posix gcc-posix nm ranlib windres; do
        write_wrapper "$1/x86_64-w64-mingw32-$name" "${@:2:$#-2}" "${*: -1}${name%-posix}"
    done
}

other=$build/with-ucrt
write_tools "$other/newest" "${newest[@]}"
"$checkout/packaging/windows/fetch-sources" "$other/sources"
PATH=$other/newest:$PATH build_in "$other" --toolchain "$checkout/cmake/mingw-w64.cmake" -DBUILD_TESTING=ON
cmake --build "$other" --target relay

# compare TOOLS [OPTION...]. The relays stay the same, so each set of tools needs a cache of its own.
compare() {
    echo "With the $1 tools:"
    ln -sfn "$other/$1" "$other/tests/relays/cross"
    same_verdicts "${@:2}" "$build/lockstep" env "LOCKSTEP_CACHE_DIR=Z:$other/$1-cache" \
        "$checkout/packaging/tests/under-wine" "$other" "$other/lockstep.exe"
}

compare newest --all-designs --programs

clang --target=x86_64-w64-mingw32 -O1 -c -o "$other/native_tls.o" "$checkout/packaging/tests/native_tls_windows.c"
write_tools "$other/native-tls" "$checkout/packaging/tests/native-tls-gcc" "$other/native_tls.o" "${newest[@]}"
compare native-tls
