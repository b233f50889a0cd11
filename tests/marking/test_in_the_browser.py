"""Marks a class in real Chromium, by keyboard, through to the uploaded gradebook."""

import signal

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.marking import sample_class
from tests.marking.browsing import Page, serving, shifted
from tests.marking.markers import exported

pytestmark = pytest.mark.slow


def test_a_class_is_marked_and_settled_by_keyboard(week, browser, jdk):
    week.write(".", sample_class.files())
    week.batch("--roster", "gradebook.csv", "--rubric", "mine.yaml")
    with serving("out", "--marker", "ana") as server:
        page = Page(browser, server.address)
        mark_the_students(page)
        settle_the_rest(page)
        page.press("m", Keys.DOWN, Keys.ENTER, "2", Keys.ENTER)
        assert page.texts(".list .tag") == ["2 / 5", "2 / 5"]
        page.press("b", Keys.DOWN, Keys.TAB, Keys.TAB, "-3", Keys.ENTER)
        assert page.text("#status") == "Changed remark A, for 2 submissions."
        assert [
            entry for entry in browser.get_log("browser") if "422" not in entry["message"]
        ] == []
        server.kill()

    assert exported(week, sample_class.USERS) == {
        "asample": "104",
        "bexample": "106",
        "cinstance": "107",
        "dspecimen": "106",
        "emodel": "110",
        "fpattern": "105",
        "gmockup": "106",
        "htemplate": "108",
        "idraft": "107",
        "jsketch": "40",
    }
    assert "Check the sign." in (week.out / "feedback/asample.txt").read_text()
    browser.get((week.out / "students/cinstance.html").as_uri())
    assert page.texts(".remark.commented") == ["Too long. (-3 for design)"]
    assert "identical" not in week.report


def mark_the_students(page):
    page.press("n")
    assert (page.text("h1"), page.texts(".line.fault .cost")) == ("Alex Sample", ["−5"])
    page.press("e", "c", "Check the sign.", Keys.ENTER)
    assert page.texts(".line.fault .written .text") == ["Check the sign."]
    page.press("k", "r", "Too long.", Keys.TAB, "-2", Keys.ENTER)
    assert (page.grade, page.value("#score-design .points")) == ("103", "8")

    page.press("n", "12", "n")
    assert page.text("#score-design .error") == "This takes 0 to 10 points, not 12."
    page.press("9", "n")
    assert page.text("h1") == "Cal Instance"
    assert page.texts(".file h2")[0].endswith(".java") and "class" in page.texts(".line .kd")
    page.press("]", Keys.DOWN, shifted("a"), "n")

    assert page.text("h1") == "Dee Specimen"
    page.press(">", ">")
    assert page.text(".player pre").startswith("How many pieces? 20")
    assert "Word?" not in page.text(".player pre")
    page.press("p")
    WebDriverWait(page.browser, 30).until(lambda _: "Word?" in page.text(".player pre"))
    page.press("3", Keys.ENTER, "7", "n")

    assert sample_class.MARKUP in page.text("#code") and page.browser.title != "run"
    page.press("h")
    assert "Eli" not in page.text("#app") + page.browser.title
    page.press("h", "f", "n", "4", "n", "u")
    assert (page.text("h1"), page.grade) == ("Fay Pattern", "100")
    page.press("z")
    assert page.grade == "104"
    page.press("c", "fun, but cut it", Keys.ENTER, ".5", Keys.ENTER)
    assert (page.grade, page.texts("#comments .text")) == ("100.5", ["fun, but cut it"])
    page.press("5", "n", "6", "n", "8", "n")


def settle_the_rest(page):
    page.press("y")
    page.focus("#topic-ungraded [data-row]")
    page.press("40", Keys.ENTER)
    page.focus("#topic-unmatched [data-row]")
    page.press(Keys.TAB, Keys.ENTER)
    assert page.texts("main h2") == ["Flagged 1", "Late 2"]
    page.focus("#topic-late [name=due]")
    page.press("2026-03-11", Keys.ENTER)
    page.focus("#topic-flagged [data-row]")
    page.press(Keys.TAB, Keys.ENTER)
    assert page.text("h1") == "Fay Pattern, and Gus Mockup"
    page.press("d", "s", "n")
    assert page.text("h1") == "Ivy Draft"
    page.press("7", "n")
    assert page.text("h1") == "Nothing is left for you to mark"


def test_two_tabs_and_a_dead_server_lose_nothing(graded, browser):
    with serving("out", "--marker", "ana") as server:
        page = Page(browser, server.address)
        page.press("n", "3")
        first = browser.current_window_handle
        browser.execute_script("addEventListener('focusout', (e) => e.stopPropagation(), true)")
        browser.switch_to.new_window("tab")
        Page(browser, server.address).press("n", "4", Keys.ENTER)
        browser.close()
        browser.switch_to.window(first)
        page.press(Keys.ENTER)
        assert page.texts(".choices button") == ["Keep 4 from ana", "Keep 3 from ana"]
        page.focus(".choices button")
        page.press(Keys.ENTER, "n", "w", "A long thought.")
        server.kill()
        server.wait()
        page.press(Keys.ENTER, "n")
        assert page.text("#commenting .error").startswith("Not saved")
        assert page.value("#commenting textarea").startswith("A long thought.")
        page.press(Keys.ESCAPE)
    assert exported(graded) == {"asample": "104"}
    browser.get_log("browser")


def test_the_reports_follow_while_the_server_runs_and_when_it_stops(graded, browser):
    with serving("out") as server:
        page = Page(browser, server.address)
        page.press("n", "f")
        WebDriverWait(browser, 60).until(lambda _: graded.finals["asample"] == "110")
        page.press("n", "f")
        server.send_signal(signal.SIGINT)
        assert (server.wait(60), "grader export out" in server.stdout.read()) == (0, True)
    assert graded.finals["bquill"] == "106"
