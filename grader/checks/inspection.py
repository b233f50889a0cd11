"""Looking at a submission: its classes as written, and the objects behind a handle."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec import json

from grader.contract.descriptions import GraphEntry
from grader.contract.messages import AssignField, ReadGraph
from grader.contract.names import GRAPH, normalize_name
from grader.contract.problems import Problem
from grader.languages.calls import Call, Handle, link_of
from grader.languages.facts import ClassInfo, Unavailable
from grader.remote.current import current_session
from grader.remote.failures import Blocked, Inconclusive
from grader.remote.required import Required

_GRAPH_SECONDS = 5
# How many objects, fields and items a graph may have in a batch, whose one reply holds many graphs.
_ROOM_IN_A_BATCH = 5000


@dataclass(eq=False, repr=False)
class Stored:
    """An object as it lies in memory. Its fields and items are plain values, or more of these."""

    # object, array, deque, map, set or tuple. A map's items are its values.
    kind: str
    types: list[str]
    public_fields: list[str]
    handle: Any
    fields: dict[str, Any] = field(default_factory=dict)
    items: list[Any] = field(default_factory=list)
    # Those of the public fields that are final, or in Python have their names in capitals.
    final_fields: list[str] = field(default_factory=list)

    def is_a(self, declared: type[Required]) -> bool:
        return normalize_name(declared.__name__) in map(normalize_name, self.types)

    def assign(self, name: str, value: object) -> None:
        """Set one of the fields in the student's own object, to put it into a state."""
        session = current_session()
        session.settle()
        session.log.note_hidden_step()
        encoded = session.connection.handles.new_codec(for_declared=True).encode(value)
        request = AssignField(link_of(self.handle).number, name, encoded)
        session.connection.worker.request(request, _GRAPH_SECONDS)

    def reachable(self) -> Iterator["Stored"]:
        """Visit this object and all that it leads to, nearest first."""
        queue, seen = [self], {self}
        for found in queue:
            yield found
            for value in (*found.fields.values(), *found.items):
                if isinstance(value, Stored) and value not in seen:
                    seen.add(value)
                    queue.append(value)


def stored(handle: Handle) -> Stored:
    """Read the objects behind a handle, without running any of the student's code."""
    session = current_session()
    session.settle()
    reply = session.connection.worker.request(ReadGraph(link_of(handle).number), _GRAPH_SECONDS)
    if not reply.objects:
        problem = reply.problem or Problem("garbled")
        raise Blocked(f"Its objects could not be read, because the submission {problem.in_words()}")
    return _linked(reply.objects)


def check_stored(handle: Handle, verify: Callable[[Stored], object]) -> None:
    """Give what `stored` would return now to a function that fails if it is wrong.

    In a batched check, that may wait until the check has returned.
    """

    def verify_text(text: str) -> None:
        entries = json.decode(text, type=list[GraphEntry])
        if sum(1 + len(entry.fields) + len(entry.items) for entry in entries) >= _ROOM_IN_A_BATCH:
            raise Inconclusive("the objects are too many to read in a batch.")
        verify(_linked(entries))

    session = current_session()
    if session.batch and isinstance(handle, Required):
        reading = Call(type(handle).__name__, GRAPH, link_of(handle), [_ROOM_IN_A_BATCH])
        session.call_later(reading, verify_text)
    else:
        verify(stored(handle))


def _linked(entries: list[GraphEntry]) -> Stored:
    """Return the first of the objects, with each link replaced by the object that it leads to."""
    handles, graph = current_session().connection.handles, {}
    for entry in entries:
        own = handles.by_number(entry.number, entry.types[0] if entry.types else "")
        graph[entry.number] = Stored(
            entry.kind, entry.types, entry.public, own, final_fields=entry.final
        )

    def link(value: Any) -> Any:
        if type(value) is list:
            return graph.get(value[0]) if value and type(value[0]) is int else None
        return None if type(value) is dict else value

    for entry in entries:
        graph[entry.number].fields = {name: link(value) for name, value in entry.fields.items()}
        graph[entry.number].items = [link(value) for value in entry.items]
    return graph[entries[0].number]


def is_written(declared: type[Required]) -> bool:
    """Return whether the submission has this class, loadable and more than stubs."""
    return isinstance(current_session().project.class_named(declared.__name__), ClassInfo)


def describe(declared: type[Required]) -> ClassInfo:
    """Return the class as the student wrote it. If there is none, the check is blocked."""
    info = current_session().project.class_named(declared.__name__)
    if isinstance(info, Unavailable):
        raise Blocked.by(info)
    return info
