"""A client's gRPC channels: made on first use, and made again when they no longer serve."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Generic, TypeVar, cast

import grpc

from pairingd import _errors, _process
from pairingd._addresses import Address
from pairingd._options import Tls

Channel = TypeVar("Channel")

_OPTIONS: list[tuple[str, Any]] = [
    ("grpc.lb_policy_name", "round_robin"),
    # Otherwise a new channel takes over the connections of others, even of a parent process's.
    ("grpc.use_local_subchannel_pool", 1),
    # Operands are secret, so the environment's proxies do not get them.
    ("grpc.enable_http_proxy", 0),
    ("grpc.address_http_proxy_enabled_addresses", ""),
    # The server bounds its answers.
    ("grpc.max_receive_message_length", -1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 2000),
    ("grpc.dns_min_time_between_resolutions_ms", 5000),
    # A server may vanish without closing its connections.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
]

# A channel that keeps failing is replaced at this age.
_RENEWAL_SECONDS = 1.0


@dataclass(eq=False)
class _Link(Generic[Channel]):
    channel: Channel
    # What the address's check gave when the channel was made.
    version: object
    born: float = field(default_factory=time.monotonic)
    calls: int = 0
    # Calls lost in a row. A single loss may only mean that one replica behind the name died.
    losses: int = 0

    def is_stuck(self) -> bool:
        """Only a new channel reads the TLS files, or cuts short the backoff of a failed look-up."""
        return self.losses >= 2 and time.monotonic() - self.born >= _RENEWAL_SECONDS


class Channels(Generic[Channel]):
    """One for each address, from `module`: grpc or grpc.aio. Safe to share between threads."""

    def __init__(self, module: ModuleType, addresses: Sequence[Address], tls: Tls | None) -> None:
        self._module = module
        self._addresses = addresses
        self._tls = tls
        self._credentials = tls._credentials() if tls else None
        self._closed = False
        self._process = _process.current()
        self._links: dict[int, _Link[Channel]] = {}
        self._retired: list[_Link[Channel]] = []

    @contextlib.contextmanager
    def lend(self, replica: int) -> Iterator[Channel]:
        """Yields the channel for one call, and notes the grpc.RpcError that ends it, if any."""
        with self._locked() as process:
            process.prepare_call()
            link = self._link(replica)
            link.calls += 1
            process.count_calls(1)
        losses = link.losses
        try:
            yield link.channel
            link.losses = 0
        except grpc.RpcError as failure:
            error = _errors.from_call(failure, "")
            if error.reason:
                link.losses = 0
            elif error.code == grpc.StatusCode.UNAVAILABLE:
                link.losses = losses + 1
            raise
        finally:
            if process is _process.current():
                with process.lock:
                    link.calls -= 1
                    process.count_calls(-1)

    def take_spent(self) -> list[Channel]:
        """Returns the replaced channels whose last call has ended, for the caller to close."""
        with self._locked():
            spent = [link.channel for link in self._retired if not link.calls]
            self._retired = [link for link in self._retired if link.calls]
        return spent

    def take_all(self) -> list[Channel]:
        """Returns every channel of this process, for the caller to close, and makes no more."""
        with self._locked():
            links = [*self._links.values(), *self._retired]
            self._closed, self._links, self._retired = True, {}, []
        return [link.channel for link in links]

    @contextlib.contextmanager
    def _locked(self) -> Iterator[_process.Process]:
        process = _process.current()
        with process.lock:
            if self._process is not process:
                self._process, self._links, self._retired = process, {}, []
            yield process

    def _link(self, replica: int) -> _Link[Channel]:
        if self._closed:
            raise _errors.make_error("the client is closed", grpc.StatusCode.CANCELLED)
        address = self._addresses[replica]
        version = address.check()
        old = self._links.get(replica)
        if old and old.version == version and not old.is_stuck():
            return old
        link = self._links[replica] = _Link(self._open(address.name), version)
        self._process.add(link.channel)
        if old:
            self._retired.append(old)
        return link

    def _open(self, target: str) -> Channel:
        if self._tls is None:
            return cast(Channel, self._module.insecure_channel(target, _OPTIONS))
        # Files that are half renewed leave the last good ones in use.
        with contextlib.suppress(OSError, ValueError):
            self._credentials = self._tls._credentials()
        name = self._tls.server_name
        options = _OPTIONS + ([("grpc.ssl_target_name_override", name)] if name else [])
        return cast(Channel, self._module.secure_channel(target, self._credentials, options))
