"""The reusable remarks, as all markers' files together have them."""

from decimal import Decimal
from string import ascii_uppercase

from grader.course.facts import Terms
from grader.course.marks.entries import Remark
from grader.course.marks.journal import Journal, Saved


class Remarks:
    def __init__(self, journal: Journal, terms: Terms) -> None:
        self._terms = terms
        history = journal.ever(Remark)
        # A remark that one marker deletes keeps its last text where another has applied it.
        self._latest = {saved.entry.key: saved.entry for saved in history}
        versions: dict[str, list[Saved[Remark]]] = {key: [] for key in self._latest}
        for saved in journal.in_force(Remark):
            versions[saved.entry.key].append(saved)
            self._latest[saved.entry.key] = saved.entry
        # The remarks that can be applied. Two markers' edits of one give it two versions.
        self.versions = {key: found for key, found in versions.items() if found}
        self.letters: dict[str, str] = {}
        for key in self.versions:
            if self._latest[key].letter not in self.letters.values():
                self.letters[key] = self._latest[key].letter
        for key in self.versions:
            self.letters[key] = self.letters.get(key) or self.free_letter()

    def get(self, key: str) -> Remark | None:
        """Return a remark, or None if it was made in a file that is not here."""
        return self._latest.get(key)

    def points(self, remark: Remark) -> Decimal:
        points = remark.points or Decimal(0)
        return self._terms.reweighted(remark.criterion, points, remark.out_of)

    def is_disputed(self, key: str) -> bool:
        entries = [saved.entry for saved in self.versions.get(key, ())]
        return len({(entry.text, self.points(entry)) for entry in entries}) > 1

    def free_letter(self) -> str:
        taken = self.letters.values()
        return next((letter for letter in ascii_uppercase if letter not in taken), "")
