"""Every call against a real server, with expected values from the vectors or from algebra."""

import asyncio
import concurrent.futures
import enum
import json
import logging
import multiprocessing
import os
import pickle
import re
import subprocess
import sys
import textwrap

import grpc
import pytest

import pairingd as pd
from pairingd._messages import Sizes
from pairingd.v1 import pairing_pb2 as pb
from tests.support.server_process import ROOT, serve

unhex = bytes.fromhex
G = pd.GENERATOR
E = pd.Pairing(G, G)
IDENTITY = unhex("c0" + "00" * 47)
G1 = unhex(
    "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"
)


def known_answers(suite):
    """Returns operations and their results."""
    options = {"suite": suite["suite"], "allow_unreduced_scalars": True, "allow_identity": True}
    cases = []
    for case in suite["pair"]:
        g1, g2 = unhex(case["g1"]), unhex(case["g2"])
        cases.append((pd.Pair(g1, g2, encoding=pd.Encoding.FULL, **options), unhex(case["full"])))
        product = pd.Product([unhex(case["full"])], encoding=pd.Encoding.T2, **options)
        cases.append((product, unhex(case["t2"])))
    for case in suite["blind"]:
        base = pd.Pairing(unhex(case["g1"]), unhex(case["g2"]))
        exponents = [int(case["exponent"], 16), unhex(case["exponent"])]
        blind = pd.Blind(base, exponents, encoding=pd.Encoding.T2, **options)
        cases.append((blind, [unhex(case["t2"])] * 2))
        check = pd.Check([pd.Factor(base, exponents[0])], [unhex(case["t2"])], **options)
        cases.append((check, True))
    for case in suite["multiply"]:
        term = pd.Term(unhex(case["point"]), int(case["scalar"], 16))
        multiply = pd.Multiply(pd.Group[case["group"].upper()], [term], **options)
        cases.append((multiply, unhex(case["result"])))
    return [operation for operation, _ in cases], [result for _, result in cases]


def test_every_suite_gives_its_known_answers(client, vectors):
    suites = client.suites()
    assert suites.keys() == vectors.keys()
    for name, suite in vectors.items():
        assert suites[name].order == int(suite["order"], 16)
        assert suites[name].g2_generator == unhex(suite["g2"])
        assert suites[name].encodings[pd.Encoding.T2] == len(unhex(suite["pair"][0]["t2"]))
        generators = (len(suites[name].g1_generator), len(suites[name].g2_generator))
        assert generators in suites[name].point_encodings.values()
        operations, results = known_answers(suite)
        assert client.batch(operations) == results, name
    assert suites["ss3-97"].security == pd.Security.BROKEN < suites["bls12-381"].security


def test_every_encoding_of_the_api_has_a_name():
    assert {encoding.value for encoding in pd.Encoding} == set(pb.Encoding.values())
    assert {encoding.value for encoding in pd.PointEncoding} == set(pb.PointEncoding.values())


def test_operations_run_alone(client, vectors):
    operations, results = known_answers(vectors["bls12-381"])
    assert [client.run(operation) for operation in operations] == results


def test_asyncio_gives_the_same_answers_and_errors(server, vectors):
    operations, results = known_answers(vectors["bn254"])

    async def main():
        async with pd.AsyncClient(server.address, suite="bn254") as client:
            assert await asyncio.gather(*map(client.run, operations)) == results
            assert await client.batch(operations) == results
            assert await client.blind(E, [1]) == [await client.pair(G, G)]
            assert await client.product([E]) == unhex(vectors["bn254"]["pair"][0]["t6"])
            assert await client.check([E]) is False
            generator = (await client.suites())["bn254"].g1_generator
            assert await client.multiply(pd.Group.G1, [G]) == generator
            with pytest.raises(pd.InvalidArgumentError) as raised:
                await client.pair(G, b"?")
            assert (raised.value.reason, raised.value.field) == ("WRONG_LENGTH", "g2")

    asyncio.run(main())


