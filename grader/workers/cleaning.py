"""The function that removes a scratch folder, whatever student code has put in it."""

from contextlib import suppress
from pathlib import Path
from secrets import token_hex


def remove_tree(top: Path, keep_top: bool = False) -> None:
    """Remove a folder and its contents, or only the contents if `keep_top` is true.

    Unlike shutil.rmtree, this copes with locked folders and with nesting of any depth.
    """
    with suppress(OSError):
        top.chmod(0o700)
    pending = [top]
    while pending:
        folder = pending.pop()
        with suppress(OSError):
            for path in list(folder.iterdir()):
                if path.is_dir() and not path.is_symlink():
                    path.chmod(0o700)
                    # Moving each folder to the top keeps every path short.
                    pending.append(path.rename(top / token_hex(8)))
                else:
                    path.unlink()
            if folder != top:
                folder.rmdir()
    if not keep_top:
        with suppress(OSError):
            top.rmdir()
