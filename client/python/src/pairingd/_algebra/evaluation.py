"""Carries out a Plan, with one batch for each round. No request declares its operands public."""

import copy
import hmac
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias, TypeVar

from pairingd import _errors
from pairingd._algebra.expressions import Node, leaf
from pairingd._algebra.operands import Exposure, Literal, Operand, scalar_bytes
from pairingd._algebra.planning import Job, Plan
from pairingd._algebra.spaces import Space, Spaces
from pairingd._errors import PairingdError
from pairingd._session import Session, Steps
from pairingd.v1 import pairing_pb2 as pb

T = TypeVar("T")
Drive: TypeAlias = Callable[[Steps[Any]], Any]

# At least what a request takes besides its terms, and a term besides its elements and scalar.
_REQUEST_FRAMING = 128
_TERM_FRAMING = 48


class Evaluator:
    """Evaluates one suite's nodes for one client. `drive` runs steps, unless that needs await."""

    def __init__(self, session: Session, spaces: Spaces, drive: Drive | None) -> None:
        self._session = session
        self._gt = spaces.gt
        self._drive = drive

    def wait(self, steps: Steps[T]) -> T:
        """Runs the steps now. With an AsyncClient, they must need no call."""
        if self._drive is not None:
            return self._drive(steps)  # type: ignore[no-any-return]
        try:
            next(steps)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        raise RuntimeError(
            "with an AsyncClient, bytes() and == need elements that are evaluated: first"
            " `await g.evaluate(...)`, or use `await g.encode(...)` or `await g.equal(...)`"
        )

    def outcomes(
        self, nodes: Sequence[Node], timeout: float | None = None
    ) -> Steps[list[bytes | PairingdError]]:
        """Returns each node's bytes, or the error of an operand that it needs."""
        deadline = self._session.deadline(timeout)
        errors: dict[Node, PairingdError] = {}
        if roots := [node for node in nodes if node.data is None]:
            limits = (yield from self._session.server(deadline)).limits
            plan = Plan(roots, self._gt.suite.order, self._capacity(limits))
            for jobs in plan.rounds:
                yield from self._run(jobs, deadline)
            for node, (result, operand) in plan.goals.items():
                if isinstance(result.outcome, PairingdError):
                    errors[node] = result.outcome
                else:
                    result.ready = operand.ready = 0
                    node.settle(operand, result.outcome)
            for node in plan.walked:
                node.walks += 1
        return [copy.copy(errors[node]) if node.data is None else node.data for node in nodes]

    def verdicts(
        self, pairs: Sequence[tuple[Node, Node]], timeout: float | None = None
    ) -> Steps[list[bool | PairingdError]]:
        """Returns whether the nodes of each pair are equal, or the error of an operand."""
        sides: list[Node] = []
        for left, right in pairs:
            if left.data is None and right.data is None:
                # One operation, in which all the pairings share a final exponentiation.
                sides += Node(left.space, ((1, left), (-1, right))), identity(left.space)
            else:
                sides += left, right
        outcomes = yield from self.outcomes(sides, timeout)
        return list(map(_verdict, outcomes[::2], outcomes[1::2]))

    def _capacity(self, limits: pb.Limits) -> int:
        """Returns the weight that is sure to fit in one operation."""
        term = 2 * self._gt.unit + self._gt.scalar_size + _TERM_FRAMING
        by_bytes = (limits.max_message_bytes - _REQUEST_FRAMING) // term
        return max(2, min(limits.max_items - 1, by_bytes))

    def _run(self, jobs: list[Job], deadline: float) -> Steps[None]:
        requests, sent = [], []
        for write, together in _operations(jobs):
            try:
                requests.append(write(together))
                sent.append(together)
            except PairingdError as error:
                _fail(together, error.with_traceback(None))
        answers = yield from self._session.exchange(requests, deadline)
        for together, answer in zip(sent, answers, strict=True):
            if answer.HasField("error"):
                _fail(together, _explain(answer.error, together[0].result.space))
            elif answer.HasField("blind"):
                for job, value in zip(together, answer.blind.values, strict=True):
                    job.result.outcome = value
            else:
                together[0].result.outcome = answer.multiply.point or answer.product.value


def identity(space: Space) -> Node:
    data = space.identities[space.default_encoding]
    return leaf(Literal(space, Exposure.FIXED, space.default_encoding, data), data)


def _verdict(left: bytes | PairingdError, right: bytes | PairingdError) -> bool | PairingdError:
    if isinstance(left, PairingdError):
        return left
    return right if isinstance(right, PairingdError) else hmac.compare_digest(left, right)


def _operations(jobs: list[Job]) -> Iterator[tuple[Callable[[list[Job]], pb.Operation], list[Job]]]:
    """Yields a writer and the jobs of each operation. The powers of one base make one Blind."""
    powers: dict[tuple[Operand, object], list[Job]] = {}
    for job in jobs:
        if job.result.space.group or len(job.terms) > 1:
            yield _write_sum, [job]
        else:
            [base] = job.terms
            powers.setdefault((base, job.result.encoding), []).append(job)
    for (base, _), together in powers.items():
        if any(abs(job.terms[base]) > 1 for job in together):
            yield _write_blind, together
        else:
            yield from ((_write_sum, [job]) for job in together)


def _write_sum(jobs: list[Job]) -> pb.Operation:
    [(terms, result)] = jobs
    space, operation = result.space, pb.Operation()
    request: pb.MultiplyRequest | pb.ProductRequest
    if space.group:
        request = operation.multiply
        request.group = space.group.value
        add_term = request.terms.add
        for point, c in terms.items():
            if c > 1:
                add_term(point=point.message(), scalar=scalar_bytes(c, space))
            else:
                add_term(point=point.message(), negate=c < 0)
    else:
        request = operation.product
        for base, c in terms.items():
            exponent = scalar_bytes(c, space) if c > 1 else None
            request.factors.add(base=base.message(), exponent=exponent, invert=c < 0)
    _describe(request, result)
    return operation


def _write_blind(jobs: list[Job]) -> pb.Operation:
    [base] = jobs[0].terms
    exponents = [scalar_bytes(job.terms[base], base.space) for job in jobs]
    request = pb.BlindRequest(base=base.message(), exponents=exponents)
    if base.exposure is Exposure.SECRET:
        request.base.cache = pb.CACHE_POLICY_BYPASS
    _describe(request, jobs[0].result)
    return pb.Operation(blind=request)


def _describe(
    request: pb.MultiplyRequest | pb.ProductRequest | pb.BlindRequest, result: Literal
) -> None:
    request.suite = result.space.suite.name
    request.encoding = result.encoding.value
    # Decoding has refused the identities that the caller does not allow.
    request.allow.identity = True


def _fail(jobs: list[Job], error: PairingdError) -> None:
    for job in jobs:
        job.result.outcome = error


def _explain(refusal: pb.Error, space: Space) -> PairingdError:
    """Blames the call that made the operand, since the caller never saw the request."""
    error = _errors.from_result(refusal)
    cause = error.message.partition(": ")[2]
    if ".hash." in error.field:
        error.field = error.field.rpartition(".")[2]
        error.message = f"{error.field}: {cause}"
    elif error.reason.startswith(("POINT_", "VALUE_")):
        name = "g1" if ".g1" in error.field else "g2" if ".g2" in error.field else space.name
        error.field = "data"
        error.message = f"data: {cause}, in decode_{name.lower()}"
    error.args = (error.message,)
    return error
