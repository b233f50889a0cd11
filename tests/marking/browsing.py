"""Starts `grader mark`, and works its page by keyboard."""

import subprocess
import sys
from contextlib import contextmanager

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait


@contextmanager
def serving(folder, *options):
    """Run the command, and yield its process with the address that it printed."""
    command = [sys.executable, "-m", "grader", "mark", str(folder), "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.address = next(line.strip() for line in process.stdout if "http://" in line)
            yield process
        finally:
            process.kill()


def shifted(letter):
    return lambda keys: keys.key_down(Keys.SHIFT).send_keys(letter).key_up(Keys.SHIFT)


class Page:
    def __init__(self, browser, address):
        self.browser = browser
        browser.set_window_size(1400, 950)
        browser.get(address)

    def press(self, *strokes):
        """Type without a pause, as a quick marker does, and then wait for the page."""
        keys = ActionChains(self.browser)
        for stroke in strokes:
            stroke(keys) if callable(stroke) else keys.send_keys(stroke)
        keys.perform()
        self.wait()

    def wait(self):
        is_idle = "return document.body.ariaBusy !== 'true'"
        WebDriverWait(self.browser, 60, 0.02).until(lambda browser: browser.execute_script(is_idle))

    def open(self, name):
        self.press("s", "/", name, Keys.ENTER)
        assert name in self.text("h1")

    def focus(self, selector):
        self.browser.execute_script("document.querySelector(arguments[0]).focus()", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)"
        return [" ".join(text.split()) for text in self.browser.execute_script(script, selector)]

    def text(self, selector):
        (text,) = self.texts(selector)
        return text

    def value(self, selector):
        return self.browser.find_element("css selector", selector).get_property("value")

    @property
    def grade(self):
        return self.text("#grade b")
