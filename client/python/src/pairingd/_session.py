"""All that the two clients share. It does no I/O: a generator asks for each call and each wait."""

import time
from collections.abc import Generator, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import grpc
from google.protobuf.message import DecodeError, Message

from pairingd import _errors, _route, _splitting
from pairingd._addresses import Address
from pairingd._errors import InvalidArgumentError, PairingdError
from pairingd._messages import Sizes
from pairingd._operations import Operation
from pairingd._options import Retry
from pairingd._replicas import Attempts, Rota
from pairingd._suites import Suite, read_suite
from pairingd.v1 import pairing_pb2 as pb

T = TypeVar("T")
M = TypeVar("M", bound=Message)

_SERVICE = "/pairingd.v1.PairingService"
_OVER_A_LIMIT = ("MESSAGE_TOO_LARGE", "TOO_MANY_ITEMS")
# Three years. A much later deadline overflows in gRPC, and the call fails at once.
_LONGEST_SECONDS = 1e8
# How long a probe of a failed replica waits. A slower connection is ready for the next probe.
_PROBE_SECONDS = 0.25


class Call(NamedTuple):
    """Answered with the response's bytes, or with gRPC's error."""

    replica: int
    path: str
    request: bytes
    metadata: tuple[tuple[str, str], ...]
    timeout: float


# A float is a number of seconds to wait, and is answered with anything.
Steps: TypeAlias = Generator[Call | float, bytes | grpc.RpcError, T]


def _unfit(method: str) -> PairingdError:
    return PairingdError(
        f"the answer to {method} does not fit its request", grpc.StatusCode.INTERNAL
    )


