#!/usr/bin/env bash
# zip_test.sh CHECKOUT BUILD LINUX_PROGRAM [OPTION...]: unpacks the Windows zip into a path with a
# space, and uses it under Wine. The options go to same_verdicts.py.
# shellcheck source=packaging/tests/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$build/CPackConfig.cmake" -B "$scratch/packages" >/dev/null
mkdir "$scratch/Program Files é"
cd "$scratch/Program Files é"
cmake -E tar xf "$scratch"/packages/lockstep-*.zip
lockstep=("$checkout/packaging/tests/under-wine" "$build" "$PWD"/lockstep-*/bin/lockstep.exe)
cd "$scratch"
export CPATH="" # The zip must bring every header that it needs.

expect 0 "lockstep " "${lockstep[@]}" --version
expect 0 event-queue "${lockstep[@]}" list
expect 0 WaitForMultipleObjects "${lockstep[@]}" read 13
expect 0 "" "${lockstep[@]}" init "my 日本 workspace"
[[ -n $(find "my 日本 workspace" -name event_queue.c) ]] || fail "init wrote no starter"
expect 0 "on Windows" "${lockstep[@]}" run win32-threads
(cd "my 日本 workspace" && expect 1 "event_queue.c:" "${lockstep[@]}" check event-queue)
expect 0 "Pass" "${lockstep[@]}" check bounded-queue --submission "$checkout/solutions/bounded-queue/correct/prints.hpp"

expect 2 "cannot find vswhere.exe" "${lockstep[@]}" run wait-on-address --toolchain msvc
studio="$build/wine/drive_c/Program Files (x86)/Microsoft Visual Studio"
trap 'rm -rf "$studio"; clean_up' EXIT
mkdir -p "$studio/Installer" "$studio/2022 & more/VC"/{Auxiliary/Build,bin}
cp "$build/tests/mock_msvc.exe" "$studio/Installer/vswhere.exe"
cp "$build/tests/mock_msvc.exe" "$studio/2022 & more/VC/bin/cl.exe"
printf '%s\r\n' '@set "PATH=%~dp0..\..\bin"' '@set INCLUDE=from-vcvars' \
    >"$studio/2022 & more/VC/Auxiliary/Build/vcvars64.bat"
for wanted in "/W4 /O2" synchronization.lib INCLUDE=from-vcvars; do
    expect 1 "$wanted" "${lockstep[@]}" run wait-on-address --toolchain msvc --json
done

same_verdicts "${@:4}" "$3" "${lockstep[@]}"
