"""The Form class: a run of questions, whose wording and order are the student's own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from grader.checks.dialogue.exploring import explore
from grader.checks.dialogue.programs import Program
from grader.checks.dialogue.questions import Answer, Ask, ranked_answers
from grader.judge.runs import current_run
from grader.remote.failures import CallFailed


class _Dialogue(Protocol):
    """What learning needs of a Dialogue."""

    program: Program

    @property
    def is_at_menu(self) -> bool: ...

    def asides(self) -> list[str]: ...

    def give(self, form: "Form", answer: Answer, values: Mapping[str, Any]) -> bool: ...


SomeDialogue = TypeVar("SomeDialogue", bound=_Dialogue)
# Whether a way of answering had the right effect, seems meant but had a wrong one, or neither.
Rating = Literal["works", "meant", "no"]


class Route(NamedTuple):
    """One way of answering a form: a line for each prompt."""

    form: "Form"
    answers: tuple[Answer, ...]
    rating: Rating = "no"
    # Whether the program had crashed when the route was tried.
    crashed: bool = False

    @property
    def fields(self) -> list[str]:
        """The names of the values, in the order in which they are typed."""
        return [name for answer in self.answers for name in answer.fields]

    @property
    def is_complete(self) -> bool:
        return set(self.fields) == set(self.form.asks)

    @property
    def is_sure(self) -> bool:
        """Whether every answer is what its prompt's own words ask for."""
        return all(answer.is_sure for answer in self.answers)

    @property
    def ends_in_a_guess(self) -> bool:
        return bool(self.answers) and not self.answers[-1].is_sure


class Form:
    def __init__(self, **asks: Ask) -> None:
        self.asks = asks

    def learn(
        self,
        start: Callable[[], SomeDialogue],
        trials: Sequence[Mapping[str, Any]],
        rate: Callable[[SomeDialogue, Route], Rating],
        is_done: Callable[[SomeDialogue, Route], bool] | None = None,
    ) -> Route:
        """Return the first route that works, or else the surest that is meant, or the likeliest.

        Each try is a new run from `start`, with one of the `trials` for its values. What is learnt
        is kept for the submission. Since a broken class can make wrong answers look right, it is
        learnt again under other stand-ins, unless it works and has no guess in it.
        """
        run = current_run()
        learnt: dict[object, Route] = run.submission.learnt.setdefault(self, {})
        for route in learnt.values():
            if route.rating == "works" and route.is_sure:
                return route
        if run.session.stand_ins not in learnt:
            routes: list[Route] = []
            for dialogue, route in self._tries(start, trials, is_done or _is_done, routes):
                crashed = dialogue.program.crash is not None
                routes.append(route._replace(rating=rate(dialogue, route), crashed=crashed))
                if routes[-1].rating == "works":
                    break
            learnt[run.session.stand_ins] = _best(routes)
        return learnt[run.session.stand_ins]

    def _tries(
        self,
        start: Callable[[], SomeDialogue],
        trials: Sequence[Mapping[str, Any]],
        is_done: Callable[[SomeDialogue, Route], bool],
        rated: Sequence[Route],
    ) -> Iterator[tuple[SomeDialogue, Route]]:
        """Yield the runs of each trial in turn, given the routes that have been rated so far.

        Raise if the program allows not even one.
        """
        for values in trials:
            # Once the prompts are understood, other values need no second search for answers.
            most_runs = 1 if rated and _is_understood(rated[0]) else None
            try:
                yield from islice(self._tries_with(start, values, is_done), most_runs)
            except CallFailed:
                if values is trials[-1] and not rated:
                    raise

    def _tries_with(
        self,
        start: Callable[[], SomeDialogue],
        values: Mapping[str, Any],
        is_done: Callable[[SomeDialogue, Route], bool],
    ) -> Iterator[tuple[SomeDialogue, Route]]:
        """Yield each run where it stops, with its answers, of which the last may be refused."""
        runs: list[SomeDialogue] = []
        tried: list[Answer] = []
        accepted: list[bool] = []

        def start_run() -> Program:
            runs[:], tried[:], accepted[:] = [start()], [], []
            return runs[0].program

        def candidates(program: Program, given: tuple[Answer, ...]) -> list[Answer]:
            if not all(accepted) or is_done(runs[0], Route(self, given)):
                return []
            return ranked_answers(self.asks, given, program.screen, runs[0].asides())

        def give(_program: Program, answer: Answer) -> None:
            tried.append(answer)
            accepted.append(runs[0].give(self, answer, values))

        for _ in explore(start_run, candidates, give):
            yield runs[0], Route(self, tuple(tried))


def _is_done(dialogue: _Dialogue, route: Route) -> bool:
    return route.is_complete or dialogue.is_at_menu


def _is_understood(route: Route) -> bool:
    return route.rating == "meant" and route.is_complete and route.is_sure


def _best(routes: list[Route]) -> Route:
    if routes[-1].rating == "works":
        return routes[-1]
    meant = [route for route in routes if route.rating == "meant"]
    return max(
        meant, key=lambda route: sum(answer.is_sure for answer in route.answers), default=routes[0]
    )
