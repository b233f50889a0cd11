"""python -m grader"""

import sys

# Python has put the current folder first on the path, and that may be a student's.
if __name__ == "__main__":
    if not getattr(sys.flags, "safe_path", False) and not sys.flags.isolated:
        del sys.path[0]

    from grader.cli import main

    main()
