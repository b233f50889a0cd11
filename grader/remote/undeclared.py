"""Makes an undeclared call, and completes its record, which is known in full only afterwards."""

from functools import partial
from typing import Any

from grader.contract.names import is_special
from grader.languages.calls import Call, Handle, link_of
from grader.remote.call_problems import CallProblems
from grader.remote.changed_arguments import as_given, with_changes
from grader.remote.connection import Connection, Exchange
from grader.remote.console import Console
from grader.remote.files import SharedFiles
from grader.remote.forecast import Forecast
from grader.remote.log import CallLog
from grader.remote.read_ahead import ReadAhead
from grader.remote.sending import Sender
from grader.remote.settings import Settings


class UndeclaredCalls:
    def __init__(
        self,
        settings: Settings,
        sender: Sender,
        *,
        log: CallLog,
        console: Console,
        files: SharedFiles,
        problems: CallProblems,
        read_ahead: ReadAhead,
        forecast: Forecast | None,
    ) -> None:
        self._settings = settings
        self._sender = sender
        self._log = log
        self._console = console
        self._files = files
        self._problems = problems
        self._read_ahead = read_ahead
        self._forecast = forecast

    def make(self, connection: Connection, call: Call, is_aside: bool) -> Any:
        """Return a call's answer, or raise its problem. An aside is left out of the example."""
        if self._forecast and self._forecast.has_answer(call, connection, self._send_ahead):
            # It is not logged, since a test that fails is run again without the forecast.
            answer = self._forecast.take_answer()
            self._files.note_answer(answer)
            return answer
        worker, given = connection.worker, as_given(call)
        is_item = call.name == "__next__" and self._settings.declared_origin(call)
        if is_item and not self._console.is_followed:
            exchange = self._read_ahead.next_item(call, connection, partial(self._send, connection))
        else:
            exchange = self._send(connection, [call])
        if self._forecast:
            self._forecast.note(call, exchange)
        problem = self._sender.read(connection, exchange, [call])
        value = None if problem else _answer_of(call, exchange)
        if exchange.has_changes:
            given = with_changes(given, call)
        given = _as_made(given, exchange, value, is_refused=problem is not None)
        if not (_note_path(given) or is_aside):
            self._record(given, value, exchange)
        if problem:
            self._problems.raise_for(worker, [given], 0, problem, exchange)
        return value

    def _send(self, connection: Connection, calls: list[Call]) -> Exchange:
        self._files.hand_over()
        return self._sender.send(connection, calls, "answer", captures=False)

    def _send_ahead(self, connection: Connection, calls: list[Call]) -> list[Any] | None:
        """Return the calls' answers, or None if making them singly might have gone otherwise."""
        exchange = self._send(connection, calls)
        answers = exchange.results.values
        # A long request is allowed more time, all of which may have gone on one call.
        is_quick = connection.worker.seconds_waited < self._settings.times.limits.cpu_seconds
        is_endless = self._sender.may_pass_item_limit(calls, exchange)
        is_sound = exchange.is_plain and len(answers) == len(calls) and is_quick and not is_endless
        return answers if is_sound else None

    def _record(self, call: Call, value: Any, exchange: Exchange) -> None:
        self._settings.note_origin(call)
        self._log.add_undeclared(call)
        self._log.note_answer(value)
        self._files.note_answer(value)
        if self._console.is_followed:
            self._log.note_printing_followed()
        if exchange.sent_changes:
            self._log.note_hidden_step()


def _answer_of(call: Call, exchange: Exchange) -> Any:
    """Return a call's answer. An argument that came back unchanged is the check's own object."""
    value, place = exchange.values[0], exchange.results.returned_argument
    if place is not None and 0 <= place < len(call.arguments):
        return call.arguments[place]
    return value


def _as_made(call: Call, exchange: Exchange, value: Any, is_refused: bool) -> Call:
    """Complete a call with what the worker has said of it, for the example."""
    results, outcome = exchange.results, exchange.exception if is_refused else value
    spelling = results.spelling if results.spelling and results.spelling.isidentifier() else None
    return call.replace(
        name=spelling or call.name,
        method=spelling or call.method,
        shows_result=value is not None or (call.action == "get" and not is_refused),
        result=link_of(outcome) if isinstance(outcome, Handle) else None,
        location=results.location,
        was_refused=is_refused,
        ended_iteration=bool(results.problem and "StopIteration" in results.problem.types),
    )


def _note_path(call: Call) -> bool:
    """Record the path of an object that comes from a module or a class. Return whether it does."""
    holder = call.subject
    is_fetched = call.action == "get" and not call.was_refused and not is_special(call.name)
    if not (is_fetched and holder and holder.path and call.result):
        return False
    is_constant = holder.class_name == "module" or holder.is_class
    if is_constant and call.result.path is None:
        call.result.path = f"{holder.path}.{call.name}"
    return is_constant
