"""The blocking client and the asyncio one. Each only carries out a Session's steps."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from types import ModuleType
from typing import Any, Concatenate, Generic, Literal, ParamSpec, TypeVar, overload

import grpc

from pairingd import _addresses
from pairingd._algebra.groups import AsyncPairingGroup, PairingGroup
from pairingd._algebra.spaces import Spaces, learn_spaces
from pairingd._channels import Channel, Channels
from pairingd._errors import PairingdError
from pairingd._operations import Blind, Check, Multiply, Operation, Pair, Product
from pairingd._options import Retry, Tls
from pairingd._session import Call, Session, Steps
from pairingd._suites import Suite

T = TypeVar("T")
P = ParamSpec("P")


class _Client(Generic[Channel]):
    """What the two clients hold. Their channels come from the module `_grpc`."""

    _grpc: ModuleType

    def __init__(
        self,
        address: str | Sequence[str] | None = None,
        *,
        suite: str = "bls12-381",
        timeout: float = 30.0,
        tls: Tls | None = None,
        allow_plaintext: bool = False,
        retry: Retry | None = None,
        route: bool = False,
    ) -> None:
        """Connects on the first call.

        Args:
            address: HOST:PORT or unix:PATH; or a list of them, which take calls in turn. None is
                $PAIRINGD_SERVER, or else this user's default socket, or with `tls` 127.0.0.1:50051.
            suite: For operations that name none.
            timeout: Seconds for a call, with all its retries and parts. May be math.inf.
            tls: None is plaintext, which is only for loopback and Unix sockets.
            allow_plaintext: Send secrets in plaintext to any address.
            retry: None is Retry's defaults.
            route: Send the header by which a proxy keeps each public base on one replica.
        """
        if not isinstance(allow_plaintext, bool):
            # The text "false" is true.
            raise TypeError(f"allow_plaintext: must be bool, not {type(allow_plaintext).__name__}")
        addresses = _addresses.choose(address, tls is not None, allow_plaintext)
        self._session = Session(addresses, suite, timeout, retry or Retry(), route)
        self._channels: Channels[Channel] = Channels(self._grpc, addresses, tls)
        self._spaces: dict[str, Spaces] = {}

    def _spaces_of(self, suite: str | None, timeout: float | None) -> Steps[Spaces]:
        """Learns a suite once, so that all this client's elements of it can be combined."""
        name = self._session.suite if suite is None else suite
        if not isinstance(name, str):
            raise TypeError(f"suite: must be str, not {type(name).__name__}")
        if name not in self._spaces:
            self._spaces.setdefault(name, (yield from learn_spaces(self._session, name, timeout)))
        return self._spaces[name]


def _blocking(make: Callable[P, Operation[T]]) -> Callable[Concatenate["Client", P], T]:
    def method(client: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return client.run(make(*args, **kwargs))

    method.__doc__ = make.__doc__
    return method


class Client(_Client[grpc.Channel]):
    """Blocking, and safe to share between threads. A call that fails raises a PairingdError."""

    _grpc = grpc

    pair = _blocking(Pair)
    blind = _blocking(Blind)
    product = _blocking(Product)
    check = _blocking(Check)
    multiply = _blocking(Multiply)

    def run(self, operation: Operation[T], *, timeout: float | None = None) -> T:
        """Returns the operation's result."""
        return self._drive(self._session.run(operation, timeout))

    @overload
    def batch(
        self,
        operations: Iterable[Operation[T]],
        *,
        timeout: float | None = None,
        return_exceptions: Literal[False] = False,
    ) -> list[T]: ...
    @overload
    def batch(
        self,
        operations: Iterable[Operation[T]],
        *,
        timeout: float | None = None,
        return_exceptions: bool,
    ) -> list[T | PairingdError]: ...
    def batch(
        self,
        operations: Iterable[Operation[T]],
        *,
        timeout: float | None = None,
        return_exceptions: bool = False,
    ) -> list[Any]:
        """Returns each operation's result, in order, from as few messages as the limits allow.

        Raises the first operation's error, or with `return_exceptions` puts each in its place.
        An error is false.
        """
        return self._drive(self._session.batch(operations, timeout, return_exceptions))

    def suites(self, *, timeout: float | None = None) -> dict[str, Suite]:
        """Returns the suites that the server offers, by name."""
        return self._drive(self._session.suites(timeout))

    def group(self, suite: str | None = None, *, timeout: float | None = None) -> PairingGroup:
        """Returns a suite's points, values and scalars, with operators. None is the client's."""
        spaces = self._drive(self._spaces_of(suite, timeout))
        return PairingGroup(self._session, spaces, self._drive)

    def close(self) -> None:
        """Ends the connections, and any calls on them."""
        for channel in self._channels.take_all():
            channel.close()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _drive(self, steps: Steps[T]) -> T:
        try:
            step = next(steps)
            while True:
                step = steps.send(self._take(step))
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]

    def _take(self, step: Call | float) -> bytes | grpc.RpcError:
        if not isinstance(step, Call):
            time.sleep(step)
            return b""
        try:
            with self._channels.lend(step.replica) as channel:
                method: Callable[..., bytes] = channel.unary_unary(step.path)
                return method(step.request, timeout=step.timeout, metadata=step.metadata)
        except grpc.RpcError as failure:
            return failure
        finally:
            for channel in self._channels.take_spent():
                channel.close()


