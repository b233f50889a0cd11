"""Builds the Flask application: who may ask, one request at a time, and how errors are shown."""

import secrets
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, jsonify, make_response, render_template, request
from jinja2 import FileSystemLoader, StrictUndefined

from grader.errors import GraderError
from grader.files.text import printable, signed
from grader.marking import marks, remarks, settling, views
from grader.marking.edit import Edit
from grader.marking.forms import BadField, Form
from grader.marking.state import State
from grader.marking.updater import Updater
from grader.reports import html

# Each takes a form, fills in an edit, and returns what it did in words.
ACTIONS: dict[str, Callable[[Edit, Form], str]] = {
    "score": marks.set_score,
    "comment": marks.write_comment,
    "remove-comment": marks.remove_comment,
    "mark-group": marks.mark_group,
    "undo": marks.undo,
    "redo": marks.redo,
    "apply-remark": remarks.apply_remark,
    "save-remark": remarks.save_remark,
    "delete-remark": remarks.delete_remark,
    "match": settling.match,
    "extend": settling.extend,
    "dismiss": settling.dismiss,
    "take-back": settling.take_back,
    "share": settling.take_share,
    "names": settling.hide_names,
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # The address holds the token.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_LARGEST_REQUEST = 2**20


def create_app(state: State, updater: Updater, host: str, token: str) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_loader = FileSystemLoader([Path(__file__).with_name("templates"), html.TEMPLATES])
    app.jinja_env.filters |= html.FILTERS | {"signed": signed}
    app.context_processor(lambda: {"state": state, "problem": updater.problem})
    one_at_a_time = threading.Lock()

    @app.before_request
    def refuse_strangers() -> None:
        """Refuse other users of this computer, other sites, and names that only resolve here."""
        given = request.args.get("token", "").encode(errors="replace")
        is_own_page = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        is_own_host = request.headers.get("Host") == host
        if not (secrets.compare_digest(given, token.encode()) and is_own_host and is_own_page):
            abort(
                Response(
                    "Open the address that `grader mark` printed.\n", 403, mimetype="text/plain"
                )
            )

    @app.url_defaults
    def add_token(_endpoint: str, values: dict[str, Any]) -> None:
        values["token"] = token

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    def show(view: Callable[..., Any], **arguments: str) -> Any:
        with one_at_a_time:
            try:
                state.refresh()
                return view(state, **arguments)
            except (GraderError, OSError) as error:
                return make_response(render_template("error.html", cause=_cause(error)), 409)

    def act(action: str) -> Any:
        with one_at_a_time:
            try:
                state.refresh()
                form = Form(request.form)
                edit = Edit(state, form.revision)
                said = ACTIONS[action](edit, form)
                edit.save(said)
            except BadField as error:
                return jsonify(error=printable(str(error)), field=error.field), 422
            except (GraderError, OSError) as error:
                return jsonify(error=f"Not saved. {_cause(error)}"), 409
            return jsonify(said=printable(said), team=edit.shows and edit.shows.facts.id)

    for rule, view in views.VIEWS.items():
        app.add_url_rule(rule, view.__name__, partial(show, view))
    names = ", ".join(map(repr, ACTIONS))
    app.add_url_rule(f"/do/<any({names}):action>", "act", act, methods=["POST"])
    return app


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return printable(f"{error.filename or 'The output folder'}: {error.strerror}.")
    return printable(str(error))
