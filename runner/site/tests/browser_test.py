"""Drives the workbook's site from file:// in the system's headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement

COURSE = Path(__file__).resolve().parents[3]


def program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise RuntimeError(f"{name} is not on PATH; ./bootstrap installs it")
    return path


def start_chromium() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update",
                 "disable-dev-shm-usage", "window-size=1280,900"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(program("chromedriver")), options=options)


class BrowserTest(unittest.TestCase):
    site: Path
    browser: webdriver.Chrome

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.site = Path(folder.name) / "the book"
        subprocess.run([os.environ["LOCKSTEP"], "book", "--out", cls.site], check=True)
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, page: str) -> None:
        self.browser.get((self.site / page).as_uri())

    def open_puzzle(self, puzzle: str) -> None:
        """With no win remembered."""
        self.open("puzzles.html")
        self.browser.execute_script("localStorage.clear()")
        self.open(f"puzzle-{puzzle}.html")

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        return [found.text for found in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def press(self, keys: str) -> None:
        self.browser.switch_to.active_element.send_keys(keys)

    def step(self, thread: str, times: int) -> None:
        for _ in range(times):
            self.find(f'.move[aria-label^="{thread}:"]').click()

    def test_coalescing_is_won_by_setting_the_event_twice(self) -> None:
        self.open_puzzle("two-sets-one-wake")
        self.step("producer", 4)
        self.assertIn("absorbed set", self.find("#history").text)
        self.assertIn("jobs\n2", self.texts("#objects div"))
        self.press("u")
        self.assertNotIn("absorbed set", self.find("#history").text)
        self.step("producer", 1)
        self.step("consumer 1", 2)
        self.step("consumer 2", 1)
        self.assertIn("You broke it", self.find("#outcome").text)
        self.assertIn("deadlock", self.find("#outcome").text)
        self.open("puzzles.html")
        self.assertEqual(self.find('[data-puzzle="two-sets-one-wake"] .solved').text, "✓ Solved")

    def test_a_tame_schedule_loses_and_the_hint_says_how_far_to_undo(self) -> None:
        self.open_puzzle("opposite-orders")
        self.press("1")
        self.assertIn("current\nheld by save", self.texts("#objects div"))
        self.press("1" * 4 + "2" * 5 + "0" * 4)
        self.assertIn("ended well", self.find("#outcome").text)
        self.press("h")
        self.assertIn("out of reach", self.find("#advice").text)

    def test_every_puzzle_is_won_by_following_its_hints(self) -> None:
        pages = sorted(page.name for page in self.site.glob("puzzle-*.html"))
        self.assertGreaterEqual(len(pages), 12)
        for page in pages:
            with self.subTest(page):
                self.open_puzzle(page.removeprefix("puzzle-").removesuffix(".html"))
                self.browser.execute_script(
                    "while (!document.querySelector('#outcome').textContent) {"
                    "  document.querySelector('#hint').click();"
                    "  document.querySelector('.hinted').click();"
                    "}"
                )
                self.assertIn("No schedule is shorter", self.find("#outcome.won").text)

    def test_a_puzzle_shows_what_play_does(self) -> None:
        for puzzle, moves, shown, told in (
            ("opposite-orders", "12", "savings\nheld by spend", "locks savings"),
            ("missed-pulse", "1122", "go\nclear", "left clear"),
            ("close-under-waiter", "1100", "work\nclosed", "closes a handle to work"),
            ("cancel-too-soon", "11", "the server end of quiet\na read is pending", "pending on"),
            ("last-seat", "111", "seats\n0", "writes seats = 0"),
        ):
            with self.subTest(puzzle):
                self.open_puzzle(puzzle)
                self.press(moves)
                self.assertIn(shown, self.texts("#objects div"))
                history = self.find("#history").get_property("textContent")
                self.assertIn(told, history)
                self.assertNotIn("still set", history)

                command = [os.environ["LOCKSTEP"], "play", puzzle, "--moves", ",".join(moves), "--json"]
                state = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
                self.assertEqual(self.texts("#objects div"),
                                 [f"{one['name']}\n{one['state']}" for one in state["objects"]])
                self.assertEqual(self.texts(".thread .status"),
                                 [one.get("waits", one["status"]) for one in state["threads"]])
                self.assertEqual(len(self.texts(".move")), len(state["moves"]))

    def test_a_win_without_a_spurious_wake_gets_its_credit_and_is_kept(self) -> None:
        self.open_puzzle("stolen-job")
        self.press("11222221")
        self.browser.refresh()
        outcome = self.find("#outcome.won").text
        self.assertIn("8 moves, without a spurious wake", outcome)
        self.assertNotIn("in 3", outcome)
        self.assertIn("Wait in a while", outcome)

        place = self.find("#undo").rect
        for _ in range(2):
            self.find("#undo").click()
            self.assertEqual(self.find("#undo").rect, place)
        self.assertEqual(len(self.texts("#history li")), 6)

    def test_the_trace_page_opens_on_the_deciding_step_in_view_on_a_phone(self) -> None:
        page = self.site.parent / "trace.html"
        starter = COURSE / "exercises/crew-shutdown/crew.c"
        subprocess.run([os.environ["LOCKSTEP"], "check", "crew-shutdown", "--submission", starter,
                        "--html", page], check=False, capture_output=True)
        self.become_a_phone()
        self.browser.get(page.as_uri())
        step = self.find("tr.current .step")
        self.assertIn("reads c->stopping = 1", step.text)
        self.assertLessEqual(step.rect["x"] + step.rect["width"], 361)
        self.assertIn("found = !c->stopping", self.find("li.current.blamed").text)
        self.assertIn("c->stopping\n1", self.texts("#state .changed"))
        self.assertRegex(self.find("#state").text, "c->lock\nheld by work")
        self.assertTrue(self.is_in_sight("tr.current .step") and self.is_in_sight(".message"))
        lanes = self.browser.execute_script("""
            return [...document.querySelector('.lanes').querySelectorAll('tbody tr')]
              .filter(row => row.offsetParent)
              .map(row => [getComputedStyle(row, '::after').content,
                           row.querySelector('.step').getBoundingClientRect().right <= 360]);""")
        self.assertEqual({tuple(lane) for lane in lanes},
                         {('"main"', True), ('"work"', True), ('"thread A"', True)})
        self.assertEqual(self.browser.execute_script("""
            return [...new Set([...document.querySelectorAll('.file .arrow')].map(arrow =>
              arrow.getClientRects().length))];"""), [1])

        self.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
        self.browser.refresh()
        for part in ("tr.current .step", ".message", ".lanes th:last-child"):
            self.assertTrue(self.is_in_sight(part), part)

    def is_in_sight(self, selector: str) -> bool:
        """Neither scrolled away nor covered."""
        return bool(self.browser.execute_script("""
            const box = arguments[0].getBoundingClientRect();
            return arguments[0].contains(
              document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));""",
            self.find(selector)))

    def test_an_example_comes_before_its_headers(self) -> None:
        self.open("example-port-read.html")
        self.assertEqual([text.lower() for text in self.texts(".twins h2")], ["loop", "main", "pipe"])

    def test_the_trace_page_links_to_the_lesson_of_its_pattern(self) -> None:
        page = self.site.parent / "wake.html"
        subprocess.run([os.environ["LOCKSTEP"], "explore", COURSE / "code/puzzles/opposite_orders.cpp",
                        "--html", page], check=False, capture_output=True)
        self.browser.get(page.as_uri())
        self.assertRegex(self.find(".lesson a").get_attribute("href"), r"/modules/06-.*/lesson\.md#\w")

    def test_a_line_lights_its_counterpart(self) -> None:
        self.open("example-win32-threads.html")
        line = self.browser.find_element(By.XPATH, '//div[@data-keys][span="EnterCriticalSection"]')
        line.click()
        self.assertTrue(any("lock_guard" in text for text in self.texts(".lit")))
        self.press(Keys.ARROW_DOWN)
        self.assertNotEqual(self.browser.switch_to.active_element, line)

    def test_a_pair_is_lit_with_its_note_only_while_its_line_is_chosen(self) -> None:
        self.open("example-srwlock-condvar.html")
        self.browser.find_element(By.XPATH, '//div[@data-keys][span="SetEvent"]').click()
        self.assertEqual([text.strip() for text in self.texts(".lit") if "stop" in text],
                         ["SetEvent(stop);", "stopping_ = true;"])
        self.assertIn("stays set", self.find("#chosen-pair").text)
        self.find("h1").click()
        self.assertEqual(self.texts(".lit, #chosen-pair *"), [])

    def line_with(self, code: str, place: str) -> WebElement:
        """Scrolled to that place in the window."""
        line = self.browser.find_element(By.XPATH, f'//div[@data-keys][contains(., "{code}")]')
        self.scroll_to(line, place)
        return line

    def scroll_to(self, element: WebElement, place: str) -> None:
        self.browser.execute_async_script(
            "arguments[0].scrollIntoView({block: arguments[1]}); requestAnimationFrame(arguments[2])",
            element, place)

    def test_a_partner_that_is_out_of_sight_is_quoted_with_the_note(self) -> None:
        self.open("example-srwlock-condvar.html")
        for code, partner, is_quoted in (("_beginthreadex", "std::async(", True),
                                         ("InitOnceExecuteOnce", "std::call_once(", False)):
            ActionChains(self.browser).move_to_element(self.line_with(code, "center")).perform()
            self.assertTrue(any(partner in text for text in self.texts(".lit")))
            self.assertEqual(partner in self.find("#chosen-pair").text, is_quoted)

    def test_a_tapped_line_keeps_its_light_until_it_is_scrolled_away(self) -> None:
        self.become_a_phone()
        self.open("example-srwlock-condvar.html")
        self.line_with("SetEvent", "end")
        for kind, points in (("touchStart", [{"x": 150, "y": 730}]), ("touchEnd", [])):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent",
                                         {"type": kind, "touchPoints": points})
        self.assertIn("stopping_ = true;", self.find("#chosen-pair.above").text)
        self.scroll_to(self.find("#pairs"), "start")
        self.assertEqual(self.texts(".lit, #chosen-pair *"), [])

    def test_the_keyboard_chooses_a_line_and_leaves_it(self) -> None:
        self.open("example-srwlock-condvar.html")
        self.find('a[href="#pairs"]').send_keys(Keys.TAB, Keys.ARROW_DOWN)
        self.scroll_to(self.browser.switch_to.active_element, "nearest")
        self.assertIn("null handle", self.find("#chosen-pair").text)
        self.press(Keys.ESCAPE)
        self.assertEqual(self.texts(".lit, #chosen-pair *"), [])

    def test_on_a_phone_every_note_is_whole_and_clear_of_its_line(self) -> None:
        self.become_a_phone()
        for page in sorted(self.site.glob("example-*.html")):
            self.open(page.name)
            spoiled = self.browser.execute_script("""
                const note = document.getElementById("chosen-pair");
                return all(".twins .line[data-keys]").filter((line) => {
                  line.scrollIntoView({block: "end"});
                  line.focus();
                  const {top, bottom} = note.getBoundingClientRect();
                  const isClear = liesBetween(line, bottom, Infinity) || liesBetween(line, 0, top + 1);
                  return !note.innerText || !isClear || note.scrollHeight > note.clientHeight;
                }).map((line) => line.textContent);""")
            self.assertEqual(spoiled, [], page.name)

    def test_the_phrasebook_is_searched_from_the_keyboard(self) -> None:
        self.open("phrasebook.html")
        self.press("/")
        self.press("PTHREAD_rwlock")
        self.assertEqual(self.texts(".phrase:not([hidden]) h2"), ["Reader-writer lock"])

    def test_a_quiz_explains_a_wrong_answer(self) -> None:
        self.open("quiz-13.html")
        self.find(".option:not([data-correct]) button").send_keys(Keys.ENTER)
        self.assertRegex(self.find(".wrong .why").text, r"Wrong\. \S")
        self.assertIn("0 right first time, of 1", self.find("#score").text)

    def test_a_name_finds_its_own_row_first_however_it_is_typed(self) -> None:
        for typed, row in (("OpenSemaphoreA", "counting-semaphore"), ("WAIT_FAILED", "errors"),
                           ("SetEvent()", "manual-reset-event"), ("CloseHandle", "detach"),
                           ("std::atomic<int>", "atomic-add"), ("t.join()", "join"),
                           ("x.compare_exchange_strong(expected, desired)", "compare-exchange")):
            with self.subTest(typed):
                self.open("phrasebook.html")
                self.find("#search").send_keys(typed)
                self.assertEqual(self.find(".phrase:not([hidden])").get_attribute("id"), row)

    def test_every_win32_name_in_a_lesson_has_a_row_of_its_own(self) -> None:
        names: set[str] = set()
        for page in self.site.glob("lesson-*.html"):
            code = " ".join(re.findall("<code>(.*?)</code>", page.read_text(encoding="utf-8")))
            names.update(re.findall(r"\b(?:[A-Z][a-z]+[A-Z]\w+|[A-Z]+_[A-Z_0-9]+)\b", code))
        self.assertIn("WAIT_FAILED", names)
        self.open("phrasebook.html")
        lost = self.browser.execute_script("""
            const rows = all(".phrase").map((row) => row.dataset.names).join(" ");
            return arguments[0].filter((name) => !isAmong(name.toLowerCase(), rows));""", sorted(names))
        self.assertEqual(lost, [], "add these to the names of a row in modules/phrasebook.toml")

    def test_going_back_to_the_phrasebook_shows_the_same_rows(self) -> None:
        self.open("phrasebook.html")
        self.find("#search").send_keys("semaphore")
        rows = self.texts(".phrase:not([hidden]) h2")
        self.find(".phrase:not([hidden]) .note a").click()
        self.browser.back()
        self.assertEqual(self.find("#search").get_property("value"), "semaphore")
        self.assertEqual(self.texts(".phrase:not([hidden]) h2"), rows)

    def test_one_box_searches_lessons_exercises_and_the_phrasebook(self) -> None:
        self.open("search.html")
        self.find("#query").send_keys("abandoned")
        kinds = {where.split()[0] for where in self.texts(".result .eyebrow")}
        self.assertEqual(kinds, {"Lesson", "Exercise", "Phrasebook"})
        self.find('.result[href*="lesson"][href*="#"]').click()
        self.assertTrue(self.find(":target").is_displayed())

    def test_a_search_leads_to_the_paragraph_that_has_the_words(self) -> None:
        self.become_a_phone()
        self.open("search.html")
        self.find("#query").send_keys("lock convoy")
        self.find('.result[href*="lesson-03"]').click()
        self.assertIn("A convoy forms", self.find(".lit").text)
        self.assertTrue(self.browser.execute_script(
            "return liesBetween(arguments[0], -1, innerHeight)", self.find(".lit")))

    def test_a_table_that_becomes_a_list_keeps_the_links_of_its_heading(self) -> None:
        self.become_a_phone()
        self.open("lesson-03.html")
        self.assertEqual([text for text in self.texts("#the-api + .stacked th") if text],
                         ["CRITICAL_SECTION", "Kernel mutex"])

    def test_a_quiz_keeps_its_answers_until_they_are_cleared(self) -> None:
        self.open("quiz-14.html")
        self.find(".option[data-correct] button").click()
        self.browser.refresh()
        self.assertIn("1 right first time, of 1", self.find("#score").text)
        self.assertTrue(self.find(".right .why").is_displayed())
        self.find("#forget").click()
        self.browser.refresh()
        self.assertEqual(self.texts(".right, .wrong"), [])

    def test_an_exercise_gives_its_commands_and_the_source_that_it_is_about(self) -> None:
        for exercise, text in (("server-inventory", "#include"), ("pair-the-lines", "SRWLOCK")):
            self.open(f"exercise-{exercise}.html")
            self.assertIn(f"lockstep hint {exercise}", self.texts(".commands dt"))
            self.find(".source summary").click()
            self.assertIn(text, self.find(".source .lines").text)

    def test_every_table_can_be_read_whole_and_a_phone_shows_the_contents_first(self) -> None:
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        for width in (1280, 360):
            screen = {"width": width, "height": 740, "deviceScaleFactor": 1, "mobile": False}
            self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
            for page in sorted(self.site.glob("lesson-*.html")):
                self.open(page.name)
                cut_off = self.browser.execute_script(
                    "return all('.scroll').filter((t) => t.scrollWidth > t.clientWidth).length")
                self.assertEqual(cut_off, 0, (page.name, width))
        self.open("lesson-05.html")
        tops = [self.find(part).location["y"] for part in ("h1", "aside", "#the-idea")]
        self.assertEqual(tops, sorted(tops))
        self.assertEqual(self.find('article a[href="example-signals.html"]').text,
                         "lockstep run signals")

    def test_the_theme_can_be_switched(self) -> None:
        self.open("index.html")
        before = self.find("body").value_of_css_property("background-color")
        self.find("#theme").click()
        self.open("lesson-13.html")
        self.assertNotEqual(self.find("body").value_of_css_property("background-color"), before)

    def become_a_phone(self) -> None:
        phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})

    def test_no_kind_of_page_is_wider_than_a_phone(self) -> None:
        self.become_a_phone()
        for page in ("index", "lesson-13", "phrasebook", "quiz-13", "example-win32-threads",
                     "exercise-work-semaphore", "puzzle-double-release"):
            with self.subTest(page):
                self.open(f"{page}.html")
                self.assertLessEqual(self.find("html").get_property("scrollWidth"), 360)

    def test_every_link_resolves_and_nothing_is_loaded_from_the_network(self) -> None:
        for page in self.site.glob("*.html"):
            text = page.read_text(encoding="utf-8")
            for tag, address in re.findall(r'<(\w+)[^<>]* (?:href|src)="([^"#]+)', text):
                if address != "data:," and not (tag == "a" and address.startswith("http")):
                    self.assertTrue((self.site / html.unescape(address)).is_file(), (page, address))


if __name__ == "__main__":
    unittest.main()
