"""One module for each system that work is downloaded from. They are found by listing this folder.

Each has `read_download(top)`, which gives None for a download that is not its own. One that takes
grades back also has `upload_sheet(table, column)`, and may have `feedback_files(feedback)`.
"""

import pkgutil
from importlib import import_module
from types import ModuleType


def systems() -> dict[str, ModuleType]:
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    return {name: import_module(f"{__name__}.{name}") for name in names if name[0] != "_"}
