"""Looking at a submission: its classes as written, and the objects behind a handle."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from grader.contract.names import plain
from grader.judge.current import current_trial
from grader.judge.declarations import Required
from grader.judge.failures import Blocked
from grader.languages.facts import ClassInfo, Reference, Unavailable
from grader.sandbox.messages import Problem
from grader.sandbox.problems import what_it_did

_GRAPH_SECONDS = 5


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

    def is_a(self, declared: type[Required]) -> bool:
        return plain(declared.__name__) in map(plain, self.types)

    def assign(self, name: str, value: object) -> None:
        """Set one of the fields in the student's own object, to put it into a state."""
        trial = current_trial()
        trial.settle()
        trial.is_replayable = False
        content = {
            "handle": self.handle.number,
            "field": name,
            "value": trial.objects.encode(value),
        }
        trial.worker.request("assign", content, _GRAPH_SECONDS)

    def reachable(self) -> Iterator["Stored"]:
        """Visit this object and all that it leads to, nearest first."""
        queue, seen = [self], {self}
        for each in queue:
            yield each
            for value in (*each.fields.values(), *each.items):
                if isinstance(value, Stored) and value not in seen:
                    seen.add(value)
                    queue.append(value)


def stored(handle: Reference) -> Stored:
    """Read the objects behind a handle, without running any of the student's code."""
    trial = current_trial()
    trial.settle()
    reply = trial.worker.request("graph", {"handle": handle.number}, _GRAPH_SECONDS)
    if not reply.objects:
        problem = reply.problem or Problem("garbled")
        raise Blocked(
            f"Its objects could not be read, because the submission {what_it_did(problem)}"
        )
    graph = {}
    for entry in reply.objects:
        own = trial.objects.handle(entry.handle, entry.types[0] if entry.types else "")
        graph[entry.handle] = Stored(entry.kind, entry.types, entry.public, own)

    def link(value: Any) -> Any:
        if type(value) is list:
            return graph.get(value[0]) if value and type(value[0]) is int else None
        return None if type(value) is dict else value

    for entry in reply.objects:
        graph[entry.handle].fields = {name: link(value) for name, value in entry.fields.items()}
        graph[entry.handle].items = [link(value) for value in entry.items]
    return graph[reply.objects[0].handle]


def is_written(declared: type[Required]) -> bool:
    """Tell whether the submission has this class, loadable and more than stubs."""
    return isinstance(current_trial().exam.class_named(declared.__name__), ClassInfo)


def describe(declared: type[Required]) -> ClassInfo:
    """Give the class as the student wrote it. If there is none, the check is blocked."""
    info = current_trial().exam.class_named(declared.__name__)
    if isinstance(info, Unavailable):
        raise Blocked.by(info)
    return info
