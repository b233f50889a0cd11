"""Answers, from the assignment's plain models, the calls that a worker diverts to stand-ins."""

import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from typing import Any

from grader.contract.copying import TooLarge
from grader.contract.messages import DeferredCall, StandInAnswer, StandInCall
from grader.contract.names import CONSTRUCTOR, TEXT
from grader.contract.types import ANY
from grader.contract.values import Codec, Json
from grader.errors import GraderFault, NotGradable
from grader.remote.failures import Blocked
from grader.remote.handles import Handles
from grader.remote.settings import Models, Settings

# An endless loop of diverted calls is stopped in the worker. This keeps its backlog from
# holding the judge up afterwards.
_MOST_DEFERRED_CALLS = 200_000


class StandIns:
    def __init__(
        self,
        settings: Settings,
        models: Models,
        active: frozenset[str],
        handles: Handles,
        on_use: Callable[[Iterable[str]], None],
    ) -> None:
        self._settings = settings
        self._models = models
        self._active = active
        self._handles = handles
        self._on_use = on_use
        # The model beside each of the student's objects, by the object's number.
        self.instances: dict[int, Any] = {}

    def catch_up(self, calls: list[DeferredCall]) -> None:
        """Make the calls that needed no answer."""
        room = _MOST_DEFERRED_CALLS
        for call in calls:
            times = max(0, min(call.times, room))
            room -= times
            with suppress(LookupError, TypeError, AttributeError):
                method = self._method(call.subject, call.owner, call.method)
                for _ in range(times):
                    method()

    def answer(self, call: StandInCall) -> StandInAnswer:
        codec = self._handles.new_codec(for_declared=True)
        converter = self._settings.converter(codec)
        answer, printed = StandInAnswer(), io.StringIO()
        try:
            arguments = [converter.convert(codec.decode(data), ANY) for data in call.arguments]
            with redirect_stdout(printed):
                if call.method == CONSTRUCTOR:
                    answer.known = self._construct(call.subject, call.owner, arguments, codec)
                else:
                    method = self._method(call.subject, call.owner, call.method)
                    answer.value = codec.encode(method(*arguments))
            answer.changes = codec.changes()
        except (GraderFault, NotGradable, Blocked):
            raise
        except SystemExit as stop:
            answer.exits = stop.code if isinstance(stop.code, int) else int(bool(stop.code))
        except TooLarge:
            answer.raises = "ValueError", "the value is too large for the stand-in"
        except Exception as error:
            # The arguments are the student's, so this is what their call has earned.
            answer.raises = type(error).__name__, str(error)
        answer.printed = printed.getvalue()
        return answer

    def _construct(
        self, number: int, owner: str, arguments: list[Any], codec: Codec | None = None
    ) -> dict[str, Json] | None:
        """Make a model. If it is frozen, return its answers, for the worker to keep."""
        make = self._models[owner]
        takes_arguments = (owner, CONSTRUCTOR) in self._settings.methods
        model = self.instances[number] = make(*arguments) if takes_arguments else make()
        if "subject" in getattr(make, "__annotations__", ()):
            object.__setattr__(model, "subject", self._handles.by_number(number, owner))
        self._on_use(self._active & {owner})
        if codec is None or not _is_frozen(model):
            return None
        questions = [
            name
            for (declared, name), method in self._settings.methods.items()
            if declared == owner and not method.parameters and name != CONSTRUCTOR
        ]
        self._on_use(self._active.intersection(f"{owner}.{name}" for name in questions))
        return {name: codec.encode_copy(getattr(model, name)()) for name in questions}

    def _method(self, number: int, owner: str, method: str) -> Callable[..., Any]:
        if number not in self.instances:
            # A static call comes with no constructor before it.
            self._construct(number, owner, [])
        if method != TEXT and (owner, method) not in self._settings.methods:
            raise AttributeError(method)
        self._on_use([owner if owner in self._active else f"{owner}.{method}"])
        found: Callable[..., Any] = getattr(self.instances[number], method)
        return found


def _is_frozen(model: object) -> bool:
    parameters = getattr(model, "__dataclass_params__", None)
    return isinstance(model, tuple) or getattr(parameters, "frozen", False)
