"""The session under way, which lets a check write `Queue(3)` as the handout does."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from grader.errors import CheckError
from grader.remote.session import Session

_CURRENT: ContextVar[Session] = ContextVar("session")


@contextmanager
def entered(session: Session) -> Iterator[None]:
    """Make a session the current one, in its scratch folder, and close it afterwards."""
    token = _CURRENT.set(session)
    try:
        with session.files.entered():
            yield
    finally:
        _CURRENT.reset(token)
        session.close()


def has_session() -> bool:
    return _CURRENT.get(None) is not None


def current_session() -> Session:
    try:
        return _CURRENT.get()
    except LookupError:
        raise CheckError("student code can only be used inside a check or a fixture") from None
