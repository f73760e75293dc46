#!/usr/bin/env bash
# distribution_test.sh CHECKOUT BUILD SUITE: in a new system of that release of Debian, has a clone of
# the last commit run its main job, pass its tests and make the packages. The .deb must then grade as
# the main build does, and so must the zip for UCRT.
# shellcheck source=packaging/tests/common.sh
source "$(dirname "$0")/common.sh"
suite=$3
((EUID == 0)) || fail "this test makes a chroot, so it must run as root"
need debootstrap debootstrap

root=$build/$suite
if [[ ! -e $root/complete ]]; then
    rm -rf --one-file-system "$root"
    debootstrap --variant=minbase "$suite" "$root" >"$scratch/log" || fail "debootstrap: $(tail "$scratch/log")"
    touch "$root/complete"
fi
# The grader's own sandbox can mount a /proc only where a whole one is in view.
inside=(bwrap --bind "$root" / --dev /dev --bind /proc /proc --die-with-parent
    --ro-bind /etc/resolv.conf /etc/resolv.conf --ro-bind /etc/hosts /etc/hosts --chdir /lockstep
    env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8)

git init --quiet "$root/lockstep"
git -C "$root/lockstep" fetch --quiet "$checkout" HEAD
git -C "$root/lockstep" checkout --quiet --force FETCH_HEAD
expect 0 "the solution passed" "${inside[@]}" ./bootstrap
"${inside[@]}" ./bootstrap test
"${inside[@]}" ./bootstrap package
"${inside[@]}" sh -c 'apt-get install -y -qq --reinstall --no-install-recommends ./build/packages/lockstep_*.deb'
same_verdicts "$build/lockstep" "${inside[@]}" lockstep
"${inside[@]}" cmake --build build-windows-ucrt --target relay mock_msvc
"${inside[@]}" ctest --test-dir build-windows-ucrt --output-on-failure --no-tests=error --tests-regex windows-zip
