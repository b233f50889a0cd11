"""Tests that only the marker's own page is answered, and that a wrong folder is refused."""

import json
import socket

import pytest

from tests.marking.markers import HOST, TOKEN


@pytest.mark.parametrize(
    ("query", "headers"),
    [
        ("", {}),
        ("?token=wrong", {}),
        ("?token=%C3%A9", {}),
        (f"?token={TOKEN}", {"Host": "example.test:5"}),
        (f"?token={TOKEN}", {"Host": "localhost:5"}),
        (f"?token={TOKEN}", {"Origin": "http://example.test"}),
        (f"?token={TOKEN}", {"Origin": "null"}),
    ],
)
def test_a_stranger_gets_nothing(ana, query, headers):
    fields = {"team": ana.team("asample").facts.id, "criterion": "design", "points": "1"}
    answers = [
        ana.client.get(path + query, headers=headers) for path in ("/", "/static/keys.js", "/none")
    ]
    answers.append(ana.client.post(f"/do/score{query}", headers=headers, data=fields))
    assert {(answer.status_code, answer.text) for answer in answers} == {
        (403, "Open the address that `grader mark` printed.\n")
    }
    assert not ana.state.journal.files
    own = {"Origin": f"http://{HOST}"}
    assert ana.client.post(f"/do/score?token={TOKEN}", headers=own, data=fields).status_code == 200


def test_a_folder_that_cannot_be_marked_is_refused_with_the_cause(graded):
    def refusal(*arguments):
        done = graded.command("mark", "--no-browser", *arguments)
        assert done.status == 2
        return done.text

    assert "class: this is not an output folder" in refusal("class")
    assert "--marker needs a name" in refusal("out", "--marker", " ")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} cannot be used" in refusal("out", "--port", port)
    graded.write("out/records/class.json", json.dumps([]))
    assert "class.json: this file is damaged" in refusal("out")
    (graded.out / "records/class.json").unlink()
    assert "Run it again" in refusal("out")
    graded.write("out/run.json", "")
    for text in (refusal("out"), graded.refusal(), graded.command("export", "out").text):
        assert "run.json: this file is empty" in text
