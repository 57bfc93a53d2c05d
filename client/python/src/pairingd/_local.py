"""A private server, which lives no longer than its client."""

import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import urllib.parse
import weakref
from queue import SimpleQueue

import grpc

from pairingd._clients import Client
from pairingd._errors import PairingdError, make_error

# Only the wheel that deploy/dist/wheel.py packs has this folder.
_BUNDLED = pathlib.Path(__file__).parents[1] / "_pairingd_programs/bin"

_START_SECONDS = 60
_POLL_SECONDS = 0.005

# Becomes the server, which Linux then kills when the thread that started it ends. Popen's
# preexec_fn could ask for that too, but may deadlock in a process with threads.
_TETHER = """
import ctypes, os, signal, sys
PR_SET_PDEATHSIG = 1
parent, *command = sys.argv[1:]
if ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL)) != 0:
    sys.exit("this system refuses PR_SET_PDEATHSIG")
if os.getppid() == int(parent):
    try:
        os.execv(command[0], command)
    except OSError as error:
        sys.exit(error.strerror)
"""


def _unavailable(problem: str) -> PairingdError:
    return make_error(problem, grpc.StatusCode.UNAVAILABLE)


def _find_program() -> str:
    """Prefers the server that came with this package, since their versions match."""
    if program := shutil.which("pairingd", path=_BUNDLED) or shutil.which("pairingd"):
        return program
    raise _unavailable(
        "local() needs the program pairingd, which is neither in this package nor on the PATH. In a"
        " clone of the repository, on Linux x86-64, run `./bazelw build //:wheel` and then"
        " `pip install --force-reinstall bazel-bin/pairingd-*.whl`; or put the bin folder of the"
        " tarball on the PATH"
    )


def _make_folder() -> str:
    """Returns a new folder that only this user can enter, and in which a socket can be named."""
    parent = tempfile.gettempdir()
    # A socket's path has at most 107 bytes, and gRPC reads one with a comma as a list.
    fits = len(os.fsencode(parent)) <= 80 and "," not in parent
    return tempfile.mkdtemp(prefix="pairingd-", dir=parent if fits else "/tmp")


class _Server:
    """A server process, which a thread of its own starts, kills and clears up after.

    That thread outlives the caller's, gets no KeyboardInterrupt, and is absent from a forked child.
    """

    def __init__(self, program: str, flags: tuple[str, ...]) -> None:
        self._program = program
        self._flags = flags
        self._owner = os.getpid()
        # Unlike an Event, these are safe in a finalizer, and against an interrupt at any moment.
        self._outcome: SimpleQueue[str | Exception] = SimpleQueue()
        self._stops: SimpleQueue[None] = SimpleQueue()
        self._running = threading.Lock()

    def start(self) -> str:
        """Returns the address, once the server listens."""
        threading.Thread(target=self._keep, name="pairingd.local", daemon=True).start()
        outcome = self._outcome.get()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def stop(self) -> None:
        """Returns when the process and its folder have gone."""
        if os.getpid() == self._owner:
            self._stops.put(None)
            with self._running:
                pass

    def _keep(self) -> None:
        with self._running:
            try:
                if self._stops.empty():
                    self._serve_in(_make_folder())
            except Exception as error:
                self._outcome.put(error)

    def _serve_in(self, folder: str) -> None:
        socket, log = f"{folder}/socket", pathlib.Path(folder, "log")
        try:
            with self._spawn(socket, log) as process:
                try:
                    self._await_listening(process, log)
                    self._outcome.put(f"unix:{urllib.parse.quote(os.fsencode(socket))}")
                    self._stops.get()
                finally:
                    process.kill()  # It stores nothing, so it needs no time to stop.
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _spawn(self, socket: str, log: pathlib.Path) -> "subprocess.Popen[bytes]":
        tether = [sys.executable, "-I", "-S", "-c", _TETHER, str(self._owner)]
        # Of two settings of a flag, the last counts.
        flags = ["--metrics_listen=", *self._flags, f"--listen=unix:{socket}"]
        # Those variables are meant for another server, and could make this one open ports.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PAIRINGD_")}
        with log.open("wb") as output:
            return subprocess.Popen(
                [*tether, self._program, *flags],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # A terminal's Ctrl-C goes to Python alone, which may handle it and call again.
                start_new_session=True,
            )

    def _await_listening(self, process: "subprocess.Popen[bytes]", log: pathlib.Path) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while self._stops.empty():
            time.sleep(_POLL_SECONDS)
            status = process.poll()
            said = log.read_text(errors="backslashreplace").strip()
            if status is not None:
                raise _unavailable(f"{self._program} ended with status {status}: {said}")
            if "listening on unix:" in said:
                return
            if time.monotonic() > deadline:
                raise _unavailable(f"{self._program} did not start in {_START_SECONDS} s: {said}")


class LocalClient(Client):
    """The client that local() returns. Closing it stops its server.

    Attributes:
        address: The server's socket, for this user's other clients.
    """

    def __init__(self, server: _Server, suite: str, timeout: float) -> None:
        self._stop_server = server.stop
        weakref.finalize(self, server.stop)
        self.address = server.start()
        super().__init__(self.address, suite=suite, timeout=timeout)

    def close(self) -> None:
        """Ends the connections, and stops the server unless this process is a forked child."""
        try:
            super().close()
        finally:
            self._stop_server()

    def __enter__(self) -> "LocalClient":
        return self


def local(*flags: str, suite: str = "bls12-381", timeout: float = 30.0) -> LocalClient:
    """Starts a server on a socket that only this user can reach, and returns a client of it.

    The server stops when the client leaves its `with` block, is closed or is collected, and when
    this process ends in any way.

    Args:
        flags: For the server, such as "--workers=1". It reads no PAIRINGD_* variable.
        suite: As for Client.
        timeout: As for Client.

    Raises:
        UnavailableError: There is no server to run, or it did not start; then with its message.
    """
    if not all(isinstance(flag, str) for flag in flags):
        raise TypeError('flags: each must be a str, such as "--workers=1"')
    server = _Server(_find_program(), flags)
    try:
        return LocalClient(server, suite, timeout)
    except BaseException:
        server.stop()
        raise
