"""Completes the record of an undeclared call, which is known in full only once it is made."""

from typing import Any

from grader.contract.names import is_special
from grader.languages.calls import Call, Handle, link_of
from grader.remote.connection import Exchange


def answer_of(call: Call, exchange: Exchange) -> Any:
    """Return a call's answer. An argument that came back unchanged is the check's own object."""
    value, place = exchange.values[0], exchange.results.returned_argument
    if place is not None and 0 <= place < len(call.arguments):
        return call.arguments[place]
    return value


def as_made(call: Call, exchange: Exchange, value: Any, is_refused: bool) -> Call:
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


def note_path(call: Call) -> bool:
    """Record the path of an object that comes from a module or a class. Return whether it does."""
    holder = call.subject
    is_fetched = (
        call.action == "get"
        and not call.was_refused
        and holder
        and holder.path
        and not is_special(call.name)
    )
    if not (is_fetched and holder and call.result):
        return False
    is_constant = holder.class_name == "module" or holder.is_class
    if is_constant and call.result.path is None:
        call.result.path = f"{holder.path}.{call.name}"
    return is_constant
