#!/bin/sh
# Checks the assignment. Arguments go to `lockstep check`, such as: --submission . --format github
set -eu
kit=$(cd "$(dirname "$0")" && pwd)
export LOCKSTEP_CACHE_DIR="$kit/cache"
exec "$kit/lockstep/build/lockstep" check "$kit/assignment.toml" "$@"
