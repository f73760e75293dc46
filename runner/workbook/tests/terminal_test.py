"""Drives the learner's loop in a real terminal: a shell inside tmux."""

import json
import os
import shlex
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

LOCKSTEP = os.environ["LOCKSTEP"]
COURSE = Path(__file__).resolve().parents[3]
PATIENCE_SECONDS = 180


class TerminalTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.top = Path(folder.name)
        self.workspace = self.top / "my work"
        shell = "env -u DISPLAY -u WAYLAND_DISPLAY -u NO_COLOR -u COLUMNS PS1='$ ' sh"
        self.tmux("new-session", "-d", "-x", "100", "-y", "40", "-c", str(self.top), shell)
        self.addCleanup(self.tmux, "kill-server")
        self.type(f"PATH={shlex.quote(str(Path(LOCKSTEP).parent))}:$PATH; stty -g >before")
        self.type("lockstep init 'my work' && cd 'my work'")
        self.wait_for("Made a workspace")

    def tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(self.top / "socket"), *arguments]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def type(self, line: str) -> None:
        self.tmux("send-keys", "-l", line + "\n")

    def press(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def wait_for(self, *texts: str) -> str:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            screen = self.tmux("capture-pane", "-p")
            if all(text in screen for text in texts):
                return screen
            self.assertLess(time.monotonic(), deadline, f"never saw {texts} in:\n{screen}")
            time.sleep(0.1)

    def save(self, file: Path, text: str) -> None:
        """By rename, as many editors do."""
        (self.top / "new").write_text(text, encoding="utf-8")
        (self.top / "new").replace(file)

    def assert_terminal_is_restored(self) -> None:
        self.type("clear; stty -g | cmp - ../before && echo same $((1 + 1))")
        self.wait_for("same 2")
        modes = self.tmux("display-message", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}")
        self.assertEqual(modes.strip(), "0 1 1")

    def test_a_session_from_init_to_resuming(self) -> None:
        listing = subprocess.run([LOCKSTEP, "list", "--json"], check=True, capture_output=True)
        first, second = json.loads(listing.stdout)["exercises"][:2]
        file = self.workspace / first["id"] / first["file"]
        solution = (COURSE / "solutions" / first["id"] / first["file"]).read_text(encoding="utf-8")

        self.type("lockstep")
        self.wait_for(" 0 of ", first["title"], "FAIL")
        self.press("h")
        self.assertNotIn("Hint 2", self.wait_for("Hint 1 of 3"))
        self.press("p")
        self.wait_for("Break the check", "move 0")
        self.press("s")
        self.wait_for("This schedule fails")
        self.press("q", "s", "Right")
        self.wait_for("Step 2 of")
        self.press("q", "w")
        self.wait_for(".lockstep/trace.html")
        self.press("r")
        self.wait_for("/ find")
        self.press("q", "a")
        self.wait_for("Show the solution anyway?")
        self.press("n")

        # This would keep the compiler busy until its time ran out, and be reported as failing.
        doubling = "".join(f"#define X{n + 1} X{n} X{n}\n" for n in range(40))
        self.save(file, f"#define X0\n{doubling}X40\n")
        self.wait_for("Checking")
        self.save(file, solution)
        self.wait_for("Pass", "Done.", " 1 of ", "e to write this one from nothing")
        self.press("e")
        self.wait_for("begin again from empty functions?")
        self.press("y")
        self.wait_for("Your version is in", "FAIL", " 0 of ")
        self.assertIn("// TODO", file.read_text(encoding="utf-8"))
        (backup,) = (self.workspace / ".lockstep" / "backups" / first["id"]).iterdir()
        self.save(file, backup.read_text(encoding="utf-8"))
        self.wait_for("Pass", " 1 of ")

        self.press("n")
        self.wait_for(second["title"], "FAIL")
        self.tmux("resize-window", "-x", "50", "-y", "16")
        self.wait_for(" 1 of ", "q quit", "more ──")
        self.tmux("resize-window", "-x", "100", "-y", "40")
        self.press("l")
        self.wait_for(f"✓ {first['id']}", f">   {second['id']}")
        self.press("q", "q")
        self.wait_for("Run lockstep again")
        self.assert_terminal_is_restored()

        self.type("NO_COLOR=1 lockstep")
        self.wait_for(" 1 of ", second["title"], "FAIL")
        self.assertNotIn("\x1b[", self.tmux("capture-pane", "-p", "-e"))
        self.press("C-c")
        self.wait_for("Run lockstep again")
        self.assert_terminal_is_restored()

    def test_a_puzzle_is_played_by_hand_at_80_columns(self) -> None:
        self.tmux("resize-window", "-x", "80", "-y", "24")
        self.type("lockstep play opposite-orders")
        self.wait_for("move 0", "savings: free")
        self.press("1", "2")
        self.wait_for("deadlock", "You broke it", "savings: held by spend")
        self.press("u")
        self.assertNotIn("deadlock at", self.wait_for("move 1", "savings: free"))
        self.press("q")
        self.wait_for("$ lockstep play")
        self.assert_terminal_is_restored()

    def test_the_terminal_is_given_back_after_a_signal(self) -> None:
        for ending in (signal.SIGTERM, signal.SIGABRT):
            with self.subTest(ending.name):
                self.type("ulimit -c 0; sh -c 'echo $$ >../pid; exec lockstep read 13'; echo over $?")
                self.wait_for("/ find")
                os.kill(int((self.top / "pid").read_text()), ending)
                self.wait_for("over 0" if ending == signal.SIGTERM else "over 134")
                self.assert_terminal_is_restored()

    def test_suspending_gives_the_terminal_back_for_a_while(self) -> None:
        self.type("lockstep read 13")
        self.wait_for("/ find")
        self.press("C-z")
        self.wait_for("Stopped")
        self.assert_terminal_is_restored()
        self.type("fg")
        self.wait_for("/ find")
        self.type("/coalesc")
        self.wait_for('Found "coalesc"')


if __name__ == "__main__":
    unittest.main()
