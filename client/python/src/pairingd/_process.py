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

# How long a fork waits for other threads' calls.
_FORK_PATIENCE_SECONDS = 1.0


class Process:
    """This package's use of gRPC in one process.

    Attributes:
        lock: Guards this and every client's channels. A parent's is held at the fork.
    """

    def __init__(self, obstacle: str | None = None) -> None:
        self.id = os.getpid()
        self.lock = threading.Condition(threading.RLock())  # A signal's handler may close a client.
        self._calls = 0
        self._waiting_forks = 0
        self._obstacle = obstacle
        self._obstacle_to_children = obstacle
        self._channels: weakref.WeakSet[object] = weakref.WeakSet()

    def prepare_call(self) -> None:
        """Raises if gRPC is not safe to use here, and lets a fork go first. Needs the lock."""
        if self._obstacle:
            raise PairingdError(
                f"gRPC cannot be used in this process, which was forked {self._obstacle}; fork"
                " before the first call, or use multiprocessing's start method 'spawn'",
                grpc.StatusCode.FAILED_PRECONDITION,
            )
        self.lock.wait_for(lambda: not self._waiting_forks, _FORK_PATIENCE_SECONDS)

    def count_calls(self, change: int) -> None:
        """Notes that calls have started or ended. Needs the lock."""
        self._calls += change
        self.lock.notify_all()

    def prepare_fork(self) -> None:
        """Takes the lock, and lets calls end: a fork amid gRPC's work can crash the child."""
        self.lock.acquire()
        self._waiting_forks += 1
        try:
            # The calls of an event loop could not end, if it is the loop's thread that forks.
            if not self._obstacle_to_children:
                self.lock.wait_for(lambda: not self._calls, _FORK_PATIENCE_SECONDS)
        finally:
            self._waiting_forks -= 1
            self.lock.notify_all()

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
        busy = "during another thread's call" if self._calls else None
        return Process(self._obstacle_to_children or busy)


_current = Process()


def current() -> Process:
    """Notices a fork by the process's id, since a fork from C may run none of Python's hooks."""
    global _current
    if _current.id != os.getpid():
        _current = _current.child()
    return _current


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: current().prepare_fork(),
        after_in_parent=lambda: current().lock.release(),
        after_in_child=current,
    )