def test_operand_options_reach_the_server(client):
    point = pd.Hashed(b"m", b"tag")
    long = client.multiply(pd.Group.G1, [point], encoding=pd.PointEncoding.EIP2537)
    same = pd.Encoded(long, encoding=pd.PointEncoding.EIP2537, fixed=True)
    terms = [same, pd.Term(point, negate=True)]
    assert client.multiply(pd.Group.G1, terms, allow_identity=True) == IDENTITY
    value = pd.Value(client.pair(G, G, encoding=pd.Encoding.GNARK), encoding=pd.Encoding.GNARK)
    assert client.check([value, pd.Factor(E, invert=True)])
    assert client.check([pd.Factor(E, 0)])
    assert not client.check([value], [pd.Factor(E, 2)])
    assert client.batch([]) == []


def test_only_bn254_hashes_with_keccak(client):
    known = json.loads((ROOT / "tests/vectors/hash/keccak.json").read_text())["suites"]["bn254"][1]
    message, dst = known["message"].encode(), known["dst"].encode()
    point = pd.Hashed(message, dst, function=pd.HashFunction.KECCAK_256)
    assert client.multiply(pd.Group.G1, [point], suite="bn254").hex() == known["g1"]
    with pytest.raises(pd.InvalidArgumentError) as raised:
        client.pair(point, G)
    assert (raised.value.reason, raised.value.field) == ("UNSUPPORTED_HASH", "g1.hash.function")


