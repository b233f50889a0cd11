"""The pieces of a submission, and the ways that lead from one to another."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from grader.contract.problems import Location
from grader.contract.usage import Piece
from grader.languages.facts import Unavailable


class UsageMap(NamedTuple):
    # The student's own pieces, by number. A link to any other number leads nowhere.
    pieces: Mapping[int, Piece]
    # Why a piece cannot be judged, by its number.
    faults: Mapping[int, Unavailable]

    def numbered(self, numbers: Iterable[int]) -> list[Piece]:
        return [self.pieces[number] for number in numbers if number in self.pieces]

    def in_file(self, path: str, kind: str) -> list[Piece]:
        return [piece for piece in self.pieces.values() if (piece.file, piece.kind) == (path, kind)]

    def contents(self, piece: Piece) -> Iterator[Piece]:
        """List a piece and, of a file or a class, all in it. A driver is not opened."""
        yield piece
        if piece.kind in ("file", "class") and not piece.driver:
            for part in self.numbered(piece.parts):
                yield from self.contents(part)

    def reached_from(self, starts: Iterable[Piece], but: Collection[Piece] = ()) -> list[Piece]:
        """List some pieces and all that they depend on, without passing through those in `but`."""
        reached = [piece for piece in dict.fromkeys(starts) if piece not in but]
        seen = {*reached, *but}
        for piece in reached:
            parts = self.numbered(piece.parts if piece.kind == "function" or piece.driver else ())
            inner = [found for part in parts for found in self.contents(part)]
            for other in [*self.called_by(piece), *self.numbered(piece.needs), *inner]:
                if other not in seen:
                    seen.add(other)
                    reached.append(other)
        return reached

    def called_by(self, piece: Piece) -> list[Piece]:
        return self.numbered(number for number, _ in piece.calls)

    def run_by(self, starts: Iterable[Piece]) -> list[Piece]:
        """List some pieces and all that running them may run."""
        reached = list(dict.fromkeys(starts))
        seen = set(reached)
        for piece in reached:
            fresh = [other for other in dict.fromkeys(self.called_by(piece)) if other not in seen]
            seen.update(fresh)
            reached += fresh
        return reached

    def recursive_calls(self, piece: Piece) -> Iterator[Location]:
        """List the calls in a function, or in a field's lambda, that may lead back to it."""
        can_run = piece.kind == "function" or any(use.name == "lambda" for use in piece.uses)
        if not can_run:
            return
        for number, line in piece.calls:
            if piece in self.run_by(self.numbered([number])):
                yield Location(piece.file, line)
