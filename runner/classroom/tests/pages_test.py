"""The class page and the feedback pages in the system's headless Chromium."""

import sys
import unittest

from school import CHECKOUT, HIDDEN, SchoolTest
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

sys.path.append(str(CHECKOUT / "runner/site/tests"))
from browser_test import start_chromium  # noqa: E402

PHONE = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}


class PagesTest(SchoolTest):
    def open(self, page: str) -> None:
        self.browser.get((self.top / "marks" / page).as_uri())

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def shown(self) -> list[str]:
        return [cell.text for cell in self.browser.find_elements(By.CSS_SELECTOR, "#students tr:not([hidden]) td:first-child")]

    def test_an_instructor_follows_a_mistake_to_its_line_and_all_of_it_fits_a_phone(self) -> None:
        long_line = "// </li><img src=x> " + "long_" * 60
        self.write({"class/student10/tickets.c": self.careless, "class/student2/tickets.c": self.careless + long_line + "\n",
                    "class/student1/tickets.c": self.right, "class/student3/tickets.c": "int broken(\n",
                    "class/student4/tickets.pdf": "%PDF-1.7", "class/student5/tickets.c": self.starter,
                    "roster.csv": "Username\nstudent1\nabsent\n",
                    "course/modules/01-locks/module.toml": 'format = 1\nid = "01"\ntitle = "Locks"\nminutes = 5\nexercises = ["tickets"]\n',
                    "course/modules/01-locks/lesson.md": "# Locks\n\n## The idea\n\nLock.\n\n## Failures\n\nUnchecked errors crash.\n",
                    "hw.toml": f'format = 1\n[[exercise]]\nid = "tickets"\nhidden = ["{HIDDEN}"]\n'})
        self.grade("hw.toml", "class", "--roster", "roster.csv")
        self.browser = start_chromium()
        self.addCleanup(self.browser.quit)

        self.open("class.html")
        self.assertEqual(self.shown(), [f"student{number}" for number in (1, 2, 3, 4, 5, 10)])
        self.find("#students th.number button").click()
        self.assertEqual([self.shown()[0], self.shown()[-1]], ["student4", "student1"])
        self.find("#filter").send_keys("FAIL crash")
        self.assertEqual(self.shown(), ["student2", "student10"])
        self.find(".mistake summary").click()
        self.assertEqual(self.find(".mistake .names").text.split(), ["student2", "student10"])
        self.find(".mistake .names a").click()
        self.assertIn("InitializeSRWLock(&c->lock);", self.find(".listing .faulty:target").text)
        self.assertEqual(self.find(".listing li:last-child").text, long_line)
        self.assertIn('the section "Failures" of lesson 01', self.find(".first").text)

        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
        for page, words in (("class.html", "absent"), ("feedback/student2.html", "What to change"),
                            ("feedback/student3.html", "Mend the first error"), ("feedback/student4.html", "is a PDF"),
                            ("feedback/student5.html", "Only hidden checks fail")):
            self.open(page)
            self.assertIn(words, self.find("body").text)
            self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), PHONE["width"], page)
        self.assertNotIn(HIDDEN, self.browser.page_source)
        self.assertEqual(self.browser.get_log("browser"), [])


if __name__ == "__main__":
    unittest.main()