@pytest.mark.parametrize("suite", ["bls12-381", "bn254", "ss3-97"])
@pytest.mark.parametrize("group", pd.Group)
@pytest.mark.parametrize("public", [False, True])
def test_a_sum_is_the_multiple_that_its_logarithms_give(client, suite, group, public):
    def total(point, **options):
        return client.multiply(group, [point], suite=suite, public_operands=public, **options)

    def times(n, **options):
        return total(pd.Term(G, n), **options)

    order = client.suites()[suite].order
    points = [times(n) for n in range(1, 11)]
    scalars = [order - 1, b"\x01\x00", *[0] * 7, 3]
    include = [n in (2, 9, 10) for n in range(1, 11)]
    assert total(pd.PointSum(points)) == times(55)
    assert total(pd.PointSum(points, scalars, fixed=True)) == times(-1 + 512 + 30)
    assert total(pd.PointSum(points, scalars, include=include)) == times(512 + 30)
    packed = (2).to_bytes((order.bit_length() + 7) // 8, "big") * 10
    assert total(pd.PointSum(b"".join(points), packed, include=b"\x02\x03")) == times(42)
    long = {"encoding": pd.PointEncoding.UNCOMPRESSED}
    assert total(pd.PointSum([times(2, **long)] * 2, **long)) == points[3]


def test_public_checks_keep_their_own_verdicts_across_messages():
    def is_multiple(count, n):
        left = pd.Pairing(pd.PointSum([G1] * count, fixed=True), G)
        return pd.Check([left], [pd.Factor(E, n)], public_operands=True)

    checks = [is_multiple(20, 19 + i % 3) for i in range(12)]
    with (
        serve("--max_items=10", "--max_message_bytes=4096") as small,
        pd.Client(small.address) as limited,
    ):
        too_long, *verdicts = limited.batch([is_multiple(90, 90), *checks], return_exceptions=True)
    assert too_long.reason == "MESSAGE_TOO_LARGE"
    assert verdicts == [False, True, False] * 4


def test_operands_are_public_only_on_request():
    """No answer shows this, so it looks at the request."""
    kinds = {"product": [[E]], "check": [[E]], "multiply": [pd.Group.G1, [G]]}
    for kind, operands in kinds.items():
        for options in ({}, {"public_operands": True}):
            operation = getattr(pd, kind.title())(*operands, **options)
            request = getattr(operation._write("s", Sizes(pb.Suite())), kind)
            assert request.public_operands == bool(options)


@pytest.mark.parametrize(
    ("operation", "reason", "field"),
    [
        (pd.Pair(pd.PointSum([G1, IDENTITY]), G), "IDENTITY_NOT_ALLOWED", "g1.sum.points[1]"),
        (pd.Pair(pd.PointSum([G1[:47], G1[47:] + G1]), G), "WRONG_LENGTH", "g1.sum.points[0]"),
        (pd.Pair(pd.PointSum([G1, G1 + G1]), G), "WRONG_LENGTH", "g1.sum.points[1]"),
        (pd.Pair(G, pd.PointSum([G1, G1])), "WRONG_LENGTH", "g2.sum.points[0]"),
        (pd.Pair(pd.PointSum([G1] * 2, [1, 2**255]), G), "SCALAR_NOT_REDUCED", "g1.sum.scalars[1]"),
        (pd.Pair(pd.PointSum([G1] * 2, [1, 2**256]), G), "WRONG_LENGTH", "g1.sum.scalars[1]"),
        (pd.Pair(pd.PointSum([G1] * 2, [1, b""]), G), "WRONG_LENGTH", "g1.sum.scalars[1]"),
        (pd.Pair(pd.PointSum([G1], []), G), "WRONG_LENGTH", "g1.sum.scalars"),
        (pd.Pair(pd.PointSum([G1] * 2, include=[True]), G), "WRONG_LENGTH", "g1.sum.include"),
        (pd.Pair(pd.PointSum([G1], [1]), G, suite="bls"), "UNKNOWN_SUITE", "suite"),
        (pd.Pair(IDENTITY, G), "IDENTITY_NOT_ALLOWED", "g1"),
        (pd.Pair(G, G, suite="bls"), "UNKNOWN_SUITE", "suite"),
        (pd.Blind(E, [1, 2**255]), "SCALAR_NOT_REDUCED", "exponents[1]"),
        (pd.Blind(E, [1, -1]), "SCALAR_NOT_REDUCED", "exponents[1]"),
        (pd.Blind(E, [2**600]), "WRONG_LENGTH", "exponents[0]"),
        (pd.Blind(E, []), "MISSING_FIELD", "exponents"),
        (pd.Check([E, pd.Pairing(G, b"")]), "WRONG_LENGTH", "left[1].base.pairing.g2"),
    ],
)
def test_errors_carry_their_reason_and_field(client, operation, reason, field):
    with pytest.raises(pd.InvalidArgumentError, match=reason) as alone:
        client.run(operation)
    with pytest.raises(pd.InvalidArgumentError, match="operation 1") as raised:
        client.batch([pd.Check([E], [E]), operation])
    good, returned = client.batch([pd.Check([E], [E]), operation], return_exceptions=True)
    assert good is True
    for error in (alone.value, raised.value, returned, pickle.loads(pickle.dumps(returned))):
        assert (error.reason, error.field) == (reason, field)
        assert error.code == grpc.StatusCode.INVALID_ARGUMENT
    assert (alone.value.index, returned.index) == (None, 1)


@pytest.mark.parametrize(
    ("operation", "path"),
    [
        (pd.Pair("97f1", G), "g1"),
        (pd.Pair(G, pd.Hashed("text", b"tag")), "g2.message"),
        (pd.Pair(G, pd.Hashed(b"m", b"tag", function="keccak256")), "g2.function"),
        (pd.Blind(E, b"\x01\x02"), "exponents"),
        (pd.Blind(E, 5), "exponents"),
        (pd.Pair(pd.PointSum([G1, G]), G), "g1.points[1]"),
        (pd.Pair(pd.PointSum([G1], 5), G), "g1.scalars"),
        (pd.Pair(pd.PointSum([G1] * 2, include=[0, 1]), G), "g1.include[0]"),
        (pd.Check([E], iter([E])), "right"),
        (pd.Blind(E, [1.0]), "exponents[0]"),
        (pd.Blind(E, [True]), "exponents[0]"),
        (pd.Product([(G, G)]), "factors[0].base"),
        (pd.Multiply(pd.Group.G1, [7]), "terms[0].point"),
        (pd.Multiply("g1", [G]), "group"),
        (pd.Pair(G, G, encoding="t2"), "encoding"),
        (pd.Multiply(pd.Group.G1, [G], encoding=pd.Encoding.T2), "encoding"),
        (pd.Blind(pd.Pairing(G, G, cache=False), [1]), "base.cache"),
    ],
)
def test_a_wrong_type_is_named(client, operation, path):
    with pytest.raises(TypeError, match="^" + re.escape(path + ": must be")):
        client.run(operation)


@pytest.mark.parametrize(
    ("operation", "message"),
    [
        (pd.Pair(IDENTITY, G), "g1: is the identity; set allow_identity=True "),
        (pd.Multiply(pd.Group.G1, [pd.Term(G, 0)]), "terms: .* set allow_identity=True "),
        (pd.Blind(E, [2**255]), r"exponents\[0\]: .* set allow_unreduced_scalars=True "),
        (pd.Blind(pd.Value(b"", encoding=pd.Encoding.SM9), [1]), "base.encoding: "),
        (pd.Blind(pd.Value(b""), [1]), "base: "),
        (pd.Blind(pd.Pairing(G, pd.Hashed(b"", b"")), [1]), "base.g2.dst: "),
        (pd.Pair(pd.PointSum([G1], [-1]), G), r"g1.scalars\[0\]: "),
    ],
)
def test_a_message_has_pythons_keywords(client, operation, message):
    for error in (
        pytest.raises(pd.InvalidArgumentError, client.run, operation).value,
        *client.batch([operation, operation], return_exceptions=True),
    ):
        assert re.match(message, error.message)


def test_an_error_does_not_pass_for_a_verdict(server, client):
    checks = [pd.Check([E], [E]), pd.Check([E], [pd.Pairing(G, b"forged")])]

    async def gather():
        async with pd.AsyncClient(server.address) as other:
            return await asyncio.gather(*map(other.run, checks), return_exceptions=True)

    for results in (client.batch(checks, return_exceptions=True), asyncio.run(gather())):
        assert isinstance(results[1], pd.InvalidArgumentError)
        assert list(map(bool, results)) == [True, False]


def pair_badly(address):
    with pd.Client(address) as client:
        return client.pair(G, b"?")


def test_executors_and_logs_still_see_an_error(server, caplog):
    with concurrent.futures.ThreadPoolExecutor(1) as threads:
        with pytest.raises(pd.InvalidArgumentError) as raised:
            threads.submit(pair_badly, server.address).result()
        assert threads.submit(all, [raised.value]).result() is False
    spawn = multiprocessing.get_context("spawn")
    with concurrent.futures.ProcessPoolExecutor(1, spawn) as processes:
        call = f"import pairingd as pd; pd.Client({server.address!r}).pair(pd.GENERATOR, b'?')"
        pytest.raises(pd.InvalidArgumentError, processes.submit(exec, call, {}).result)
    raised.value.__cause__ = KeyError("the cause")
    logging.getLogger().error("failed", exc_info=raised.value)
    assert "WRONG_LENGTH" in caplog.text and "the cause" in caplog.text


@pytest.mark.parametrize(
    "make",
    [
        lambda big: pd.Pair(G, pd.Hashed(big, b"tag")),
        lambda big: pd.Blind(big, range(1, 5000)),
        lambda big: pd.Blind(E, [1, big, 2]),
    ],
)
def test_an_operand_over_the_limit_fails_alone(client, make):
    huge = make(bytes(9_000_000))
    with pytest.raises(pd.InvalidArgumentError, match="max_message_bytes.*4194304"):
        client.run(huge)
    first, error, last = client.batch(
        [pd.Check([E], [E]), huge, pd.Check([E])], return_exceptions=True
    )
    assert (first, error.reason, error.index, last) == (True, "MESSAGE_TOO_LARGE", 1, False)


def test_a_client_learns_the_limits_of_a_restarted_server(tmp_path_factory):
    address = f"unix:{tmp_path_factory.mktemp('s')}/s"
    patient = pd.Retry(max_attempts=100, max_total_wait=30)
    long = pd.Pair(G, pd.Hashed(bytes(3_000_000), b"tag"))
    with pd.Client(address, retry=patient) as client:
        with serve(f"--listen={address}"):
            value = client.run(long)
        with serve(f"--listen={address}", "--max_message_bytes=4096"):
            for _ in range(2):
                with pytest.raises(pd.InvalidArgumentError, match="MESSAGE_TOO_LARGE"):
                    client.run(long)
            assert client.batch([pd.Check([E], [E])] * 200) == [True] * 200
        with serve(f"--listen={address}"):
            assert client.run(long) == value


def test_no_repr_shows_a_secret():
    secret = b"hush"
    operands = [pd.Encoded(secret), pd.Hashed(secret, b"tag"), pd.Value(secret)]
    operands += [pd.Pairing(secret, secret), pd.Factor(secret, secret), pd.Term(secret, secret)]
    operands += [pd.Pair(secret, secret), pd.Blind(secret, [secret]), pd.Product([secret])]
    operands += [pd.Check([secret], [secret]), pd.Multiply(pd.Group.G1, [secret])]
    operands += [pd.PointSum([secret], [secret], include=secret)]
    assert "hush" not in repr(operands)


@pytest.mark.parametrize("limit", ["--max_items=7", "--max_message_bytes=4096"])
def test_large_inputs_are_split(client, limit):
    exponents = list(range(1, 41))
    blind = pd.Blind(E, exponents, encoding=pd.Encoding.FULL)
    powers = [pd.Product([pd.Factor(E, k)], encoding=pd.Encoding.FULL) for k in exponents]
    expected = client.batch(powers)
    with serve(limit) as small, pd.Client(small.address) as limited:
        assert limited.batch([*powers, blind]) == [*expected, expected]
        with pytest.raises(pd.InvalidArgumentError, match=r"^exponents\[40\]: ") as raised:
            limited.blind(E, [*exponents, 2**255, *exponents, 2**255])
        assert raised.value.field == "exponents[40]"
        first, refused, last = limited.batch(
            [powers[0], pd.Product([E] * 500), powers[1]], return_exceptions=True
        )
        assert [first, last] == expected[:2]
        assert refused.reason in ("TOO_MANY_ITEMS", "MESSAGE_TOO_LARGE")


def test_a_batch_that_only_its_errors_make_too_long_is_answered():
    with serve("--max_message_bytes=4096") as small, pd.Client(small.address) as limited:
        checks = [pd.Check([b"?"])] * 150
        *errors, last = limited.batch([*checks, pd.Check([E], [E])], return_exceptions=True)
    assert ([error.reason for error in errors], last) == (["WRONG_LENGTH"] * 150, True)


def test_every_encoding_is_split_within_the_limit(client):
    with (
        serve("--max_message_bytes=16384", "--allow_broken_suites") as small,
        pd.Client(small.address) as limited,
    ):
        for name, suite in client.suites().items():
            for encoding in (pd.Encoding.DEFAULT, *suite.encodings):
                options = {"suite": name, "encoding": encoding}
                value = client.pair(G, G, **options)
                if name in ("bls12-381", "ss3-97"):
                    count = 16384 // len(value) + 1
                    assert limited.blind(E, [1] * count, **options) == [value] * count
                # What the splitting takes a value's length to be.
                assert len(value) == suite.encodings.get(encoding, min(suite.encodings.values()))


def test_the_manual_names_every_member_of_every_enum():
    manual = (ROOT / "docs/python.md").read_text()
    for kind in vars(pd).values():
        if isinstance(kind, enum.EnumMeta):
            [row] = re.findall(rf"^\| `{kind.__name__}` .*", manual, re.MULTILINE)
            assert [member for member in kind if f"`{member.name}`" not in row] == []


@pytest.mark.parametrize("page", ["python.md", "python-operators.md"])
def test_the_manual_runs(server, page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    program = "\n".join(map(textwrap.dedent, blocks))
    environment = os.environ | {"PAIRINGD_SERVER": server.address}
    run = subprocess.run(
        [sys.executable, "-c", program],
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert run.returncode == 0, run.stderr
    assert run.stdout.splitlines() == re.findall(r"print\(.*\)  # (.*)", program) != []
