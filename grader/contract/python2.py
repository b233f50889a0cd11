"""Recognises errors that come from Python 2 code, and says what Python 3 has in its place."""

import re
from collections.abc import Iterator

# Patterns for a line that does not parse, with its strings emptied.
_SYNTAX = {
    r"(^|[:;])\s*print\s+[^\s(=]|(^|[:;])\s*print['\"]": "write print(...), with brackets",
    r"^\s*exec\s+[^\s(=]": "write exec(...), with brackets",
    r"^\s*except\s+([\w.]+|\([^()]*\))\s*,\s*[a-z_]\w*\s*:": "write `except Error as name:`",
    r"^\s*raise\s+[\w.]+\s*,": "write `raise Error(message)`",
    r"<>": "write != for <>",
    r"`[^`]+`": "write repr(...) for backquotes",
    r"\b\d+L\b": "a long number has no L",
}
# Patterns for the text of an exception.
_ERRORS = {
    r"name 'raw_input' is not defined": "use input",
    r"name 'xrange' is not defined": "use range",
    r"name '(unicode|basestring)' is not defined": "use str",
    r"name 'unichr' is not defined": "use chr",
    r"name 'long' is not defined": "use int",
    r"'\w*[dD]ict' object has no attribute 'has_key'": "write `key in mapping`",
    r"'\w*[dD]ict' object has no attribute 'iter(items|keys|values)'": "use items, keys and values",
    r"module 'sys' has no attribute 'maxint'": "use sys.maxsize",
    r"module 'string' has no attribute '(letters|lowercase|uppercase)'": (
        "use ascii_letters, ascii_lowercase and ascii_uppercase"
    ),
    r"No module named 'cPickle'": "import pickle",
    r"No module named 'c?StringIO'": "use io.StringIO",
    r"No module named 'Queue'": "import queue",
}
_LONGEST_LINE = 500


def advice_on_line(line: str) -> str:
    """Return a sentence, after a space, if a line that does not parse is Python 2. Otherwise ""."""
    code = re.sub(r"\"[^\"]*\"|'[^']*'", "''", line[:_LONGEST_LINE]).partition("#")[0]
    return _advice(fix for pattern, fix in _SYNTAX.items() if re.search(pattern, code))


def advice_on_error(text: str) -> str:
    """Return a sentence, after a space, if an exception is about a name of Python 2's."""
    return _advice(fix for pattern, fix in _ERRORS.items() if re.match(pattern, text))


def _advice(fixes: Iterator[str]) -> str:
    fix = next(fixes, None)
    return f" This is Python 2 code, and the course uses Python 3: {fix}." if fix else ""
