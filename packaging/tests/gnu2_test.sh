#!/usr/bin/env bash
# Grades with a GCC that defaults to TLS descriptors, as the main build does with the system's.
# shellcheck source=packaging/tests/common.sh
source "$(dirname "$0")/common.sh"

tools=$build/gcc-gnu2
for name in gcc g++; do write_wrapper "$tools/$name" "$name" -mtls-dialect=gnu2; done
expect 0 TLSDESC "$tools/gcc" -fPIC -S -o - -x c - <<<'__thread int own; int get(void) { return own; }'
same_verdicts --all-designs "$build/lockstep" env "LOCKSTEP_CC=$tools/gcc" "LOCKSTEP_CXX=$tools/g++" "$build/lockstep"
