#!/usr/bin/env bash
# Runs what `lockstep export` writes, in the folder layout of each service. No live service is used.
# shellcheck source=packaging/tests/common.sh
source "$(dirname "$0")/common.sh"

lockstep=$build/lockstep
solution=$checkout/solutions/event-queue/event_queue.c
starter=$checkout/exercises/event-queue/event_queue.c
cd "$scratch"
printf 'format = 1\n[[exercise]]\nid = "event-queue"\nweight = 40\n' >hw.toml

# gradescope_result FILE EXPRESSION: grades the file on one core, and the Python holds of `result`.
gradescope_result() {
    rm -rf autograder/submission autograder/results
    mkdir autograder/submission
    cp "$1" autograder/submission/
    python3 - "$2" <<'END' || fail "for $1, not $2"
import json, os, resource, subprocess, sys
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
subprocess.run(["autograder/run_autograder"], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
seconds: float = usage.ru_utime + usage.ru_stime
print(f"{seconds:.1f} CPU seconds; the largest process held {usage.ru_maxrss // 1024} MB")
assert usage.ru_maxrss < 700 * 1024
with open("autograder/results/results.json", encoding="utf-8") as file:
    assert eval(sys.argv[1], {"result": json.load(file)})
END
}

"$lockstep" export gradescope hw.toml
mkdir autograder
python3 -m zipfile --extract hw-gradescope.zip autograder/source
install autograder/source/run_autograder autograder/
: >autograder/source/built/lockstep-host # as on a system where it cannot run: the source is the way out
sh autograder/source/setup.sh
gradescope_result "$solution" 'result["score"] == 40'
gradescope_result "$starter" 'result["score"] == 0 and "deadlock" in str(result["tests"])'
gradescope_result hw.toml '"score" not in result and result["extra_data"]["needs_review"]'
sed -e '1i #include <string.h>' -e 's/^void eq_close(.*{$/& for (;;) memset(malloc(1 << 20), 1, 1 << 20);/' "$solution" >hungry.c
gradescope_result hungry.c 'result.get("score", 0) < 40'

# pipeline FILE: runs the shell lines of a workflow in repository/.
pipeline() {
    sed -n 's/^ *\(run:\|-\) \(sh .*\)/\2/p' "repository/$1" | (cd repository && sh -e)
}

"$lockstep" export github hw.toml --out repository
expect 0 "## Rules for every graded exercise" cat repository/README.md
export GITHUB_WORKSPACE=$scratch/repository GITHUB_STEP_SUMMARY=$scratch/summary.md
expect 1 "::error file=event-queue/event_queue.c,line=" pipeline .github/workflows/lockstep.yml
expect 0 "deadlock" cat summary.md
unset GITHUB_WORKSPACE GITHUB_STEP_SUMMARY

expect 1 "" test -e repository/.lockstep/lockstep/build

rm -rf repository
"$lockstep" export gitlab hw.toml --out repository
expect 1 "deadlock" pipeline .gitlab-ci.yml
expect 0 "<failure" cat repository/lockstep-junit.xml
cp "$solution" repository/event-queue/
expect 0 "40 / 40" pipeline .gitlab-ci.yml

# A fresh checkout with the build restored from a cache, which must not be built again.
touch autograder/source/lockstep/build/restored
find autograder/source/lockstep/runner -type f -exec touch {} +
sh autograder/source/setup.sh
expect 0 "" test -e autograder/source/lockstep/build/restored
