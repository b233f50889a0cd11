# The rubric: what each criterion is worth, and how the open points are ruled.
# To change it, edit a copy and pass that with --rubric. A setting or a whole assignment that
# the copy leaves out keeps the value given here.

# The version of this file's layout.
format: 1

# Fixes the examples that are drawn and the random numbers that a submission gets.
# Choose a long number and keep it private, so that nobody can code for the examples.
seed: 1

# The Python that you grade with. The self-check warns students who use anything newer.
# If your own rubric leaves this out, a starter or a bundle names the Python that made it.
python: "3.10"

limits:
  # Processor time for one call, or for a program between two questions. A busy machine
  # does not use it up.
  cpu_seconds: 1
  # Sleeps are skipped, but one call may not ask for more than this in all.
  sleep_seconds: 10
  # Time on the clock for a whole submission. Past it the submission is ungraded, not zero.
  submission_seconds: 300
  # Memory for the process that runs the submission.
  memory_mb: 256
  # Text that one call, or a program between two questions, may print.
  output_mb: 4
  # Files that a submission may write.
  scratch_mb: 16

# A criterion takes any number of points from 0 up, fractions such as 2.5 included.
# Write `off` in place of the points, or delete the line, to leave it out of the grade.
# Write {points: 4, hidden: true} to keep its verdict out of the students' self-check.
# Write {points: 2, bonus: true} to add its points to the score, and not to the maximum.
# Write {points: 10, credit: share} to have it earn the share of its checks that pass.
assignments:
  topspin:
    policies:
      # Is 3 4 5 1 2 solved? any_rotation says yes and starts_at_one says no.
      # Under either, a class may take one reading or the other, but must keep to it.
      solved: either
    # What students may import beside the standard library.
    # packages: [numpy]
    # Without a deadline nobody is late. Extensions go in extensions.csv, in the output folder.
    late:
      # due: 2026-03-10 13:00 America/Chicago
      grace_minutes: 0    # work this late is on time; later work counts from the deadline
      per_day: 10%        # for each day, or part of one
      cap: 100%           # the most that lateness costs
      of: max_score       # what the per cents are of; or score, the points earned
      # download_zone: America/New_York   # if the download's times are not in the deadline's zone
    # Criteria that only a person marks, with `grader mark`. They add to the list below.
    # manual:
    #   design: {points: 5, rule: Each method does one thing.}
    criteria:
      topspin.interface: 4            # declares the four operations; both classes implement it
      topspin.exception: 4            # a runtime error with an empty body

      topspin.array.constructor: 4    # 1..size in order; bad sizes raise; no shared state
      topspin.array.display: 5        # the three-line board; asking changes nothing
      topspin.array.shift: 5          # left and right, from any state
      topspin.array.spin: 7           # reverses exactly the window, from any state
      topspin.array.solved: 5         # true for numerical order, and for nothing else
      topspin.array.structure: 4      # the pieces live in an array
      topspin.array.efficiency: 4     # the work of a move does not grow with the size

      topspin.linked.constructor: 4   # these seven as for the array, but for the structure
      topspin.linked.display: 5
      topspin.linked.shift: 5
      topspin.linked.spin: 7
      topspin.linked.solved: 5
      topspin.linked.structure: 4     # a circular chain of nodes whose two links agree
      topspin.linked.efficiency: 4

      topspin.game.setup: 3           # asks size, spin size and random moves, in that order
      topspin.game.scramble: 5        # each move is a uniform left shift, then a spin
      topspin.game.menu: 2            # the board and the three choices, before every turn
      topspin.game.shift: 4           # asks for a count and a direction, and shifts
      topspin.game.spin: 3            # spins
      topspin.game.quit: 2            # ends cleanly
      topspin.game.win: 5             # congratulates when, and only when, a turn solves it

  jigsaw:
    policies:
      # The share of jigsaw.creator.shuffle that Sattolo's algorithm earns, from 0 to 1.
      # Set it to 1 if your handout has the 2009 pseudocode, whose nearest repair is Sattolo's.
      sattolo_credit: 0.5
      # May shuffle leave the work to the library's own shuffle?
      library_shuffle: true
    criteria:
      jigsaw.piece.getters: 5         # each returns the constructor's value
      jigsaw.piece.display: 5         # [top left right bottom], three digits each
      jigsaw.piece.immutable: 5       # private fields that no method changes

      jigsaw.creator.fit: 10          # the pieces assemble, with zero on the outside
      jigsaw.creator.edges: 6         # unique 64-bit edges, new on every call
      jigsaw.creator.shuffled: 3      # create returns the pieces out of order
      jigsaw.creator.shuffle: 8       # in place, every order equally likely; part credit

      jigsaw.solver.solve: 13         # the one right grid, for any shape and order
      jigsaw.solver.missing: 5        # says what it was looking for; exits with status 1
      jigsaw.solver.find: 2           # has a private find_piece

      jigsaw.checker.accepts: 4       # true for every right grid
      jigsaw.checker.borders: 6       # false for one non-zero outside edge
      jigsaw.checker.seams: 6         # false for one mismatch between neighbours

      jigsaw.main.flow: 7             # creates, prints, solves, checks, prints
      jigsaw.main.print: 5            # draws a boxed grid

      jigsaw.style.docs: 6            # part credit: the share of classes and methods documented
      jigsaw.style.format: 4          # part credit: a quarter off for each kind of layout fault