def _awaitable(
    make: Callable[P, Operation[T]],
) -> Callable[Concatenate["AsyncClient", P], Coroutine[Any, Any, T]]:
    async def method(client: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await client.run(make(*args, **kwargs))

    method.__doc__ = make.__doc__
    return method


class AsyncClient(_Client[grpc.aio.Channel]):
    """Client's calls as coroutines. Use it in one event loop."""

    _grpc = grpc.aio

    pair = _awaitable(Pair)
    blind = _awaitable(Blind)
    product = _awaitable(Product)
    check = _awaitable(Check)
    multiply = _awaitable(Multiply)

    async def run(self, operation: Operation[T], *, timeout: float | None = None) -> T:
        """As Client.run."""
        return await self._drive(self._session.run(operation, timeout))

    @overload
    async def batch(
        self,
        operations: Iterable[Operation[T]],
        *,
        timeout: float | None = None,
        return_exceptions: Literal[False] = False,
    ) -> list[T]: ...
    @overload
    async def batch(
        self,
        operations: Iterable[Operation[T]],
        *,
        timeout: float | None = None,
        return_exceptions: bool,
    ) -> list[T | PairingdError]: ...
    async def batch(
        self,
        operations: Iterable[Operation[T]],
        *,
        timeout: float | None = None,
        return_exceptions: bool = False,
    ) -> list[Any]:
        """As Client.batch."""
        return await self._drive(self._session.batch(operations, timeout, return_exceptions))

    async def suites(self, *, timeout: float | None = None) -> dict[str, Suite]:
        """As Client.suites."""
        return await self._drive(self._session.suites(timeout))

    async def group(
        self, suite: str | None = None, *, timeout: float | None = None
    ) -> AsyncPairingGroup:
        """As Client.group."""
        spaces = await self._drive(self._spaces_of(suite, timeout))
        return AsyncPairingGroup(self._session, spaces, self._drive)

    async def close(self) -> None:
        """As Client.close."""
        for channel in self._channels.take_all():
            await channel.close()

    async def __aenter__(self) -> "AsyncClient":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _drive(self, steps: Steps[T]) -> T:
        try:
            step = next(steps)
            while True:
                step = steps.send(await self._take(step))
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]

    async def _take(self, step: Call | float) -> bytes | grpc.RpcError:
        if not isinstance(step, Call):
            await asyncio.sleep(step)
            return b""
        try:
            with self._channels.lend(step.replica) as channel:
                method: Callable[..., Awaitable[bytes]] = channel.unary_unary(step.path)
                return await method(step.request, timeout=step.timeout, metadata=step.metadata)
        except grpc.RpcError as failure:
            return failure
        finally:
            for channel in self._channels.take_spent():
                await channel.close()
