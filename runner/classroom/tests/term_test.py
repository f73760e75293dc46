"""A term's work, from the handout to the last appeal."""

import html
import json
import re
import shlex
import shutil
import unittest

from school import CHECKOUT, HIDDEN, SchoolTest

HOMEWORK = f"""format = 1
title = "Homework"
due = 2026-03-01T23:59:00-05:00
late_penalty = 10
[[exercise]]
id = "tickets"
weight = 50
hidden = ["{HIDDEN}"]
"""

WORKSHEET = """Identifier,Full name,Email address,Group,Grade,Maximum Grade
Participant 1,Ann Ash,ann@example.org,Team Red,,100.00
Participant 2,Bo Birch,bo@example.org,Team Blue,,100.00
Participant 3,Cy Cedar,cy@example.org,Team Red,,100.00
Participant 4,Di Dogwood,di@example.org,Team Blue,,100.00
Participant 5,Ed Elm,ed@example.org,,,100.00
Participant 6,Flo Fir,flo@example.org,,,100.00
"""


class TermTest(SchoolTest):
    def test_a_handout_has_one_assignment_and_no_secrets(self) -> None:
        self.succeed("new", "other", "--course", "course")
        self.write({"hw.toml": HOMEWORK})
        self.succeed("init", "handout", "--assignment", "hw.toml", "--course", "course")
        (self.top / "handout").rename(self.top / "home")
        shutil.rmtree(self.top / "course")
        for file in (self.top / "home").rglob("*"):
            for secret in (HIDDEN, "return ticket;", "Hold a lock"):
                self.assertFalse(file.is_file() and secret in file.read_text(), f"{file}: {secret}")
        self.assertIn("No data race", self.read("home/README.md"))
        self.assertIn("2026-03-01 23:59", self.read("home/README.md"))
        listed = json.loads(self.succeed("list", "--json", folder="home"))
        self.assertEqual([exercise["id"] for exercise in listed["exercises"]], ["tickets"])
        self.write({"home/tickets/tickets.c": self.careless})
        self.assertEqual(self.lockstep("check", folder="home").returncode, 1)
        self.write({"home/tickets/tickets.c": self.right})
        self.succeed("init", "home")
        self.assertEqual(len(json.loads(self.succeed("check", "tickets", "--json", folder="home"))["checks"]), 2)

    def test_a_term_with_teams(self) -> None:
        self.write({"hw.toml": HOMEWORK, "sheet.csv": WORKSHEET,
                    "class/Team Red_2_assignsubmission_file/tickets.c": self.right,
                    "class/Team Blue_3_assignsubmission_file/tickets.c": self.careless.replace("\n", "\r\n")})
        self.grade("hw.toml", "class", "--roster", "sheet.csv")
        self.assertEqual(self.column("Grade"), ["100", "80", "100", "80", "", ""])

        self.write({"late/Ed Elm_5_assignsubmission_file/tickets.c": self.careless,
                    "late/Flo Fir_6_assignsubmission_file/tickets.pdf": "%PDF-1.7"})
        self.assertIn("Ed Elm_5: new, 40", self.grade("hw.toml", "late", "--add"))
        self.assertEqual(self.column("Grade"), ["100", "80", "100", "80", "80", ""])

        self.write({"adjust.csv": 'id,score,note\nflo@example.org,25,"read by hand"\nDi Dogwood,45,\n'})
        self.assertIn("Flo Fir_6: no mark -> 25", self.grade("hw.toml", "class", "--roster", "sheet.csv", "--adjust", "adjust.csv"))
        self.assertIn("read by hand", self.read("marks/feedback/Flo Fir_6.html"))

        checks = "course/exercises/tickets/checks.cpp"
        self.write({checks: self.read(checks).replace("points(6)", "points(4)").replace('"errors") * points(2)', '"errors") * points(4)')})
        shutil.rmtree(self.top / "late")
        self.assertIn("Ed Elm_5: 40 -> 30", self.grade("hw.toml", "class", "--roster", "sheet.csv"))
        self.assertEqual(self.column("Grade"), ["100", "60", "100", "90", "60", "50"])

        (self.top / "marks").rename(self.top / "archive")
        shutil.rmtree(self.top / "course")
        shutil.rmtree(self.top / "class")
        page = self.read("archive/feedback/Team Blue_3.html")
        command = shlex.split(html.unescape(re.findall('<pre class="command">(.*?)</pre>', page)[0]))
        again = json.loads(self.lockstep(*command[1:], "--json", folder="archive").stdout)
        first = self.students("archive")["Team Blue_3"]["exercises"][0]
        for key in ("verdict", "score", "checks", "findings"):
            self.assertEqual(again[key], first[key])
        kept = self.top / "archive/records/files/Team Blue_3/tickets.c"
        self.assertEqual(kept.read_bytes(), self.careless.replace("\n", "\r\n").encode())

    def test_work_that_was_added_outlasts_the_download_that_it_replaced(self) -> None:
        self.write({"class/ann/tickets.c": self.starter, "class/bo/tickets.c": self.right,
                    "late/ann/tickets.c": self.right})
        self.refuse("no finished class", "grade", "tickets", "late", "--out", "marks", "--add")
        self.grade("tickets", "class")
        header = "course/exercises/tickets/tickets.c"
        self.write({header: self.starter + "// revised\n"})
        said = self.grade("tickets", "late", "--add")
        self.assertIn("ann: 0 -> 10", said)
        self.assertIn("different versions", said)
        self.assertNotIn("different versions", self.grade("tickets", "class"))
        self.assertEqual(self.scores(), {"ann": 10, "bo": 10})
        self.assertEqual(self.read("marks/records/earlier/ann.1/files/tickets.c"), self.starter)
        self.write({"class/ann/tickets.c": self.careless})
        self.grade("tickets", "class")
        self.assertEqual(self.scores(), {"ann": 8, "bo": 10})

    def test_lateness_and_extensions_survive_a_merge(self) -> None:
        times = {"ann": "01-23-59-00", "bo": "01-23-59-01", "cy": "04-08-00-00", "di": "04-08-00-00"}
        self.write({f"class/HW_{name}_poging_2026-03-{time}_tickets.c": self.right for name, time in times.items()})
        self.write({"hw.toml": HOMEWORK, "first.csv": "id;due;note\ndi;03.03.2026;ill\n", "second.csv": "id,score\nann,7.5\n"})
        for shard in "12":
            self.grade("hw.toml", "class", "--shard", f"{shard}/2", "--adjust", "first.csv", out=shard)
        self.succeed("merge", "1", "2", "--out", "marks", "--adjust", "second.csv")
        self.succeed("merge", "2", "1", "--out", "marks")
        self.assertEqual(self.scores(), {"ann": 7.5, "bo": 45, "cy": 35, "di": 45})
        self.assertEqual(self.column("automatic_score"), ["50"] * 4)
        self.write({"second.csv": "id,score\nann,\nnobody,3\n"})
        self.assertIn("no submission has its id: nobody", self.grade("hw.toml", "class", "--adjust", "second.csv"))
        self.assertEqual(self.scores(), {"ann": 50, "bo": 45, "cy": 35, "di": 45})

    def test_gradescope_gives_times_and_its_groups_are_no_copies(self) -> None:
        self.write({"hw.toml": HOMEWORK, "class/submission_1/tickets.c": self.careless,
                    "class/submission_metadata.yml": "submission_1:\n  :submitters:\n  - :sid: a\n  - :sid: b\n"
                    "  :created_at: 2026-03-02 05:30:00.123456000 Z\n"})
        self.grade("hw.toml", "class")
        self.assertEqual(self.scores(), {"a": 36, "b": 36})
        self.assertEqual(self.students()["a"]["flags"], [])

    def test_flags_cost_nothing(self) -> None:
        renamed = "// mine\n" + re.sub(r"\bc\b", "self", self.careless).replace("last", "count").replace("    ", "\t")
        self.write({"class/ann/tickets.c": "/* done */\n" + self.starter, "class/bo/tickets.c": self.right.replace("last", "n"),
                    "class/cy/tickets.c": self.careless, "class/di/tickets.c": renamed,
                    "class/ed/tickets.c": self.right + "int own(void) { return 1; }\n"})
        self.grade("tickets", "class")
        self.assertEqual({name: student["flags"] for name, student in self.students().items()},
                         {"ann": ["unchanged-starter"], "bo": ["same-as-solution"], "cy": ["same-as-another"],
                          "di": ["same-as-another"], "ed": []})
        self.assertEqual(self.scores(), {"ann": 0, "bo": 10, "cy": 8, "di": 8, "ed": 10})
        self.assertNotIn("same-as", self.read("marks/feedback/di.html"))

    def test_released_shards_take_more_students_and_still_merge(self) -> None:
        shutil.rmtree(self.top / "course")
        shutil.copytree(CHECKOUT / "runner/cli/fixtures/0.1.0", self.top, dirs_exist_ok=True)
        self.write({"late/cy/tickets.c": self.read("class/ann/tickets.c"), "later/di/tickets.c": self.read("class/bo/tickets.c"),
                    "shard-2/gradebook.csv": "as the release wrote it"})
        self.grade("hw.toml", "late", "--add", out="shard-2")
        self.assertEqual(self.read("shard-2/records/earlier/gradebook.csv"), "as the release wrote it")
        self.succeed("merge", "shard-1", "shard-2", "--out", "marks")
        said = self.grade("hw.toml", "later", "--add")
        self.assertIn("2 on an unrecorded version", said)
        self.assertIn("the untouched starter of tickets earns 4", said)
        self.assertEqual(self.scores(), {"ann": 25, "bo": 10, "cy": 25, "di": 10})


if __name__ == "__main__":
    unittest.main()
