"""Tests for the class report and a student's page, in a real browser."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from tests.week import NO_COLON, RIGHT, SATTOLO

MARKUP = "<b>Al</b><script>document.title='run'</script>"
FLAGS = "headless disable-gpu no-first-run disable-background-networking disable-component-update"


@pytest.fixture(scope="module")
def browser():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        assert not os.environ.get("CI"), "CI must have chromium and chromedriver"
        pytest.skip("chromium and chromedriver are not on the path")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = FLAGS.split()
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")
    for flag in flags:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        yield chromium


def test_an_instructor_reads_the_report_and_opens_a_students_page(week, browser):
    def find(selector):
        return browser.find_element("css selector", selector)

    def texts(selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)"
        return browser.execute_script(script, selector)

    others = "".join(f"x{number},,C\n" for number in range(120))
    roster = f"username,name,section\nal,{MARKUP},A\nbo,Zoë,B\ncy,Cy,A\ndee,Dee,B\neli,Eli,B\n"
    week.write("roster.csv", roster + others)
    week.write(
        "class", {"al": SATTOLO, "bo": RIGHT, "cy": NO_COLON, "dee": SATTOLO, "eli.zip": "PK"}
    )
    week.batch("--roster", "roster.csv")
    browser.get((week.out / "report.html").as_uri())

    assert texts("h2")[0] == "Needs you"
    assert texts(".topic.ungraded dt") == ["eli"]
    assert texts(".column")[-2:] == ["1", "3"]
    assert texts(".mistake .count b") == ["2", "1"]
    assert "Sattolo" in texts(".mistake")[0]

    find("th.final button").send_keys(Keys.ENTER)
    assert texts("td.final")[:5] == ["84", "96", "96", "100", "ungraded"]
    ActionChains(browser).send_keys(Keys.SPACE).perform()
    assert texts("td.final")[:5] == ["100", "96", "96", "84", "ungraded"]
    find("#more").send_keys(Keys.ENTER)
    assert len(texts("td.final")) == 125
    Select(find("#section")).select_by_value("B")
    assert texts("td.final") == ["100", "96", "ungraded"]
    find("#search").send_keys("zoe")
    assert (texts("td.final"), find("#shown").text) == (["100"], "1 of 125")

    colours = set()
    for scheme in ("light", "dark"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        colours.add(find("body").value_of_css_property("background-color"))
    assert len(colours) == 2

    browser.refresh()
    find("#search").clear()
    find("#grid tbody a").send_keys(Keys.ENTER)
    assert find("h1").text == MARKUP
    assert browser.title != "run"
    assert texts(".fault code")[0].strip().startswith("def shuffle")
    assert not any(name in browser.page_source for name in ("Zoë", "Dee", "report.html"))
    assert browser.get_log("browser") == []


def test_a_page_marks_the_lines_that_no_check_reached(grader, week):
    checker = RIGHT["jigsaw/solution_checker.py"] + b"\n\ndef spare():\n    return 'idle'\n"
    week.write("class/al", RIGHT | {"jigsaw/solution_checker.py": checker})
    grader("batch", "class", "--out", "out", "--coverage", "--unconfined")
    assert any('"never"' in line and "idle" in line for line in week.page("al").split("\n"))
