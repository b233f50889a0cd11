"""Finds uses of modules and names that the standard library gained after Python 3.10."""

import ast
from collections.abc import Collection, Iterator
from functools import cache
from itertools import accumulate

from grader.contract.surveys import NewFeature

# From a comparison of the interpreters, for the modules that coursework uses. Names that are only
# for annotations are left out, since those work on any Python here.
_ADDED = {
    11: """
        tomllib asyncio.Barrier asyncio.BrokenBarrierError asyncio.Runner asyncio.TaskGroup
        asyncio.Timeout asyncio.timeout asyncio.timeout_at builtins.BaseExceptionGroup
        builtins.ExceptionGroup contextlib.chdir datetime.UTC enum.CONFORM enum.CONTINUOUS
        enum.EJECT enum.EnumCheck enum.EnumType enum.FlagBoundary enum.KEEP enum.NAMED_FLAGS
        enum.ReprEnum enum.STRICT enum.StrEnum enum.UNIQUE enum.global_enum enum.member
        enum.nonmember enum.property enum.verify hashlib.file_digest http.HTTPMethod
        inspect.getmembers_static inspect.ismethodwrapper locale.getencoding
        logging.getLevelNamesMapping math.cbrt math.exp2 operator.call re.NOFLAG sqlite3.Blob
        sys.exception typing.TypeVarTuple typing.assert_never typing.assert_type
        typing.clear_overloads typing.dataclass_transform typing.get_overloads typing.reveal_type
        unittest.enterModuleContext
    """,
    12: """
        asyncio.eager_task_factory calendar.Day calendar.Month calendar.JANUARY calendar.FEBRUARY
        calendar.MARCH calendar.APRIL calendar.MAY calendar.JUNE calendar.JULY calendar.AUGUST
        calendar.SEPTEMBER calendar.OCTOBER calendar.NOVEMBER calendar.DECEMBER
        collections.abc.Buffer csv.QUOTE_NOTNULL csv.QUOTE_STRINGS inspect.markcoroutinefunction
        itertools.batched logging.getHandlerByName logging.getHandlerNames math.sumprod
        os.path.isjunction os.path.splitroot random.binomialvariate sys.monitoring
        types.get_original_bases typing.TypeAliasType
    """,
    13: """
        asyncio.EventLoop asyncio.QueueShutDown base64.z85decode base64.z85encode
        builtins.PythonFinalizationError configparser.UNNAMED_SECTION copy.replace dbm.sqlite3
        enum.EnumDict glob.translate math.fma os.process_cpu_count pathlib.UnsupportedOperation
        queue.ShutDown re.PatternError statistics.kde statistics.kde_random typing.NoDefault
        typing.get_protocol_members typing.is_protocol unittest.mock.ThreadingMock
        warnings.deprecated
    """,
    14: """
        annotationlib compression concurrent.interpreters string.templatelib
        concurrent.futures.InterpreterPoolExecutor datetime.date.strptime datetime.time.strptime
        decimal.Decimal.from_number decimal.IEEEContext fnmatch.filterfalse
        fractions.Fraction.from_number functools.Placeholder heapq.heapify_max heapq.heappop_max
        heapq.heappush_max heapq.heappushpop_max heapq.heapreplace_max inspect.ispackage io.Reader
        io.Writer operator.is_none operator.is_not_none os.readinto os.reload_environ
        typing.evaluate_forward_ref uuid.MAX uuid.NIL uuid.uuid6 uuid.uuid7 uuid.uuid8
    """,
}
ADDED_IN = {name: minor for minor, names in _ADDED.items() for name in names.split()}
_NAMED = (ast.Name, ast.Attribute)


def newer_library(nodes: list[ast.AST], own_modules: Collection[str]) -> Iterator[NewFeature]:
    """Yield each use among a file's nodes, unless the student has a module of that name."""
    for line, name in _dotted_names(nodes):
        new = _new_start_of(name)
        if new and new.partition(".")[0] not in own_modules:
            yield NewFeature(line, ADDED_IN[new], f"`{new.removeprefix('builtins.')}`")


@cache
def _new_start_of(name: str) -> str | None:
    starts = accumulate(name.split("."), "{}.{}".format)
    return next((start for start in starts if start in ADDED_IN), None)


def _dotted_names(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    """Yield the line and the full name of all that a file imports, or takes from a module."""
    imported: dict[str, str] = {}
    modules_to_search = ["builtins"]
    own: set[str] = set()
    uses: list[ast.Name | ast.Attribute] = []
    for node in nodes:
        if isinstance(node, _NAMED) and isinstance(node.ctx, ast.Load):
            uses.append(node)
            continue
        match node:
            case ast.Import(names=aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    imported[alias.asname or top] = alias.name if alias.asname else top
                    yield alias.lineno, alias.name
            case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")], level=0):
                modules_to_search.append(module)
                yield node.lineno, module
            case ast.ImportFrom(module=str(module), names=aliases, level=0):
                for alias in aliases:
                    imported[alias.asname or alias.name] = f"{module}.{alias.name}"
                    yield alias.lineno, f"{module}.{alias.name}"
            case ast.Name(id=name) | ast.arg(arg=name):
                own.add(name)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                own.add(node.name)
    for use in uses:
        if isinstance(use, ast.Attribute):
            first, rest = _split(use)
            if first in imported:
                yield use.lineno, imported[first] + rest
        elif use.id not in own and use.id not in imported:
            yield from ((use.lineno, f"{module}.{use.id}") for module in modules_to_search)


def _split(node: ast.expr) -> tuple[str, str]:
    """Split `a.b.c` into "a" and ".b.c"."""
    rest = ""
    while isinstance(node, ast.Attribute):
        rest = f".{node.attr}{rest}"
        node = node.value
    return getattr(node, "id", ""), rest
