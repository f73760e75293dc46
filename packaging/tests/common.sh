# shellcheck shell=bash
# What the tests in this folder share. Each is called with the checkout and a build folder.
set -euo pipefail

checkout=$(realpath "$1")
build=$(realpath "$2")
scratch=$(mktemp -d)
chmod 755 "$scratch"

# Stops the server of the Wine prefix that this test made, so that it can be deleted.
clean_up() {
    local wine=$scratch/home/.cache/lockstep/wine
    [[ ! -d $wine ]] || as_user env WINEPREFIX="$wine" wineserver --kill || true
    chmod -R u+w "$scratch"
    rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS TEXT COMMAND...: the command exits with that status, and prints that text.
expect() {
    local wanted=$1 text=$2 output status=0
    shift 2
    output=$("$@" 2>&1) || status=$?
    [[ $status == "$wanted" && $output == *"$text"* ]] ||
        fail "$* exited $status, not $wanted with \"$text\":"$'\n'"$output"
    echo "ok: $*"
}

# need PROGRAM PACKAGE
need() {
    command -v "$1" >/dev/null || fail "this test needs $1: install $2"
}

# conda_environment FOLDER PACKAGE...
conda_environment() {
    [[ ! -d $1/conda-meta ]] || return 0
    need micromamba "micromamba, to get ${*:2} from conda-forge"
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}"
}

# write_wrapper FILE WORD...: a program that runs those words, followed by its own arguments.
write_wrapper() {
    local text
    text=$(printf '#!/bin/bash\nexec%s "$@"' "$(printf ' %q' "${@:2}")")
    # To Lockstep's cache, a compiler that is written again is a new one.
    [[ $(cat "$1" 2>/dev/null) != "$text" ]] || return 0
    mkdir -p "$(dirname "$1")"
    echo "$text" >"$1"
    chmod +x "$1"
}

# build_in FOLDER [CMAKE_OPTION...]: builds the programs there.
build_in() {
    cmake -S "$checkout" -B "$1" -G Ninja --log-level=WARNING -DBUILD_TESTING=OFF -DLOCKSTEP_STRICT=ON "${@:2}"
    cmake --build "$1" --target programs
}

# same_verdicts [OPTION...] REFERENCE COMMAND...
same_verdicts() {
    "$checkout/packaging/tests/same_verdicts.py" "$@"
}

# Folders that as_user cannot see, and the one that it can only read.
hidden=("$checkout" "$build")
prefix=$scratch

# Runs a command as an ordinary user, in a new home.
as_user() {
    local folder walls=() drop=()
    mkdir -p "$scratch/home"
    for folder in "${hidden[@]}"; do walls+=(--tmpfs "$folder"); done
    if ((EUID == 0)); then
        chown 65534:65534 "$scratch/home"
        drop=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    fi
    bwrap --dev-bind / / "${walls[@]}" --ro-bind "$prefix" "$prefix" \
        --bind "$scratch/home" "$scratch/home" --chdir "$scratch/home" "${drop[@]}" \
        env -i PATH=/usr/bin:/bin HOME="$scratch/home" LANG=C.UTF-8 "$@"
}

# use_as_a_student PREFIX: what every way of installing must leave working.
use_as_a_student() {
    prefix=$1
    local lockstep=$prefix/bin/lockstep course=$prefix/share/lockstep
    [[ $(as_user id -u) != 0 ]] || fail "the user is root"
    expect 1 "" as_user test -e "$checkout/CMakeLists.txt"
    expect 1 "" as_user touch "$course/intruder"

    expect 0 "lockstep " as_user "$lockstep" --version
    expect 0 "under Wine" as_user "$lockstep" run win32-threads
    expect 1 deadlock as_user "$lockstep" check event-queue --submission "$course/exercises/event-queue"
    expect 0 '"verdict": "pass"' as_user "$lockstep" check event-queue --json \
        --submission "$course/solutions/event-queue/event_queue.c"
    expect 0 "" as_user "$lockstep" init workspace
}
