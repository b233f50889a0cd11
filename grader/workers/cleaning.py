"""The function that removes a scratch folder, whatever student code has put in it."""

import sys
from contextlib import suppress
from pathlib import Path
from secrets import token_hex


def remove_tree(top: Path, keep_top: bool = False) -> bool:
    """Remove a folder and its contents, or only the contents. Return whether they are all gone.

    Unlike shutil.rmtree, this copes with locked folders and with nesting of any depth.
    """
    with suppress(OSError):
        top.chmod(0o700)
    pending = [top]
    while pending:
        folder = pending.pop()
        with suppress(OSError):
            for path in list(folder.iterdir()):
                with suppress(OSError):
                    if path.is_dir() and not path.is_symlink():
                        path.chmod(0o700)
                        # Moving each folder to the top keeps every path short.
                        pending.append(path.rename(top / token_hex(8)))
                    else:
                        _remove_file(path)
            if folder != top:
                folder.rmdir()
    with suppress(OSError):
        if keep_top:
            return not any(top.iterdir())
        top.rmdir()
    return not top.exists()


def _remove_file(path: Path) -> None:
    # Windows does not remove a file that is read-only.
    if sys.platform == "win32" and not path.is_symlink():
        path.chmod(0o600)
    path.unlink()
