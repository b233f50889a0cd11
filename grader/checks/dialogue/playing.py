"""The Dialogue class, which fills in a running program's forms and chooses from its menu."""

from collections.abc import Mapping
from typing import Any

from grader.checks.dialogue.forms import Form, Route
from grader.checks.dialogue.menus import Menu
from grader.checks.dialogue.programs import Program
from grader.checks.dialogue.questions import Answer, ranked_answers
from grader.checks.dialogue.screen import Screen
from grader.errors import CheckError, suggest
from grader.remote.failures import Failure, NeedsReview

_MOST_ASIDES = 4
_MOST_PROMPTS = 10


class Refused(Failure):
    """The program asked again, instead of accepting an answer."""


class Dialogue:
    """One run of a program. It answers any question beside the point, such as "press Enter"."""

    def __init__(self, program: Program, menu: Menu | None = None) -> None:
        self.program = program
        # Where in the output the last answer that the handout calls for was typed.
        self.turn_start = 0
        self._menu = menu
        self._keys: dict[str, str] = {}
        self._menu_question: str | None = None
        # The screens of the current form that have had a value.
        self._answered: list[Screen] = []

    @property
    def screen(self) -> Screen:
        """All that was printed since the last answer that the handout calls for."""
        return self.program.output(self.turn_start)

    @property
    def is_at_menu(self) -> bool:
        """Whether the latest screen mentions all of the menu's choices."""
        return bool(self._menu and self._menu.is_on(self.program.screen))

    def asides(self) -> list[str]:
        """Return answers to the latest question if it is beside the point, or else none."""
        return self.program.screen.answers_to_aside()

    def fill(self, form: Form | Route, **values: Any) -> None:
        """Answer a form's questions: as their words suggest, or by a route that was learnt."""
        asks = (form.form if isinstance(form, Route) else form).asks
        if values.keys() != asks.keys():
            raise CheckError(f"the form needs one value for each of {', '.join(asks)}")
        self._answered = []
        if isinstance(form, Form):
            self._fill_as_asked(form, values)
        else:
            for answer in form.answers:
                if not (self.program.ended or self.give(form.form, answer, values)):
                    line = answer.filled_in(asks, values)
                    raise Refused(f"The program did not accept the answer {line}.")
        self.skip_asides()

    def choose(self, choice: str) -> None:
        """Choose from the menu, by the key that the program first showed for that choice."""
        if self._menu is None:
            raise CheckError("to choose, a Dialogue needs a Menu")
        if self.program.ended:
            raise self.program.crash or Failure("The program ended before this choice was made.")
        if not self._keys:
            self.skip_asides()
            self._keys = self._menu.keys_on(self.screen)
            self._menu_question = self.screen.question()
        if choice not in self._keys:
            raise CheckError(f"the menu has no choice {choice!r}. {suggest(choice, self._keys)}")
        self.turn_start, self._answered = self.program.position, []
        self.program.type(self._keys[choice])

    def confirm(self, attempt: int = 0) -> None:
        """Say yes if the program wants to be sure. Each `attempt`, up to 3, is another guess."""
        self.skip_asides()
        screen = self.program.screen
        if not (self.program.ended or self.is_at_menu or screen.question() == self._menu_question):
            self.program.type([*screen.offered()[:2], "", "y", "yes", "1"][attempt])
            self.skip_asides()

    def skip_asides(self) -> None:
        for _ in range(_MOST_ASIDES):
            if self.program.ended or not (lines := self.asides()):
                return
            self.program.type(lines[0])

    def give(self, form: Form, answer: Answer, values: Mapping[str, Any]) -> bool:
        """Type one answer. Return False if it has a value that the program refuses."""
        before = self.program.screen
        if answer.fields:
            self.turn_start = self.program.position
        work = sum(values[name] for name, ask in form.asks.items() if ask.is_work)
        self.program.type(answer.filled_in(form.asks, values), work)
        if self.program.ended or not answer.fields:
            return True
        # A program that checks two answers together goes back to the first question.
        earlier = [] if self.is_at_menu else self._answered
        is_refused = any(map(self.program.screen.asks_again, [*earlier, before]))
        self._answered.append(before)
        return not is_refused

    def _fill_as_asked(self, form: Form, values: Mapping[str, Any]) -> None:
        given: list[Answer] = []
        while not (self.program.ended or Route(form, tuple(given)).is_complete):
            ranked = ranked_answers(form.asks, given, self.program.screen, self.asides())
            accepted = next((found for found in ranked if self.give(form, found, values)), None)
            if accepted is None or len(given) == _MOST_PROMPTS:
                raise NeedsReview("The grader could not work out what the program is asking for.")
            given.append(accepted)
