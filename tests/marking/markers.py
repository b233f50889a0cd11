"""Marks a small Jigsaw class through the page's requests, with no browser."""

import html
import re

from grader.marking.app import create_app
from grader.marking.state import State
from grader.marking.updater import Updater
from tests.lms import gradebooks
from tests.lms.downloads import DUE, made_up

HOST, TOKEN = "127.0.0.1:5", "secret"
AL, BEA, CAL, DEE = USERS = [
    made_up(name, place)
    for place, name in enumerate(["Al Sample", "Bea Quill", "Cal Ream", "Dee Vellum"])
]


def flat(files):
    return {name.rpartition("/")[2]: data for name, data in files.items()}


class Marker:
    """One marker's page, without a browser or a socket."""

    def __init__(self, folder, name):
        self.state = State(folder, name)
        self.updater = Updater(folder, students=0)
        app = create_app(self.state, self.updater, HOST, TOKEN)
        app.config |= {"TESTING": True, "SERVER_NAME": HOST}
        self.client = app.test_client()

    def team(self, key):
        self.state.refresh()
        return next(team for team in self.state.graded.teams.values() if key in team.facts.keys)

    def post(self, action, who=None, **fields):
        self.state.refresh()
        fields.setdefault("revision", self.state.journal.revision)
        if who:
            fields = {
                "team": self.team(who).facts.id,
                "work": self.team(who).facts.version,
            } | fields
        return self.client.post(f"/do/{action}?token={TOKEN}", data=fields).json

    def do(self, action, who=None, **fields):
        answer = self.post(action, who, **fields)
        assert "error" not in answer, answer
        return answer["said"]

    def score(self, who, points, criterion="design", **fields):
        return self.do("score", who, criterion=criterion, points=points, **fields)

    def remark(self, text, points, criterion="design"):
        """Make a remark, and return its key."""
        self.do("save-remark", text=text, points=points, criterion=criterion)
        self.state.refresh()
        return list(self.state.graded.reader.remarks.versions)[-1]

    def get(self, path, **query):
        query["token"] = TOKEN
        response = self.client.get(path, query_string=query, follow_redirects=True)
        assert response.status_code == 200, response.text
        return response.text.partition("</style>")[2]

    def page_of(self, who, **query):
        return self.get(f"/student/{self.team(who).facts.id}", **query)

    def line_with(self, who, code):
        """Return the name that the page gives to the first line with some code."""
        lines = re.findall(r'data-line="([\w-]+)">.*?<code>(.*?)</code>', self.page_of(who))
        return next(name for name, text in lines if code in words(text, ""))


def words(markup, gap=" "):
    return " ".join(html.unescape(re.sub("<[^>]*>", gap, markup)).split())


def rubric(design=10):
    return f"assignments: {{jigsaw: {{late: {{due: {DUE}}}, manual: {{design: {design}}}}}}}"


def exported(week, users=USERS):
    """Export with no batch, and return the uploaded grades, out of 110, by login."""
    done = week.export("blackboard", "--points", "110")
    assert done.status == 0, done.text
    found = gradebooks.uploaded(week.folder / "upload.csv", users)
    return {user.login: grade for user, grade in found.items()}
