"""What a process may do with gRPC after fork().

A child shares its parent's sockets and gRPC's poller. Whatever it reads from them is an answer that
the parent loses, so it leaves inherited channels alone. It may make its own only if gRPC's fork
handlers gave it a poller of its own.
"""

import ctypes
import os
import threading
import weakref

import grpc

from pairingd._errors import PairingdError

# gRPC too reads this once. Its release 1.78.1 has the handlers off by default.
_HAS_FORK_HANDLERS = os.environ.get(
    "GRPC_ENABLE_FORK_SUPPORT", "0" if grpc.__version__ == "1.78.1" else "1"
).lower() in ("1", "t", "true", "y", "yes")


class Process:
    """This package's use of gRPC in one process.

    Attributes:
        lock: Guards `calls` and every client's channels. A parent's may have been held at the fork.
        calls: How many are in progress.
    """

    def __init__(self, obstacle: str | None = None) -> None:
        self.id = os.getpid()
        self.lock = threading.RLock()  # A signal's handler may close a client.
        self.calls = 0
        self._obstacle = obstacle
        self._obstacle_to_children = obstacle
        self._channels: weakref.WeakSet[object] = weakref.WeakSet()

    def check(self) -> None:
        """Raises if gRPC is not safe to use here."""
        if self._obstacle:
            raise PairingdError(
                f"gRPC cannot be used in this process, which was forked {self._obstacle}; fork"
                " before the first call, or use multiprocessing's start method 'spawn'",
                grpc.StatusCode.FAILED_PRECONDITION,
            )

    def add(self, channel: object) -> None:
        self._channels.add(channel)
        if isinstance(channel, grpc.aio.Channel):
            # The handlers do not cover the thread and the socket that serve event loops.
            self._obstacle_to_children = "after a call of an AsyncClient"
        elif not _HAS_FORK_HANDLERS:
            self._obstacle_to_children = "after a call, with GRPC_ENABLE_FORK_SUPPORT off"

    def child(self) -> "Process":
        """Returns a child's state after fork(), from this copy of its parent's."""
        for channel in self._channels:
            # Its destructor would act on the parent's sockets, even as the interpreter exits.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(channel))
        # gRPC skips its handlers while another thread is inside it.
        busy = "during another thread's call" if self.calls else None
        return Process(self._obstacle_to_children or busy)


_current = Process()


def current() -> Process:
    """Notices a fork by the process's id, since a fork from C may run none of Python's hooks."""
    global _current
    if _current.id != os.getpid():
        _current = _current.child()
    return _current


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=current)
