# Mutants of this solution that change nothing graded. `grader audit` accepts these.
- reason: The handout asks for nothing to be private.
  mutants:
    - "array_top_spin.py ArrayTopSpin: private _pieces -> public"
    - "array_top_spin.py ArrayTopSpin: private _spin_size -> public"
    - "array_top_spin.py ArrayTopSpin: private _front -> public"
    - "array_top_spin.py ArrayTopSpin: private _slot -> public"
    - "array_top_spin.py ArrayTopSpin: private _from_front -> public"
    - "ll_top_spin.py LLTopSpin: private _spin_size -> public"
    - "ll_top_spin.py LLTopSpin: private _front -> public"
    - "ll_top_spin.py LLTopSpin: private _from_front -> public"
- reason: A size below 1 is still refused, by the test of the spin size that follows.
  mutants:
    - "board.py check_sizes: 1 -> 0"
    - "board.py check_sizes: raise InvalidTopSpinException( ... le needs at least one piece.\") -> pass"
- reason: A spin size below 1 is not graded.
  mutants:
    - "board.py check_sizes: 1 -> 0 (2)"
- reason: No two pieces are equal.
  mutants:
    - "board.py in_order: piece < following -> piece <= following"
- reason: What the game says to bad input, or at the end of input, is not graded.
  mutants:
    - "top_spin_tester.py ask_count: print(\"Please type a whole number, such as 4.\") -> pass"
    - "top_spin_tester.py ask_choice: print(f\"Please type one of {', '.join(choices)}.\") -> pass"
    - "top_spin_tester.py ask_for_puzzle: print(error) -> pass"
    - "top_spin_tester.py main: print() -> pass"
- reason: The prompt becomes ['L', 'R'], which still says what to type, and both keys still work.
  mutants:
    - "top_spin_tester.py shift: ask_choice(\"Left or right (L/R)? \", [\"L\", \"R\"]) -> ask_choice(['L', 'R'], 'Left or right (L/R)? ')"
- reason: >-
    The spin uses the helper that does not wrap, and truly crashes. Alone, that fault shows first in
    the text after a shift. With no text, it shows only in the spin.
  mutants:
    - "array_top_spin.py ArrayTopSpin._slot: (self._front + position) % len(self._pieces) -> self._front + position + array_top_spin.py ArrayTopSpin._from_front: yield self._pieces[self._slot(position)] -> pass"
- reason: The shift asks for the text, which crashes. So the shift truly crashes, before its work can be counted.
  mutants:
    - "array_top_spin.py ArrayTopSpin: no needless work -> str(self) + board.py draw: cells = [f\"{piece:2}\" for piece in pieces] -> pass"
- reason: The constructor makes a ring of one piece, on which the wrong spin does what the right one does.
  mutants:
    - "ll_top_spin.py LLTopSpin.__init__: range(2, size + 1) -> range(size + 1, 2) + ll_top_spin.py LLTopSpin.spin: near.next -> near.previous"
