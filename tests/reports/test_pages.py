"""Tests for the class report and a student's page, in a real browser."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from tests.week import NO_COLON, RIGHT, SATTOLO

MARKUP = "<b>Al</b><script>document.title='run'</script>"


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
    assert texts(".topic.ungraded dt") == ["Eli eli"]
    assert "give it a final row" in texts(".topic.ungraded dd")[0]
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

    browser.get("about:blank")
    browser.get((week.out / "report.html").as_uri())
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


def test_back_from_a_page_on_disk_keeps_the_view(week, browser):
    def find(selector):
        return browser.find_element("css selector", selector)

    def view():
        return browser.execute_script("""
            const grid = document.querySelector(".scroller");
            return {
                rows: [...grid.querySelectorAll("tbody a")].map((link) => link.text),
                fields: [search.value, section.value],
                scroll: [scrollY, grid.scrollTop, grid.scrollLeft],
                focus: document.activeElement.text,
            };
        """)

    others = "".join(f"x{number},Pat {number},{'AB'[number % 2]}\n" for number in range(240))
    week.write("roster.csv", "username,name,section\nal,Al Lone,A\nbo,Bo Other,B\n" + others)
    week.write("class", {"JigsawPuzzle_al_bo": SATTOLO})
    week.batch("--roster", "roster.csv")
    browser.set_window_size(700, 700)
    browser.get((week.out / "report.html").as_uri())
    assert find("#grid tbody th").text.endswith("with Bo Other")

    Select(find("#section")).select_by_value("A")
    find("#search").send_keys("pat")
    find("th.who button").send_keys(Keys.ENTER, Keys.ENTER)
    find("#more").send_keys(Keys.ENTER)
    browser.execute_script("document.querySelector('.scroller').scrollLeft = 90")
    before = view()
    assert (len(before["rows"]), before["focus"], all(before["scroll"])) == (120, "Pat 38", True)
    ActionChains(browser).send_keys(Keys.ENTER).perform()
    assert find("h1").text == "Pat 38"
    browser.back()
    assert view() == before

    # Going back along the header, each button comes out from under the names.
    find("th.upright:last-child button").send_keys("")
    for _ in range(15):
        ActionChains(browser).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
        names, focus = find("th.who").rect, browser.switch_to.active_element.rect
        assert focus["x"] >= names["x"] + names["width"]

    find("#search").clear()
    find("#search").send_keys("lone", Keys.ENTER)
    assert find("h1").text == "Al Lone"


def test_a_students_sums_lead_to_their_grade_on_a_phone_too(week, browser):
    week.write("class/al", SATTOLO)
    week.write("class/bo", {"jigsaw/puzzle_piece.py": RIGHT["jigsaw/puzzle_piece.py"]})
    week.write("out/adjustments.csv", "student,criterion,score\nal,total,-2.5\n")
    week.batch()
    assert "not written" not in week.report
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    too_wide = """
        return [document.body, ...document.querySelectorAll("p, dd, li, .wraps")].filter(
            (one) => one.checkVisibility() && (one.scrollWidth > one.clientWidth + 1
                || one.getBoundingClientRect().right > innerWidth)
        ).filter((one) => !one.closest(".histogram")).map((one) => one.innerText.slice(0, 60));
    """
    for page in ("report.html", "students/al.html"):
        browser.get((week.out / page).as_uri())
        assert browser.execute_script(too_wide) == []
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    sums = browser.find_element("css selector", ".sums").text.split("\n")
    assert dict(zip(sums[::2], sums[1::2], strict=True)) == {
        "main + solver": "32",
        "creator + checker": "39",
        "other criteria": "25",
        "all criteria": "96",
        "adjustment": "−2.5",
        "final": "93.5",
    }
    assert browser.find_element("css selector", ".loss .cost").text == "−4"
