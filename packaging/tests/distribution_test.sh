#!/usr/bin/env bash
# distribution_test.sh CHECKOUT BUILD SUITE: in a new system of that release of Debian, has a clone of
# the last commit make the packages, installs the .deb, and has that grade as the main build does.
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
inside=(bwrap --bind "$root" / --dev /dev --proc /proc --unshare-pid --die-with-parent
    --ro-bind /etc/resolv.conf /etc/resolv.conf --ro-bind /etc/hosts /etc/hosts --chdir /lockstep
    env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8)

git init --quiet "$root/lockstep"
git -C "$root/lockstep" fetch --quiet "$checkout" HEAD
git -C "$root/lockstep" checkout --quiet --force FETCH_HEAD
"${inside[@]}" ./bootstrap package
"${inside[@]}" sh -c 'apt-get install -y -qq --reinstall --no-install-recommends ./build/packages/lockstep_*.deb'
expect 0 .zip ls "$root/lockstep/build/packages"
same_verdicts "$build/lockstep" "${inside[@]}" lockstep
