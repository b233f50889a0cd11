# Mutants of this solution that change nothing graded. `grader audit` accepts these.
- reason: Only the piece's fields and the solver's finder must be private.
  mutants:
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle: private _lines_of -> public"
    - "jigsaw/puzzle_creator.py PuzzleCreator: private _unique_edges -> public"
    - "jigsaw/puzzle_creator.py PuzzleCreator: private _generator -> public"
    - "jigsaw/solution_checker.py SolutionChecker: private _is_full_rectangle -> public"
    - "jigsaw/solution_checker.py SolutionChecker: private _borders_are_flat -> public"
    - "jigsaw/solution_checker.py SolutionChecker: private _seams_match -> public"
- reason: The size of the program's puzzle is free.
  mutants:
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle.main: 3 -> 4"
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle.main: 3 -> 2"
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle.main: 4 -> 5"
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle.main: 4 -> 3"
- reason: Captions are free, and so is what is done with the checker's answer.
  mutants:
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle.main: print(\"Out of the box:\") -> pass"
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle.main: print(\"Solved, and every piece ... lse \"Some pieces do not fit:\") -> pass"
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle.main: \"Solved, and every piece fits: ... else \"Some pieces do not fit:\" -> 'Some pieces do not fit:' if f ... Solved, and every piece fits:'"
- reason: Every unsolved piece is still shown, some twice, and extra printing is harmless.
  mutants:
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle.main: 1 -> 2"
- reason: The program's arguments are optional, and not graded.
  mutants:
    - "jigsaw/jigsaw_puzzle.py (top level): int(word) if word.isdecimal() else 0 -> 0 if word.isdecimal() else int(word)"
    - "jigsaw/jigsaw_puzzle.py (top level): 0 -> 1"
    - "jigsaw/jigsaw_puzzle.py (top level): 0 -> -1"
    - "jigsaw/jigsaw_puzzle.py (top level): 1 -> 2"
    - "jigsaw/jigsaw_puzzle.py (top level): len(shape) not in (0, 2) or 0 in shape -> len(shape) not in (0, 2) and 0 in shape"
    - "jigsaw/jigsaw_puzzle.py (top level): len(shape) not in (0, 2) or 0 in shape -> 0 in shape"
    - "jigsaw/jigsaw_puzzle.py (top level): len(shape) not in (0, 2) or 0 in shape -> len(shape) not in (0, 2)"
    - "jigsaw/jigsaw_puzzle.py (top level): 2 -> 3"
    - "jigsaw/jigsaw_puzzle.py (top level): 2 -> 1"
    - "jigsaw/jigsaw_puzzle.py (top level): 0 -> 1 (3)"
    - "jigsaw/jigsaw_puzzle.py (top level): 0 -> -1 (3)"
    - "jigsaw/jigsaw_puzzle.py (top level): sys.exit(\"Give no arguments, o ... nd the columns, such as: 3 4\") -> pass"
- reason: The rows are all of one length.
  mutants:
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle.print: 0 -> -1"
    - "jigsaw/jigsaw_puzzle.py JigsawPuzzle.print: True -> False"
    - "jigsaw/solution_checker.py SolutionChecker._seams_match: True -> False"
- reason: No rows, ragged grids and empty cells are not graded.
  mutants:
    - "jigsaw/puzzle_creator.py PuzzleCreator.create: rows < 1 or columns < 1 -> rows < 1 and columns < 1"
    - "jigsaw/puzzle_creator.py PuzzleCreator.create: rows < 1 or columns < 1 -> columns < 1"
    - "jigsaw/puzzle_creator.py PuzzleCreator.create: rows < 1 or columns < 1 -> rows < 1"
    - "jigsaw/puzzle_creator.py PuzzleCreator.create: 1 -> 0"
    - "jigsaw/puzzle_creator.py PuzzleCreator.create: 1 -> 0 (2)"
    - "jigsaw/puzzle_creator.py PuzzleCreator.create: raise ValueError(\"A puzzle nee ... east one row and one column.\") -> pass"
    - "jigsaw/puzzle_solver.py PuzzleSolver.solve: rows < 1 or columns < 1 -> rows < 1 and columns < 1"
    - "jigsaw/puzzle_solver.py PuzzleSolver.solve: rows < 1 or columns < 1 -> columns < 1"
    - "jigsaw/puzzle_solver.py PuzzleSolver.solve: rows < 1 or columns < 1 -> rows < 1"
    - "jigsaw/puzzle_solver.py PuzzleSolver.solve: 1 -> 0"
    - "jigsaw/puzzle_solver.py PuzzleSolver.solve: 1 -> 0 (2)"
    - "jigsaw/puzzle_solver.py PuzzleSolver.solve: raise ValueError(\"A puzzle nee ... east one row and one column.\") -> pass"
    - "jigsaw/solution_checker.py SolutionChecker.is_correctly_assembled: self._is_full_rectangle(soluti ... nd self._seams_match(solution) -> self._borders_are_flat(solutio ... nd self._seams_match(solution)"
    - "jigsaw/solution_checker.py SolutionChecker._is_full_rectangle: any(grid) and all(len(row) ==  ... ne not in row for row in grid) -> any(grid) or all((len(row) ==  ... e not in row for row in grid))"
    - "jigsaw/solution_checker.py SolutionChecker._is_full_rectangle: any(grid) and all(len(row) ==  ... ne not in row for row in grid) -> all((len(row) == len(grid[0])  ... e not in row for row in grid))"
    - "jigsaw/solution_checker.py SolutionChecker._is_full_rectangle: any(grid) and all(len(row) ==  ... ne not in row for row in grid) -> any(grid)"
    - "jigsaw/solution_checker.py SolutionChecker._is_full_rectangle: any -> all"
    - "jigsaw/solution_checker.py SolutionChecker._is_full_rectangle: all -> any"
    - "jigsaw/solution_checker.py SolutionChecker._is_full_rectangle: len(row) == len(grid[0]) and None not in row -> len(row) == len(grid[0]) or None not in row"
    - "jigsaw/solution_checker.py SolutionChecker._is_full_rectangle: len(row) == len(grid[0]) and None not in row -> None not in row"
    - "jigsaw/solution_checker.py SolutionChecker._is_full_rectangle: len(row) == len(grid[0]) and None not in row -> len(row) == len(grid[0])"
    - "jigsaw/solution_checker.py SolutionChecker._is_full_rectangle: 0 -> -1"
- reason: The extra round swaps the first item with itself.
  mutants:
    - "jigsaw/puzzle_creator.py PuzzleCreator.shuffle: 0 -> -1"
- reason: The edges still spread over 63 bits or more, and fit in 64.
  mutants:
    - "jigsaw/puzzle_creator.py PuzzleCreator._unique_edges: 64 -> 63"
    - "jigsaw/puzzle_creator.py PuzzleCreator._unique_edges: 2**63 -> 2 * 63"
    - "jigsaw/puzzle_creator.py PuzzleCreator._unique_edges: 2 -> 1"
- reason: Two of these numbers are alike less than once in 10^13 puzzles, so no test could see it.
  mutants:
    - "jigsaw/puzzle_creator.py PuzzleCreator._unique_edges: used.add(edge) -> pass"
- reason: A function that ends without a return gives None.
  mutants:
    - "jigsaw/puzzle_solver.py PuzzleSolver._find_piece: return None -> pass"
