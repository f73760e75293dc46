#!/bin/sh
# Checks the assignment. Arguments go to `lockstep check`, such as: --submission . --format github
set -eu
kit=$(cd "$(dirname "$0")" && pwd)
export LOCKSTEP_CACHE_DIR="$kit/cache"
program=$kit/lockstep/build/lockstep # there only if setup.sh had to build it
if [ ! -e "$program" ]; then
    program=$kit/built/lockstep
    export LD_LIBRARY_PATH="$kit/built/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
fi
exec "$program" check "$kit/assignment.toml" "$@"
