"""What NumPy and matplotlib need, to run confined and the same way every time."""

import io
import os
import sys
import warnings
from typing import Any

_THREAD_SETTINGS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def configure(cache: str) -> None:
    """Choose the settings that are read at import."""
    # A pool's threads would not survive a fork, and their time would count as the student's.
    os.environ.update(dict.fromkeys(_THREAD_SETTINGS, "1"))
    os.environ.update(MPLBACKEND="agg", MPLCONFIGDIR=os.path.join(cache, "matplotlib"))  # noqa: PTH118


def prepare() -> None:
    """Do the work that a library puts off until its first use."""
    if numpy := sys.modules.get("numpy"):
        # The first large product reserves tens of megabytes.
        numpy.ones((200, 200)) @ numpy.ones((200, 200))
    if "matplotlib" in sys.modules:
        _prepare_matplotlib(sys.modules["matplotlib"])


def _prepare_matplotlib(matplotlib: Any) -> None:
    __import__("matplotlib.pyplot")
    # Code that asks for a window gets none, and goes on.
    matplotlib.use = lambda backend, *, force=True: None
    warnings.filterwarnings("ignore", message=".*non-interactive, and thus cannot be shown")
    # A worker cannot read the system's fonts, which also differ from machine to machine.
    fonts, own = matplotlib.font_manager.fontManager, matplotlib.get_data_path()
    fonts.ttflist = [font for font in fonts.ttflist if font.fname.startswith(own)]
    figure = matplotlib.figure.Figure()
    figure.add_subplot()
    figure.savefig(io.BytesIO())


class LibrarySettings:
    """Puts back the settings that student code may change, as they were at the start."""

    def __init__(self) -> None:
        self._numpy: Any = sys.modules.get("numpy")
        self._pyplot: Any = sys.modules.get("matplotlib.pyplot")
        if self._numpy:
            self._printing, self._errors = self._numpy.get_printoptions(), self._numpy.geterr()
        if self._pyplot:
            self._style = dict(self._pyplot.rcParams)

    def renew(self, seed: int) -> None:
        if self._numpy:
            self._numpy.random.seed(seed % 2**32)
            self._numpy.set_printoptions(**self._printing)
            self._numpy.seterr(**self._errors)
        if self._pyplot:
            self._pyplot.close("all")
            dict.update(self._pyplot.rcParams, self._style)
