#!/usr/bin/env bash
# Cross-builds Lockstep for AArch64, and has it grade under qemu as the main build does.
# shellcheck source=packaging/tests/common.sh
source "$(dirname "$0")/common.sh"
need aarch64-linux-gnu-g++ g++-aarch64-linux-gnu
need qemu-aarch64-static qemu-user-static

root=$build/aarch64-root
"$checkout/packaging/tests/unpack-packages" "$root" "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" arm64 \
    doctest-dev libboost-context-dev libcli11-dev libdwarf-dev libfmt-dev libkainjow-mustache-dev libmbedtls-dev \
    libmd4c-dev libminizip-dev libpugixml-dev libtomlplusplus-dev libutf8proc-dev libyaml-dev \
    nlohmann-json3-dev zlib1g-dev
qemu=(qemu-aarch64-static -L "$root")

other=$build/with-aarch64
build_in "$other" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 "-DCMAKE_SYSROOT=$root" \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
    "-DCMAKE_CROSSCOMPILING_EMULATOR=$(IFS=';' && echo "${qemu[*]}")"

# The kernel is not told of qemu, so each AArch64 program that Lockstep starts has a script in its place.
emulated=$other/emulated
write_wrapper "$emulated/lockstep-host" "${qemu[@]}" "$other/lockstep-host"
cp "$other/lockstep" "$other/lockstep-source.txt" "$emulated"
for name in addr2line gcc nm; do write_wrapper "$emulated/$name" "aarch64-linux-gnu-$name"; done
write_wrapper "$emulated/g++" "$checkout/packaging/tests/aarch64-g++" "$root"

same_verdicts --all-designs --programs "$build/lockstep" \
    env "LOCKSTEP_CC=$emulated/gcc" "LOCKSTEP_CXX=$emulated/g++" "${qemu[@]}" "$emulated/lockstep"