class Session:
    """Safe to share between threads."""

    def __init__(
        self, addresses: Sequence[Address], suite: str, timeout: float, retry: Retry, route: bool
    ) -> None:
        self._addresses = addresses
        self.suite = suite
        self._timeout = timeout
        self._retry = retry
        self._route = route
        self._rota = Rota(len(addresses))
        self._server: pb.ListSuitesResponse | None = None
        self.deadline(None)

    def suites(self, timeout: float | None) -> Steps[dict[str, Suite]]:
        server = yield from self._list_suites(self.deadline(timeout))
        return {suite.name: read_suite(suite) for suite in server.suites}

    def run(self, operation: Operation[T], timeout: float | None) -> Steps[T]:
        [outcome] = yield from self._outcomes([operation], timeout)
        if isinstance(outcome, PairingdError):
            raise outcome
        return outcome

    def batch(
        self, operations: Iterable[Operation[T]], timeout: float | None, return_exceptions: bool
    ) -> Steps[list[Any]]:
        outcomes = yield from self._outcomes(list(operations), timeout)
        return _errors.numbered(outcomes, return_exceptions)

    def server(self, deadline: float) -> Steps[pb.ListSuitesResponse]:
        """Returns the suites and limits, as they were last heard."""
        return self._server or (yield from self._list_suites(deadline))

    def exchange(self, requests: Sequence[pb.Operation], deadline: float) -> Steps[list[pb.Result]]:
        """Returns each request's result, from as few messages as the limits allow."""
        splitter = _splitting.Splitter((yield from self.server(deadline)))
        results = [pb.Result() for _ in requests]
        for pieces in splitter.messages(enumerate(requests)):
            answers = yield from self._send([piece.operation for piece in pieces], deadline)
            for piece, answer in zip(pieces, answers, strict=True):
                _splitting.join(results[piece.owner], piece, answer)
        return results

    def deadline(self, timeout: float | None) -> float:
        seconds = self._timeout if timeout is None else timeout
        if not seconds > 0:
            raise ValueError("timeout: must be a positive number of seconds")
        return time.monotonic() + min(seconds, _LONGEST_SECONDS)

    def _list_suites(self, deadline: float) -> Steps[pb.ListSuitesResponse]:
        request = pb.ListSuitesRequest()
        self._server = yield from self._call("ListSuites", request, pb.ListSuitesResponse, deadline)
        return self._server

    def _outcomes(
        self, operations: Sequence[Operation[T]], timeout: float | None
    ) -> Steps[list[T | PairingdError]]:
        deadline = self.deadline(timeout)
        server = yield from self.server(deadline)
        served = {suite.name: suite for suite in server.suites}
        sizes: dict[str, Sizes] = {}
        results: dict[int, pb.Result] = {}
        requests: dict[int, pb.Operation] = {}
        for index, operation in enumerate(operations):
            if not isinstance(operation, Operation):
                raise TypeError(f"operation {index}: is a {type(operation).__name__}")
            suite = self.suite if operation.suite is None else operation.suite
            if suite not in sizes:
                sizes[suite] = Sizes(served.get(suite, pb.Suite()))
            try:
                requests[index] = operation._write(suite, sizes[suite])
            except InvalidArgumentError as error:
                results[index] = pb.Result(error=_errors.to_result(error))
        answers = yield from self.exchange(list(requests.values()), deadline)
        results.update(zip(requests, answers, strict=True))
        return [
            _errors.from_result(results[index].error)
            if results[index].HasField("error")
            else operation._read(results[index])
            for index, operation in enumerate(operations)
        ]

    def _send(self, operations: list[pb.Operation], deadline: float) -> Steps[Sequence[pb.Result]]:
        route = _route.route_of(operations) if self._route else None
        if len(operations) == 1:
            # As a call of its own, so that the server's metrics name its method.
            name = operations[0].WhichOneof("request") or ""
            result = pb.Result()
            request, response = getattr(operations[0], name), getattr(result, name)
            try:
                yield from self._check_size(request, deadline)
                answer = yield from self._call(
                    name.title(), request, type(response), deadline, route
                )
                response.CopyFrom(answer)
                response.SetInParent()
            except InvalidArgumentError as error:
                result.error.CopyFrom(_errors.to_result(error))
            results: Sequence[pb.Result] = [result]
        else:
            batch = pb.BatchRequest(operations=operations)
            try:
                answers = yield from self._call("Batch", batch, pb.BatchResponse, deadline, route)
            except InvalidArgumentError as error:
                if error.reason not in _OVER_A_LIMIT:
                    raise
                # Errors may be longer than the results that they replace.
                half = len(operations) // 2
                first = yield from self._send(operations[:half], deadline)
                return [*first, *(yield from self._send(operations[half:], deadline))]
            results = answers.results
        if len(results) != len(operations) or not all(map(_answers, results, operations)):
            raise _unfit("a call")
        return results

    def _check_size(self, request: Message, deadline: float) -> Steps[None]:
        """Refuses a request that is too long, which a server would cut off without a reason.

        It first asks for the limit again, since that may have been raised.
        """
        size, server = request.ByteSize(), self._server
        if server is None or size > server.limits.max_message_bytes:
            limit = (yield from self._list_suites(deadline)).limits.max_message_bytes
            if size > limit:
                raise _errors.too_large(f"it has {size} bytes, and the limit is {limit}")

    def _call(
        self,
        method: str,
        request: Message,
        response: type[M],
        deadline: float,
        route: str | None = None,
    ) -> Steps[M]:
        payload = request.SerializeToString()
        metadata = () if route is None else ((_route.HEADER, route),)
        if (suspect := self._rota.take_probe()) is not None:
            patience = min(_PROBE_SECONDS, _left(deadline) / 10)
            yield from self._attempt(Call(suspect, f"{_SERVICE}/ListSuites", b"", (), patience))
        attempts = Attempts(self._rota.order(), self._retry, deadline)
        while True:
            call = Call(
                attempts.replica, f"{_SERVICE}/{method}", payload, metadata, _left(deadline)
            )
            answer = yield from self._attempt(call)
            if isinstance(answer, bytes):
                try:
                    return response.FromString(answer)
                except DecodeError:
                    raise _unfit(method) from None
            if answer.reason in _OVER_A_LIMIT:
                self._server = None  # The limits may have been lowered since.
            yield attempts.after(answer)

    def _attempt(self, call: Call) -> Steps[bytes | PairingdError]:
        answer = yield call
        if isinstance(answer, bytes):
            self._rota.note(call.replica, None)
            return answer
        error = _errors.from_call(answer, self._addresses[call.replica].name)
        self._rota.note(call.replica, error)
        return error


def _left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0)


def _answers(result: pb.Result, operation: pb.Operation) -> bool:
    return result.HasField("error") or (
        result.WhichOneof("response") == operation.WhichOneof("request")
        and len(result.blind.values) == len(operation.blind.exponents)
    )
