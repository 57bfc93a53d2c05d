"""The exceptions, and how they are made from a failed call or a failed operation."""

import contextlib
import re
import sys
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2, status_pb2

from pairingd.v1 import pairing_pb2 as pb

# The standard library's functions that ask `if error:` for "is there one?". If told no, an
# executor's future would swallow the error and return None, and a log would lose its traceback.
_ASK_FOR_PRESENCE = {
    ("concurrent.futures._base", "__get_result"),
    ("concurrent.futures.process", "process_result_item"),
    ("logging", "_log"),
    ("traceback", "__init__"),
}


class PairingdError(Exception):
    """A call or an operation that failed. No attribute quotes an operand.

    It is false, so that it cannot pass for a verdict among results.

    Attributes:
        code: The gRPC status code.
        reason: Stable, such as POINT_NOT_IN_SUBGROUP. Empty if pairingd did not make the error.
        field: The API's path to the field at fault, such as left[1].base.pairing.g2, or empty.
            The message has it in Python's names.
        index: The operation's place in its batch, or None.
        retry_after: The seconds that an overloaded server asked callers to wait, or None.
    """

    def __init__(
        self,
        message: str,
        code: grpc.StatusCode = grpc.StatusCode.UNKNOWN,
        reason: str = "",
        field: str = "",
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.reason = reason
        self.field = field
        self.index: int | None = None
        self.retry_after: float | None = None

    def __bool__(self) -> bool:
        asker = sys._getframe().f_back
        if asker is None:
            return False
        return (asker.f_globals.get("__name__"), asker.f_code.co_name) in _ASK_FOR_PRESENCE

    def __str__(self) -> str:
        place = "" if self.index is None else f"operation {self.index}: "
        return f"{place}{self.message} ({self.reason or self.code.name})"


class InvalidArgumentError(PairingdError, ValueError):
    """The same request will always fail."""


class UnavailableError(PairingdError):
    """No server could be reached, or had room, before the retries ran out."""


class DeadlineExceededError(PairingdError):
    """No answer came within the timeout."""


_CODES = {code.value[0]: code for code in grpc.StatusCode}
_CLASSES: dict[grpc.StatusCode, type[PairingdError]] = {
    grpc.StatusCode.INVALID_ARGUMENT: InvalidArgumentError,
    grpc.StatusCode.UNAVAILABLE: UnavailableError,
    grpc.StatusCode.RESOURCE_EXHAUSTED: UnavailableError,
    grpc.StatusCode.DEADLINE_EXCEEDED: DeadlineExceededError,
}


def make_error(
    message: str, code: grpc.StatusCode, reason: str = "", field: str = ""
) -> PairingdError:
    """Returns an exception of the class that suits the code."""
    return _CLASSES.get(code, PairingdError)(message, code, reason, field)


def refusal(field: str, cause: str, reason: str) -> PairingdError:
    """Returns the server's own kind of error, for an operand that the client refuses."""
    return make_error(f"{field}: {cause}", grpc.StatusCode.INVALID_ARGUMENT, reason, field)


def python_path(field: str) -> str:
    """Returns the keywords that lead to a field. In Python, an operand's class gives its form."""
    return re.sub(r"\.(pairing|value|hash|sum)\b", "", field).replace("value_encoding", "encoding")


def numbered(outcomes: list[Any], return_exceptions: bool) -> list[Any]:
    """Gives each error its index, and raises the first unless they are to be returned."""
    for index, outcome in enumerate(outcomes):
        if isinstance(outcome, PairingdError):
            outcome.index = index
            if not return_exceptions:
                raise outcome
    return outcomes


def too_large(sizes: str) -> PairingdError:
    """Returns the server's own kind of error, for a request that it would not even read."""
    message = f"the request is over the server's max_message_bytes: {sizes}"
    return make_error(message, grpc.StatusCode.INVALID_ARGUMENT, "MESSAGE_TOO_LARGE")


def from_result(error: pb.Error) -> PairingdError:
    """Returns the exception for one operation, with Python's keywords in its message."""
    code = _CODES.get(error.code, grpc.StatusCode.UNKNOWN)
    message = error.message.replace(error.field, python_path(error.field), 1)
    message = re.sub(r"\ballow\.(identity|unreduced_scalars)\b", r"allow_\1=True", message)
    return make_error(message, code, error.reason, error.field)


def to_result(error: PairingdError) -> pb.Error:
    """Returns the result that from_result reads."""
    return pb.Error(
        code=error.code.value[0], message=error.message, reason=error.reason, field=error.field
    )


def from_call(failure: grpc.RpcError, address: str) -> PairingdError:
    """Returns the exception for a failed call. Trailers that it cannot read are left out."""
    trailers = dict(tuple(failure.trailing_metadata() or ()))  # type: ignore[arg-type,var-annotated]
    info = error_details_pb2.ErrorInfo()
    with contextlib.suppress(DecodeError):
        status = status_pb2.Status.FromString(trailers.get("grpc-status-details-bin", b""))
        for detail in status.details:
            detail.Unpack(info)
    message = failure.details() or "the call failed"
    if failure.code() == grpc.StatusCode.RESOURCE_EXHAUSTED and "larger than max" in message:
        return too_large(message)
    if not info.reason:
        message = f"{address}: {message}"
    error = make_error(message, failure.code(), info.reason, info.metadata.get("field", ""))
    with contextlib.suppress(KeyError, ValueError):
        error.retry_after = int(trailers["grpc-retry-pushback-ms"]) / 1000
    return error
