"""Runs other programs for a test, and waits for them."""

import contextlib
import ctypes
import os
import pathlib
import re
import socket
import struct
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
Word = str | os.PathLike[str]

# Long enough for a slow and busy machine. Only a test that fails waits so long.
PATIENCE_SECONDS = 180

# Linux's numbers, which Python does not name.
_PIDFD_OPEN = 434
_PIDFD_GETFD = 438
_SO_ATTACH_FILTER = 26

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class CommandError(Exception):
    """Has the exit status, and all that the command wrote."""


def run(*command: Word, stdin: str = "", env: Mapping[str, str] | None = None) -> str:
    """Returns the standard output of a command that succeeds. `env` adds to the environment."""
    result = subprocess.run(
        command,
        input=stdin,
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        timeout=3600,
    )
    if result.returncode:
        raise CommandError(f"exit status {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout


def wait_for(what: str, probe: Callable[[], T | None]) -> T:
    """Returns the first true value of `probe`, whose failures to connect count as false."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    failure: Exception | None = None
    while time.monotonic() < deadline:
        try:
            if value := probe():
                return value
        except (OSError, CommandError) as error:
            failure = error
        time.sleep(0.2)
    raise TimeoutError(f"waited in vain for {what}") from failure


@dataclass(frozen=True)
class Daemon:
    process: "subprocess.Popen[bytes]"
    log: pathlib.Path

    def await_log(self, pattern: str) -> re.Match[str]:
        """Returns the first match in what the program writes."""

        def search() -> re.Match[str] | None:
            ended = self.process.poll() is not None
            match = re.search(pattern, self.log.read_text())
            if ended and not match:
                raise RuntimeError(f"the program ended without writing {pattern!r}")
            return match

        return wait_for(pattern, search)


@contextlib.contextmanager
def daemon(*command: Word, env: Mapping[str, str] | None = None) -> Iterator[Daemon]:
    """Kills the program at the end, and prints its last words for the report of a failure."""
    with tempfile.NamedTemporaryFile() as log:
        environment = {**os.environ, **(env or {})}
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        try:
            yield Daemon(process, pathlib.Path(log.name))
        finally:
            process.kill()
            process.wait()
            print(pathlib.Path(log.name).read_text()[-3000:])


def free_addresses(count: int) -> list[str]:
    """Returns loopback addresses for programs that cannot pick their own ports."""
    with contextlib.ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [f"127.0.0.1:{one.getsockname()[1]}" for one in sockets]


def get(address: str, path: str) -> str:
    with _DIRECT.open(f"http://{address}{path}", timeout=PATIENCE_SECONDS) as response:
        return str(response.read().decode())


def metric(address: str, name: str, *labels: str) -> float:
    """Returns the sum of the series that have all the labels, each written as `key="value"`."""
    series = re.findall(rf"^{name}(\{{.*\}})? (\S+)$", get(address, "/metrics"), re.MULTILINE)
    values = [float(value) for has, value in series if all(label in has for label in labels)]
    if not values:
        raise KeyError(f"{address} has no series {name} with {labels}")
    return sum(values)


def cut_off(process: "subprocess.Popen[bytes]") -> None:
    """Has a stopped child's sockets drop every packet, as if its machine had vanished."""
    syscall = ctypes.CDLL(None).syscall
    # A BPF program of one instruction, "return 0".
    drop = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))
    program = struct.pack("HP", 1, ctypes.addressof(drop))
    with contextlib.ExitStack() as stack:
        handle = syscall(_PIDFD_OPEN, process.pid, 0)
        stack.callback(os.close, handle)
        for link in pathlib.Path(f"/proc/{process.pid}/fd").iterdir():
            if os.readlink(link).startswith("socket:"):
                copy = syscall(_PIDFD_GETFD, handle, int(link.name), 0)
                connection = stack.enter_context(socket.socket(fileno=copy))
                connection.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, program)
