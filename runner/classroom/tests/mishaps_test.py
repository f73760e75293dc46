"""Neither the machine, nor an interruption, nor a busy --out folder may cost a mark or a file."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time
import unittest
from functools import partial

from school import LOCKSTEP, Result, SchoolTest

CHECK = ("check", "tickets", "--course", "course", "--submission", "tickets.c", "--json", "--jobs", "1")


class MachineTest(SchoolTest):
    def setUp(self) -> None:
        super().setUp()
        self.write({"tickets.c": self.right})
        self.succeed(*CHECK)

    def expect_no_wrong_mark(self, results: list[Result]) -> None:
        for result in results:
            self.assertNotIn(result.returncode, (1, 3), result.stdout)
        self.assertIn(2, [result.returncode for result in results])
        self.assertEqual(json.loads(self.succeed(*CHECK))["score"], 10)

    def test_a_full_disk(self) -> None:
        small = self.top / "small"
        small.mkdir()
        self.expect_no_wrong_mark([
            subprocess.run(["bwrap", "--dev-bind", "/", "/", "--size", str(kilobytes << 10), "--tmpfs", small,
                            "--setenv", "TMPDIR", small, LOCKSTEP, *CHECK, "--no-cache"],
                           cwd=self.top, capture_output=True, text=True, check=False)
            for kilobytes in (4, 8, 12, 20, 28, 40, 56)])

    def test_a_read_only_cache(self) -> None:
        cache = os.environ["LOCKSTEP_CACHE_DIR"]
        self.expect_no_wrong_mark([
            subprocess.run(["bwrap", "--dev-bind", "/", "/", "--ro-bind", cache, cache, LOCKSTEP, *CHECK, "--no-cache"],
                           cwd=self.top, capture_output=True, text=True, check=False)])

    def test_too_little_memory_or_too_few_descriptors(self) -> None:
        for limit, sizes in ((resource.RLIMIT_AS, [size << 20 for size in (40, 56, 300, 800, 900, 1000)]),
                             (resource.RLIMIT_NOFILE, [6, 10, 14])):
            self.expect_no_wrong_mark([
                self.lockstep(*CHECK, "--no-cache", preexec_fn=partial(resource.setrlimit, limit, (size, size)))
                for size in sizes])

    def test_a_compiler_that_is_let_down_gives_no_mark_and_none_is_kept(self) -> None:
        self.write({"class/ann/tickets.c": self.right + f"int unlucky; // {self.top}\n",
                    "class/bo/tickets.c": "#error No space left on device\n",
                    "cc": f'#!/bin/sh\n! grep -qs unlucky tickets.c || . "{self.top}/mishap"\nexec gcc "$@"\n'})
        (self.top / "cc").chmod(0o755)
        environment = {**os.environ, "LOCKSTEP_CC": str(self.top / "cc")}
        grade = partial(self.lockstep, "grade", "tickets", "class", "--course", "course", "--out", "marks",
                        "--no-sandbox", "--jobs", "1", env=environment)
        error = "echo 'tickets.c:9:1: fatal error: {}' >&2; {}"
        for mishap in (error.format("error writing to x.s: No space left on device", "exit 1"),
                       error.format("tickets.h: Too many open files", "exit 1"),
                       error.format("tickets.h: No such file or directory", "rm tickets.h; exit 1"),
                       error.format("half a message", "kill -9 $$")):
            self.write({"mishap": mishap})
            self.assertEqual(grade().returncode, 2)
            self.assertEqual(self.scores(), {"ann": None, "bo": 0}, mishap)
            self.assertEqual(self.students()["ann"]["verdict"], "error")

        # A failure that nothing gives away is kept, but only until --no-cache replaces it.
        self.write({"mishap": error.format("cosmic ray", "exit 1")})
        grade()
        self.write({"mishap": ""})
        grade("--no-cache")
        self.assertEqual(grade().returncode, 0)
        self.assertEqual(self.scores(), {"ann": 10, "bo": 0})


class FolderTest(SchoolTest):
    def test_an_interruption_cleans_up_and_says_how_to_resume(self) -> None:
        self.write({f"class/s{number}/tickets.c": self.right + f"// {number} {self.top}\n" for number in range(8)})
        scratch = self.top / "scratch"
        scratch.mkdir()
        with subprocess.Popen([LOCKSTEP, "grade", "tickets", "class", "--course", "course", "--out", "marks", "--jobs", "1"],
                              cwd=self.top, env={**os.environ, "TMPDIR": str(scratch)}, stderr=subprocess.PIPE, text=True) as run:
            while run.poll() is None and not list(self.top.glob("marks/records/students/*.json")):
                time.sleep(0.01)
            run.send_signal(signal.SIGINT)
            self.assertIn("To resume, run the same command again", run.communicate()[1])
        self.assertEqual(run.returncode, 2)
        self.assertEqual(list(scratch.iterdir()), [])
        self.grade("tickets", "class")
        self.assertEqual(list(self.scores().values()), [10] * 8)

    def test_no_file_of_the_instructors_is_replaced(self) -> None:
        self.write({"class/ann/tickets.c": self.right, "roster.csv": "ID\nann\n"})
        for number, name in enumerate(("gradebook.csv", "scores.csv", "feedback/ann.html", "records/students/ann.json")):
            self.write({f"{number}/{name}": "mine"})
            self.refuse("move it", "grade", "tickets", "class", "--out", str(number), "--roster", "roster.csv")
            self.assertEqual(self.read(f"{number}/{name}"), "mine")
        self.write({"marks/notes.txt": "mine", "marks/feedback/letter.html": "mine", "marks/scores.csv": "mine"})
        self.grade("tickets", "class")
        self.grade("tickets", "class")
        for name in ("notes.txt", "feedback/letter.html", "scores.csv"):
            self.assertEqual(self.read(f"marks/{name}"), "mine")
        self.write({"marks/gradebook.csv": self.read("marks/gradebook.csv") + "bo,,,7\n"})
        self.refuse("has been changed", "grade", "tickets", "class", "--out", "marks")

    def test_no_other_class_is_replaced(self) -> None:
        self.write({"class/ann/tickets.c": self.right, "class/bo/tickets.c": self.careless, "other/cy/tickets.c": self.right,
                    "hw.toml": 'format = 1\n[[exercise]]\nid = "tickets"\n'})
        self.grade("tickets", "class")
        self.grade("tickets", "other", out="theirs")
        self.refuse("other students", "grade", "tickets", "other", "--out", "marks")
        self.refuse("other students", "merge", "theirs", "--out", "marks")
        self.refuse("another assignment", "grade", "hw.toml", "class", "--out", "marks")
        self.assertEqual(self.scores(), {"ann": 10, "bo": 8})
        shutil.rmtree(self.top / "class/bo")
        self.assertIn("bo: 8 -> not in the class", self.grade("tickets", "class"))
        self.assertEqual(self.read("marks/records/earlier/bo.1/files/tickets.c"), self.careless)


class OddWorkTest(SchoolTest):
    def test_names_in_a_code_page_stay_apart(self) -> None:
        for name, text in ((b"\x8f\xac\x93c", self.right), (b"\x90\xac\x93c", self.starter),
                           (b"Ren\xe9", self.right), ("Ren\u00e9".encode(), self.starter)):
            self.write({f"class/{os.fsdecode(name)}/tickets.c": text})
        self.grade("tickets", "class")
        self.assertEqual(self.scores(), {"%8F%AC%93c": 10, "%90%AC%93c": 0, "Ren%E9": 10, "Ren\u00e9": 0})
        self.grade("tickets", "class", "--encoding", "shift-jis", out="named")
        self.assertEqual((self.scores("named")["\u5c0f\u7530"], self.scores("named")["\u6210\u7530"]), (10, 0))

    def test_odd_spaces_and_large_locals_cost_nothing_and_endless_work_ends(self) -> None:
        self.write({"class/spaces/tickets.c": self.right.replace("    ", "\u3000\u2003\u00a0\u200b\ufeff"),
                    "class/local/tickets.c": self.right.replace("return ticket;", "volatile char b[4 << 20]; b[0] = 1; return ticket;"),
                    "class/endless/tickets.c": self.right.replace("return ticket;", "for (;;) CreateEventW(0, 0, 0, 0);")})
        self.grade("tickets", "class")
        self.assertEqual(self.scores(), {"spaces": 10, "local": 10, "endless": 0})


if __name__ == "__main__":
    unittest.main()
