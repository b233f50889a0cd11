"""Serves the marking page on the loopback address until it is interrupted."""

import logging
import secrets
import signal
import socket
from pathlib import Path

from waitress.server import create_server

from grader.errors import GraderError
from grader.marking.app import create_app
from grader.marking.state import State
from grader.marking.updater import Updater

_HOST = "127.0.0.1"


class MarkingServer:
    def __init__(self, folder: Path, marker: str, port: int) -> None:
        state = State(folder, marker)
        self._updater = Updater(folder, students=len(state.graded.teams))
        try:
            listener = socket.create_server((_HOST, port))
        except OSError as error:
            raise GraderError(
                f"Port {port} cannot be used: {error.strerror}. Choose another --port."
            ) from None
        host = f"{_HOST}:{listener.getsockname()[1]}"
        token = secrets.token_urlsafe(24)
        self.address = f"http://{host}/?token={token}"
        self._server = create_server(
            create_app(state, self._updater, host, token), sockets=[listener]
        )
        # A browser's usual handful of requests would be reported as a queue.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    def run(self) -> str:
        """Serve until Ctrl-C. Return why the reports could not be brought up to date, or ""."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        self._updater.start()
        try:
            self._server.run()
        finally:
            self._server.close()
            self._updater.finish()
        return self._updater.problem
