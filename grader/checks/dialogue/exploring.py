"""A search for the answers that a program accepts. It tries the likeliest first, in new runs."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from grader.checks.dialogue.programs import Program

Answer = TypeVar("Answer")

_MOST_RUNS = 60
_MOST_QUESTIONS = 10


def explore(
    start: Callable[[], Program],
    candidates: Callable[[Program, tuple[Answer, ...]], Sequence[Answer]],
    give: Callable[[Program, Answer], object],
) -> Iterator[tuple[Program, tuple[Answer, ...]]]:
    """Yield each run where it stops, with the answers given on the way.

    `candidates` ranks the answers to the question on the screen, and returns none once the program
    is where it should be. A run also stops when the program ends or refuses an answer.
    """
    # A heap of (the sum of the answers' ranks, the order of discovery, the answers).
    untried: list[tuple[int, int, tuple[Answer, ...]]] = [(0, 0, ())]
    order = 0
    for _ in range(_MOST_RUNS):
        if not untried:
            return
        total_rank, _, planned = heapq.heappop(untried)
        program = start()
        given: tuple[Answer, ...] = ()
        while not program.ended and len(given) < _MOST_QUESTIONS:
            ranked: Sequence[Answer]
            if len(given) < len(planned):
                ranked = [planned[len(given)]]
            else:
                ranked = candidates(program, given)
            if not ranked:
                break
            for rank, other in enumerate(ranked[1:], start=1):
                order += 1
                heapq.heappush(untried, (total_rank + rank, order, (*given, other)))
            before = program.screen
            give(program, ranked[0])
            if not program.ended and program.screen.asks_again(before):
                break
            given += (ranked[0],)
        yield program, given
