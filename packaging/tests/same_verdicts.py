#!/usr/bin/env python3
"""Has two builds of Lockstep list the course, run examples and judge the same files, and fails where they differ."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
CORE_EXERCISES = [
    "address-mutex",
    "bounded-queue",
    "crew-shutdown",
    "event-queue",
    "permit-gate",
    "permit-handoff",
    "vista-pool",
]
# One from the module of each of them.
EXAMPLES = ["signals", "progress", "pool-objects", "win32-threads", "limiter", "ownership", "orderly-stop"]
FIXTURES = CHECKOUT / "runner/cli/fixtures"
SOURCES = {".c", ".cpp", ".hpp"}


def judge(program: list[str], arguments: list[str]) -> object:
    """As much of the answer as must be the same everywhere."""
    command = [*program, *arguments, "--json"]
    result = subprocess.run(command, cwd=CHECKOUT, capture_output=True, check=False)
    if result.returncode not in (0, 1, 3):
        sys.exit(f"{command} exited {result.returncode}:\n{result.stderr.decode(errors='replace')}")
    report = json.loads(result.stdout)
    if arguments[0] == "list":
        return report["modules"]
    if arguments[0] == "run":
        lines = [line for side in report["sides"] for line in side["output"].splitlines()]
        return report["verdict"], [line for line in lines if line.startswith("result:")]
    findings = [(finding.get("check", ""), finding["kind"]) for finding in report["findings"]]
    return report["verdict"], report.get("score"), findings


def sources_in(folder: Path, pattern: str) -> list[str]:
    files = sorted(file for file in folder.glob(pattern) if file.suffix in SOURCES)
    if not files:
        sys.exit(f"there are no sources in {folder}")
    return [str(file.relative_to(CHECKOUT)) for file in files]


def cases(all_designs: bool, programs: bool) -> list[list[str]]:
    found = [["list"], *(["run", example] for example in EXAMPLES)]
    found += [["explore", file] for file in sources_in(FIXTURES / "toolchain", "*")]
    for exercise in CORE_EXERCISES:
        files = [f"exercises/{exercise}"]
        files += sources_in(CHECKOUT / "solutions" / exercise, "**/*" if all_designs else "*")
        found += [["check", exercise, "--submission", file] for file in files]
    if programs:
        found += [["explore", file] for file in sources_in(FIXTURES / "programs", "*/*")]
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all-designs", action="store_true", help="not just starter and solution")
    parser.add_argument("--programs", action="store_true", help="also explore the sample programs")
    parser.add_argument("reference", help="the main build's program")
    parser.add_argument("other", nargs=argparse.REMAINDER, help="the command that runs the other")
    options = parser.parse_args()

    all_cases = cases(options.all_designs, options.programs)
    different = 0
    for arguments in all_cases:
        expected, actual = judge([options.reference], arguments), judge(options.other, arguments)
        if actual != expected:
            different += 1
            print(f"DIFFERENT: {' '.join(arguments)}\n  {expected}\n  {actual}", flush=True)
    print(f"{len(all_cases) - different} of {len(all_cases)} judged alike")
    return 1 if different else 0


if __name__ == "__main__":
    sys.exit(main())
