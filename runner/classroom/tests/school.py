"""A scratch folder with a small course in it, for tests that act as an instructor would."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[3]
LOCKSTEP = os.environ["LOCKSTEP"]
HIDDEN = "threads never share a ticket"

Result = subprocess.CompletedProcess[str]


class SchoolTest(unittest.TestCase):
    """Its course has the exercise `tickets`. Of 10 points, `right` earns 10, `careless` 8 and `starter` 0."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.top = Path(folder.name)
        self.succeed("new", "tickets", "--course", "course")
        self.right = self.read("course/solutions/tickets/tickets.c")
        self.careless = self.read("course/solutions/tickets/wrong/unchecked_allocation.c")
        self.starter = self.read("course/exercises/tickets/tickets.c")

    def read(self, name: str) -> str:
        return (self.top / name).read_text(encoding="utf-8")

    def write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            (self.top / name).parent.mkdir(parents=True, exist_ok=True)
            (self.top / name).write_bytes(text.encode())

    def lockstep(self, *arguments: str, folder: str = ".", **options: Any) -> Result:
        return subprocess.run([LOCKSTEP, *arguments], cwd=self.top / folder, capture_output=True,
                              text=True, check=False, **options)

    def succeed(self, *arguments: str, folder: str = ".") -> str:
        result = self.lockstep(*arguments, folder=folder)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def refuse(self, cause: str, *arguments: str) -> None:
        result = self.lockstep(*arguments, "--course", "course")
        self.assertEqual(result.returncode, 2, result.stdout)
        self.assertIn(cause, result.stderr)

    def grade(self, *arguments: str, out: str = "marks") -> str:
        return self.succeed("grade", *arguments, "--out", out, "--course", "course", "--jobs", "1")

    def students(self, out: str = "marks") -> dict[str, Any]:
        return {one["id"]: one for one in json.loads(self.read(f"{out}/results.json"))["students"]}

    def scores(self, out: str = "marks") -> dict[str, float | None]:
        return {name: student["score"] for name, student in self.students(out).items()}

    def column(self, heading: str) -> list[str]:
        return [row[heading] for row in csv.DictReader(self.read("marks/gradebook.csv").splitlines())]
