"""Answers, from the assignment's plain models, the calls that a worker diverts."""

import io
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout, suppress
from copy import copy
from typing import Any

from grader.contract.names import CONSTRUCTOR, TEXT
from grader.errors import CheckError, GraderFault
from grader.judge.declarations import Required, declaration_of
from grader.judge.failures import Blocked
from grader.judge.objects import Objects
from grader.sandbox.messages import Deferred, Message

Models = Mapping[type[Required], Callable[..., object]]

# An endless loop of diverted calls is stopped in the worker. This keeps its backlog from
# holding the judge up afterwards.
_MOST_DEFERRED_CALLS = 200_000


class StandIns:
    def __init__(self, models: Models, objects: Objects, used: set[str], active: frozenset[str]):
        self._models = {declared.__name__: (declared, make) for declared, make in models.items()}
        self._objects = objects
        self._used = used
        self._active = active
        self.instances: dict[int, Any] = {}

    def catch_up(self, calls: tuple[Deferred, ...]) -> None:
        room = _MOST_DEFERRED_CALLS
        for call in calls:
            times, room = min(call.times, room), max(room - call.times, 0)
            with suppress(LookupError, TypeError, AttributeError):
                method = self._method(call.subject, call.owner, call.method)
                for _ in range(times):
                    method()

    def answer(self, call: Message) -> dict[str, Any]:
        arguments = self._objects.decode(list(call.arguments))
        given = [copy(each) if isinstance(each, list) else each for each in arguments]
        printed = io.StringIO()
        answer: dict[str, Any] = {}
        try:
            with redirect_stdout(printed):
                if call.method == CONSTRUCTOR:
                    answer = self._construct(call.subject, call.owner, arguments)
                else:
                    value = self._method(call.subject, call.owner, call.method)(*arguments)
                    answer["value"] = self._objects.encode(value)
        except (GraderFault, CheckError, Blocked):
            raise
        except SystemExit as stop:
            answer["exits"] = stop.code
        except Exception as error:
            if "must derive from BaseException" in str(error):
                mistake = CheckError('raise a declared exception with a call: Name("why")')
                raise mistake.with_traceback(error.__traceback__) from None
            # The arguments are the student's, so this is what their call has earned.
            answer["raises"] = type(error).__name__, str(error)
        answer["changed"] = [
            (index, self._objects.encode(now))
            for index, (now, before) in enumerate(zip(arguments, given, strict=True))
            if isinstance(now, list) and now != before
        ]
        return {**answer, "printed": printed.getvalue()}

    def _construct(self, number: int, owner: str, arguments: list[Any]) -> dict[str, Any]:
        declared, make = self._models[owner]
        methods = declaration_of(declared)["methods"]
        takes_arguments = any(method["name"] == CONSTRUCTOR for method in methods)
        model = self.instances[number] = make(*arguments) if takes_arguments else make()
        if "subject" in getattr(make, "__annotations__", ()):
            object.__setattr__(model, "subject", self._objects.handle(number, owner))
        if owner in self._active:
            self._used.add(owner)
        if not getattr(getattr(model, "__dataclass_params__", None), "frozen", False):
            return {}
        # A frozen model's answers never change, so the worker need not come back for them.
        questions = [each["name"] for each in methods if not each["parameters"]]
        self._used.update(self._active.intersection(f"{owner}.{name}" for name in questions))
        return {"known": {name: self._objects.encode(getattr(model, name)()) for name in questions}}

    def _method(self, number: int, owner: str, method: str) -> Callable[..., Any]:
        if number not in self.instances:
            # A static call comes with no constructor before it.
            self._construct(number, owner, [])
        declared = [each["name"] for each in declaration_of(self._models[owner][0])["methods"]]
        if method not in (*declared, TEXT):
            raise AttributeError(method)
        self._used.add(owner if owner in self._active else f"{owner}.{method}")
        found: Callable[..., Any] = getattr(self.instances[number], method)
        return found
