"""One module for each learning management system (LMS), discovered by listing this folder.

Each has `read_download(top)`, which returns None for another system's download. A system that
accepts grades also has `upload_sheet(table, column)`, and may have `feedback_files(feedback)`.
"""

import pkgutil
from importlib import import_module
from types import ModuleType


def systems() -> dict[str, ModuleType]:
    """Return the module of each LMS, by name."""
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    return {name: import_module(f"{__name__}.{name}") for name in names if not name.startswith("_")}
