"""Which replica gets each attempt of a call, and when. It does no I/O."""

import itertools
import random
import time

import grpc

from pairingd._errors import PairingdError
from pairingd._options import Retry

# A proxy that loses the server part-way through an answer causes CANCELLED or UNKNOWN, and a server
# that is short of memory RESOURCE_EXHAUSTED.
_TRANSIENT = (
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.CANCELLED,
    grpc.StatusCode.UNKNOWN,
    grpc.StatusCode.RESOURCE_EXHAUSTED,
)
_SILENT = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED)
_PROBE_INTERVAL_SECONDS = 2.0


class Rota:
    """Replicas take turns, except those that are down. Safe to share between threads."""

    def __init__(self, count: int) -> None:
        self._count = count
        # Clients that make few calls should not all start at one replica.
        self._turns = itertools.count(random.SystemRandom().randrange(count))
        # When each replica that is down is next to be probed.
        self._down: dict[int, float] = {}

    def order(self) -> list[int]:
        """Returns every replica, the best for the next call first."""
        down = self._down.copy()
        up = [replica for replica in range(self._count) if replica not in down]
        first = next(self._turns) % max(len(up), 1)
        return up[first:] + up[:first] + sorted(down, key=down.__getitem__)

    def take_probe(self) -> int | None:
        """Returns a replica to ask whether it is back. If all are down, calls find that out."""
        down, now = self._down.copy(), time.monotonic()
        for replica, due in down.items():
            if due <= now and len(down) < self._count:
                self._down[replica] = now + _PROBE_INTERVAL_SECONDS
                return replica
        return None

    def note(self, replica: int, error: PairingdError | None) -> None:
        """Takes the outcome of an attempt or a probe."""
        if error is not None and error.code in _SILENT and error.retry_after is None:
            self._down[replica] = time.monotonic() + _PROBE_INTERVAL_SECONDS
        else:
            self._down.pop(replica, None)


class Attempts:
    """The attempts to send one message. `replica` is the one to try now."""

    def __init__(self, order: list[int], retry: Retry, deadline: float) -> None:
        self.replica = order[0]
        self._retry = retry
        self._deadline = deadline
        # When each replica may be tried. Zero until it has been.
        self._ready = dict.fromkeys(order, 0.0)
        # The replicas whose last answer was a pushback: a request to come back later.
        self._refusals: dict[int, PairingdError] = {}
        self._failures = self._losses = 0
        self._waited = 0.0

    def after(self, error: PairingdError) -> float:
        """Moves on from a failed attempt, and returns the seconds to wait. Raises to give up."""
        retry, pushback = self._retry, error.retry_after
        # A negative pushback is gRPC's "do not retry".
        if error.code not in _TRANSIENT or retry.max_attempts == 1 or (pushback or 0) < 0:
            raise error
        if pushback is None:
            self._refusals.pop(self.replica, None)
            self._losses += 1
        else:
            self._refusals[self.replica] = error
            self._losses, self._waited = 0, 0.0
        self._failures += 1
        now = time.monotonic()
        backoff = retry._wait(self._losses or self._failures, pushback)
        self._ready[self.replica] = now + backoff
        self.replica = min(self._ready, key=self._ready.__getitem__)
        wait = max(self._ready[self.replica] - now, 0)
        if now + wait >= self._deadline:
            raise next(iter(self._refusals.values()), error)
        # Keep trying while some replica has given a pushback, or has not been tried.
        if not self._refusals and self._ready[self.replica]:
            self._waited += wait
            if self._losses >= retry.max_attempts or self._waited > retry.max_total_wait:
                raise error
        return wait
