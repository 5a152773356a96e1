"""Opens the pages of `render` and `test --html` in Chromium. The argument is the path of replaycli."""

import base64
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

TOOL = sys.argv.pop(1)
HOSTILE = '</script><img src=x onerror="document.title=1">&amp;<!--'
SIZE = "160x90"


class Pages(unittest.TestCase):
    @classmethod
    def tool(cls, *words, status=0):
        done = subprocess.run([TOOL, *words], cwd=cls.folder, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout

    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.tool("record", "outpost", "--level", "arena", "--players", "2", "--ticks", "90", "-o", "<i>.replay",
                 "--name", HOSTILE, "--marker", "50=" + HOSTILE)
        cls.tool("render", "<i>.replay", "--from", "20", "--size", SIZE, "--field", "tick", "-o", "match.html")
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "mute-audio", "window-size=1280,800"]
        for flag in flags + ["no-sandbox"] * (os.geteuid() == 0):
            options.add_argument("--" + flag)
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def wait_for(self, condition):
        WebDriverWait(self.browser, 20, 0.02).until(lambda browser: browser.execute_script("return " + condition))

    def open(self, name, fragment=""):
        self.browser.get("about:blank")
        self.browser.get((self.folder / name).as_uri() + fragment)

    def settled_tick(self):
        self.wait_for("video.paused && !video.seeking && video.readyState >= 2")
        return int(self.find("#tick").get_property("value"))

    def pixels(self, png):
        command = ["ffmpeg", "-v", "error", "-i", "-", "-f", "rawvideo", "-pix_fmt", "gray", "-"]
        return subprocess.run(command, input=png, capture_output=True, check=True).stdout

    def test_the_picture_is_that_of_the_tick(self):
        self.tool("render", "<i>.replay", "--from", "20", "--size", SIZE, "-o", "match.mkv")
        subprocess.run(["ffmpeg", "-v", "error", "-i", "match.mkv", "%d.png"], cwd=self.folder, check=True)
        for tick in (20, 21, 49, 50, 77, 90):
            self.open("match.html", f"#tick={tick}")
            self.assertEqual(self.settled_tick(), tick)
            self.assertEqual(self.find(".field output").text, str(tick))
            address = self.browser.execute_script("""
                const canvas = Object.assign(document.createElement("canvas"), {width: 160, height: 90});
                canvas.getContext("2d").drawImage(video, 0, 0);
                return canvas.toDataURL();""")
            shown = self.pixels(base64.b64decode(address.split(",")[1]))
            first = 2 * (tick - 20) + 1

            def distance(frame):
                return sum(abs(a - b) for a, b in zip(shown, self.pixels((self.folder / f"{frame}.png").read_bytes())))

            self.assertEqual(min((f for f in (first - 2, first, first + 2) if 1 <= f <= 141), key=distance), first)

    def test_keys_links_and_play_move_by_whole_ticks(self):
        self.open("match.html")
        self.assertEqual(self.settled_tick(), 20)
        self.find("body").send_keys(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
        self.assertEqual(self.settled_tick(), 22)
        self.find("#marks a").click()
        self.assertEqual(self.settled_tick(), 50)
        self.assertTrue(self.browser.current_url.endswith("#tick=50"))
        self.find("#filter").send_keys("no such event")
        self.assertEqual(self.find("#event-list").text, "")
        self.open("match.html", "#tick=84")
        self.settled_tick()
        self.find("#play").click()
        self.wait_for("video.paused && now === 90")

    def test_names_stay_text(self):
        self.open("match.html")
        self.assertEqual(self.browser.title, "<i>.replay")
        self.assertIn(HOSTILE, self.find("#players").text)
        self.assertIn(HOSTILE, self.find("#marker-list").text)
        self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, "img, i"), [])

    def test_a_report_leads_to_each_failure_and_all_fits_a_phone(self):
        (self.folder / "<i>.case.toml").write_text(
            'game = "outpost"\nticks = 12\n[[expect]]\nfield = "tick"\nmax = 5\nalways = true\n')
        self.tool("test", "<i>.case.toml", "<i>.replay", "--html", "report", status=1)
        phone = {"width": 360, "height": 700, "deviceScaleFactor": 2, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        for name in ("match.html", "report/index.html"):
            self.open(name)
            self.assertEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 360)
        self.assertIn("<i>.case.toml:3: expected that tick is at most 5", self.find(".failure").text)
        self.find(".failure a").click()
        self.assertEqual(self.settled_tick(), 6)
        self.assertEqual(self.find(".field output").text, "6")

        self.tool("test", "<i>.replay", "--html", "report")
        self.assertEqual(os.listdir(self.folder / "report"), ["index.html"])


unittest.main()
