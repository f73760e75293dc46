"""What `export` holds, and that it checks without building. packaging/tests runs the pipelines."""

import os
import subprocess
import unittest

from school import SchoolTest


class ExportTest(SchoolTest):
    def has_hints(self, folder: str) -> bool:
        return any("How many steps does ++ take?" in file.read_text()
                   for pattern in ("*.toml", "*.md") for file in (self.top / folder).rglob(pattern))

    def test_a_moved_export_checks_without_building_anything_of_its_own(self) -> None:
        self.succeed("export", "github", "tickets", "--course", "course", "--out", "first")
        (self.top / "first").rename(self.top / "my clone")
        self.assertIn("No data race", self.read("my clone/README.md"))
        self.assertFalse(self.has_hints("my clone"))
        for tool in ("cmake", "g++"):
            self.write({f"bin/{tool}": "#!/bin/sh\nexit 1\n"})
            (self.top / "bin" / tool).chmod(0o755)
        (self.top / "my clone/.lockstep/built/lockstep").chmod(0o644)  # as after an upload from Windows

        def run(*script: str) -> str:
            result = subprocess.run(["sh", *script], cwd=self.top / "my clone", capture_output=True, text=True, check=False,
                                    env={"PATH": f"{self.top}/bin:{os.environ['PATH']}"})
            return result.stdout + result.stderr

        self.assertEqual(run(".lockstep/setup.sh"), "")
        self.assertIn(": 0 / 10", run(".lockstep/check.sh", "--submission", "."))
        self.write({"my clone/tickets/tickets.c": self.careless})
        self.assertIn(": 8 / 10", run(".lockstep/check.sh", "--submission", "."))

    def test_hints_go_along_when_asked_for(self) -> None:
        self.succeed("export", "gitlab", "tickets", "--course", "course", "--out", "clone", "--hints")
        self.assertTrue(self.has_hints("clone"))

    def test_a_starter_that_passes_is_refused(self) -> None:
        self.write({"course/exercises/tickets/tickets.c": self.right})
        self.refuse("the starter of tickets passes", "export", "github", "tickets", "--out", "clone")
        self.assertFalse((self.top / "clone").exists())


if __name__ == "__main__":
    unittest.main()
