"""The Observer class, which sees the state of a student's object and blames the right method."""

from collections.abc import Callable, Sized
from functools import partial
from typing import Any

from grader.checks.calling import as_call
from grader.checks.criteria import charge, is_blamed
from grader.checks.sequences import Step
from grader.contract.names import CONSTRUCTOR
from grader.judge.runs import current_run
from grader.remote.current import current_session
from grader.remote.display import show_value
from grader.remote.failures import Blocked, CallFailed, Failure, Inconclusive


def parts_of(step: Step) -> tuple[int, str, tuple[Any, ...]]:
    """Return how often a step's call is made, the method's name, and the arguments."""
    if isinstance(step[0], str):
        return 1, step[0], tuple(step[1:])
    return step[0], step[1], tuple(step[2:])


class Observer:
    """Sees one object's state through a method that shows it, such as `to_list` or `__str__`.

    `field` is the attribute in which a model keeps that state. If the method goes wrong and the
    object is right, the fault is charged to `criterion`. Only `stored` can tell the two apart.
    """

    def __init__(self, method: Callable[[], Any], field: str, criterion: str | None = None) -> None:
        self.field = field
        # The steps that have been compared with a model so far.
        self.history: list[Step] = []
        # False if the method is known to mislead, so that only `stored` is used.
        self.trusts_method = True
        self._method = method
        self._session, self._call = current_session(), as_call(method)
        self._member = self._call.member
        self._session.log.observing_methods.add(self._member)
        self._criterion = criterion
        self._has_started = False
        self._began_incomplete = False

    def __call__(self) -> Any:
        """Return the state, without judging it."""
        if not self.trusts_method:
            return self._stored_or_inconclusive()
        is_suspect = not self._session.batch and is_blamed(self._member)
        if is_suspect and (held := self.stored()) is not None:
            return held
        return self.read(self._method())

    def expect(self, state: Any, summary: str) -> None:
        """Expect the object to be in this state."""
        if self._session.batch:
            self.report(partial(self._compare, state, summary))
        else:
            self._compare(state, summary, self._look_for(state))

    # For a subclass to override

    def read(self, answer: Any) -> Any:
        """Return the state that the method's answer shows, or None if it shows none."""
        return answer

    def stored(self) -> Any:
        """Return the state as it lies in the object's fields, or None if that is not known."""
        return None

    def show(self, state: Any) -> str:
        return show_value(state)

    def hint(self, before: Any, seen: Any) -> str | None:
        """Return advice on the last step, which has led to a wrong state."""
        return None

    def blames_last_step(self, expected: Any, held: Any) -> bool:
        """Return whether it is the last step's fault that the method cannot show the state."""
        return held is not None and bool(held != expected)

    # For the engine's own expectations

    def report(self, see: Callable[[Any], object]) -> None:
        """Give the state to a function. In a batch, that may wait."""
        if self._session.batch and self.trusts_method:
            self._session.call_later(self._call, lambda answer: see(self.read(answer)))
        else:
            see(self())

    def start(self, model: object) -> None:
        """Put the model into the object's state, so that no step pays for a wrong start."""
        if self._has_started or not self._may_start_wrong():
            return
        self._has_started = True
        expected = getattr(model, self.field)
        seen = self._look_for(expected)
        if seen != expected:
            setattr(model, self.field, seen)
            is_sized = isinstance(seen, Sized) and isinstance(expected, Sized)
            self._began_incomplete = is_sized and len(seen) != len(expected)

    def is_needed_after(self, name: str) -> bool:
        """Return whether to read the state after a method. A batch reads it only for `about`."""
        about = current_run().about
        return not (about and self._session.batch) or name in about

    def expect_step(self, before: Any, expected: Any, is_query: bool) -> None:
        """Expect the step that has just been made to have led to a state."""
        if self._session.batch:
            self.report(partial(self._compare, expected, ""))
            return
        try:
            seen = self._look_for(expected)
        except Blocked:
            raise
        except Failure:
            self.pass_over_if_spoilt()
            raise
        if seen == expected:
            return
        self.pass_over_if_spoilt()
        member = self._member_of(self._last_name)
        name = self._session.student_name(member)
        summary = f"{name} gave the wrong {self.field}, starting from {self.show(before)}."
        if is_query and expected == before:
            summary = f"{name} should not change the {self.field}, but it did."
        hint = self.hint(before, seen)
        raise Failure(
            summary, expected=self.show(expected), seen=self.show(seen), hint=hint, at=member
        )

    def pass_over_if_spoilt(self) -> None:
        """Pass over a failure of the last step if one before it may have spoilt the object."""
        if self._may_be_spoilt(besides=self._last_name):
            raise Inconclusive("the constructor or another method is wrong.") from None

    def _may_start_wrong(self) -> bool:
        """Return whether to read the first state. A batch otherwise takes it to be the model's."""
        batch = self._session.batch
        # Only a batch's first example has freshly loaded code.
        return not batch or (batch.example == 0 and is_blamed(self._member_of(CONSTRUCTOR)))

    def _compare(self, expected: Any, summary: str, seen: Any) -> None:
        if seen != expected:
            raise Failure(summary, expected=self.show(expected), seen=self.show(seen))

    def _look_for(self, expected: Any) -> Any:
        """Return the state. If the method does not show what is expected, find out why."""
        if not self.trusts_method:
            return self._stored_or_inconclusive()
        try:
            answer = self._method()
        except Blocked:
            raise
        except Failure as failure:
            is_alive = not (isinstance(failure, CallFailed) and failure.problem.needs_new_worker)
            return self._blame(failure, expected, self.stored() if is_alive else None)
        seen = self.read(answer)
        if seen == expected:
            return seen
        held = self.stored()
        if seen is not None and held != expected:
            return seen
        if seen is None and held is not None and not held:
            # There is nothing to show.
            return held
        name = self._session.student_name(self._member)
        summary = f"{name} does not show the {self.field} that the object holds."
        wrong = Failure(summary, expected=self.show(expected), seen=answer, at=self._member)
        return self._blame(wrong, expected, held)

    def _blame(self, failure: Failure, expected: Any, held: Any) -> Any:
        """Lay the method's failure at the last step, or at the method. Return the stored state."""
        if self._session.batch:
            raise failure
        if self.history and not is_blamed(self._member) and self.blames_last_step(expected, held):
            failure.at = self._member_of(self._last_name)
            name = self._session.student_name(failure.at)
            failure.summary = f"After {name}, the {self.field} cannot be shown. {failure.summary}"
            raise failure
        if self._criterion is None:
            raise failure
        if not self._may_be_spoilt():
            charge(self._criterion, failure)
        if held is None:
            raise Inconclusive(f"the {self.field} cannot be shown.")
        return held

    def _may_be_spoilt(self, besides: str = "") -> bool:
        earlier = {parts_of(step)[1] for step in self.history} - {besides}
        return self._began_incomplete or any(is_blamed(self._member_of(name)) for name in earlier)

    def _stored_or_inconclusive(self) -> Any:
        held = self.stored()
        if held is None:
            raise Inconclusive(f"the {self.field} cannot be read.")
        return held

    @property
    def _last_name(self) -> str:
        return parts_of(self.history[-1])[1]

    def _member_of(self, name: str) -> str:
        return f"{self._member.rpartition('.')[0]}.{name}"
