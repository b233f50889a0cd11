"""What a test gets in place of `pexpect.spawn`."""

from typing import Any

import pexpect
from pexpect.spawnbase import SpawnBase

from grader.judge.suite.commands import read_command, split_words
from grader.remote.current import current_session
from grader.remote.processes import ConfinedProcess


class ConfinedSpawn(SpawnBase):  # type: ignore[type-arg]
    """The program's state is always known, so a wait for more output times out at once."""

    def __init__(self, command: str, args: Any = (), timeout: float = 30, **options: Any) -> None:
        inherited = ("maxread", "searchwindowsize", "logfile", "encoding", "codec_errors")
        super().__init__(timeout, **{name: options[name] for name in inherited if name in options})
        session = current_session()
        words = [command, *args] if args else split_words(command, has_operators=False)
        line = read_command(session, words, False, options.get("cwd"), options.get("env"))
        line.command.is_terminal = line.command.merges_errors = True
        self.echo = options.get("echo", True)
        self.delaybeforesend = self.delayafterread = None
        self.closed = False
        self._typed = b""
        self._process = ConfinedProcess(session, line.command)

    def read_nonblocking(self, size: int = 1, timeout: float | None = None) -> Any:
        printed = self._process.out
        if not printed and self.isalive():
            raise pexpect.TIMEOUT("the program is waiting for input")
        if not printed:
            self.flag_eof = True
            raise pexpect.EOF("the program has ended")
        data = bytes(printed[:size]).replace(b"\n", b"\r\n")
        del printed[:size]
        return self._decoder.decode(data)  # type: ignore[attr-defined]

    def send(self, text: str | bytes) -> int:
        data = text.encode(self.encoding or "utf-8") if isinstance(text, str) else text
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if self.echo and self.isalive():
            self._process.out += data
        # A terminal passes on only whole lines.
        lines, end, self._typed = (self._typed + data).rpartition(b"\n")
        self._process.write(lines + end)
        return len(data)

    write = send

    def sendline(self, text: str | bytes = "") -> int:
        return self.send(text) + self.send("\n")

    def sendeof(self) -> None:
        self._process.close_input()

    def sendcontrol(self, letter: str) -> None:
        if letter.lower() == "d":
            self.sendeof()
        else:
            self.close()

    def setecho(self, state: bool) -> None:
        self.echo = state

    def isalive(self) -> bool:
        status = self._process.status
        if status is not None:
            self.exitstatus, self.signalstatus = (status, None) if status >= 0 else (None, -status)
        return status is None

    def eof(self) -> bool:
        return self.flag_eof

    def wait(self) -> int | None:
        if self.isalive():
            self._process.fail_for_waiting()
        return self.exitstatus

    def close(self, *_arguments: Any, **_keywords: Any) -> None:
        self._process.abandon()
        self.closed = not self.isalive()

    kill = terminate = sendintr = close
