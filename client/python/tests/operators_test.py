"""What operators compute and refuse. Expected values come from the vectors, or from logarithms."""

import asyncio
import concurrent.futures
import copy
import hashlib
import json
import math
import operator
import pickle
import random

import pytest

import pairingd as pd
from pairingd._algebra.scalars import hash_to_field
from tests.support.server_process import ROOT, serve

unhex = bytes.fromhex
E = pd.Pairing(pd.GENERATOR, pd.GENERATOR)


@pytest.fixture
def g(client):
    return client.group("bls12-381")


def with_logarithm(client, suite, group, n):
    """Returns the bytes of n times a generator, computed without operators."""
    if group == "gt":
        return client.blind(E, [n], suite=suite)[0]
    terms = [pd.Term(pd.GENERATOR, n)]
    return client.multiply(pd.Group[group.upper()], terms, suite=suite, allow_identity=True)


def test_every_suite_gives_its_known_answers(client, vectors):
    for name, suite in vectors.items():
        g = client.group(name)

        def point(group, text, g=g):
            return getattr(g, f"decode_{group}")(unhex(text), allow_identity=True)

        cases = [(g.pair(point("g1", c["g1"]), point("g2", c["g2"])), c) for c in suite["pair"][:3]]
        for case in suite["blind"][:4]:
            p, q, k = point("g1", case["g1"]), point("g2", case["g2"]), int(case["exponent"], 16)
            cases += [(g.pair(p, q) ** k, case), (g.pair(-p, -k * q), case)]
        values = g.encode((value for value, _ in cases), encoding=pd.Encoding.T2)
        assert values == [unhex(case["t2"]) for _, case in cases], name
        multiples = [
            int(c["scalar"], 16) * point(c["group"], c["point"]) for c in suite["multiply"]
        ]
        assert g.encode(multiples) == [unhex(case["result"]) for case in suite["multiply"]], name


def test_hashes_give_their_known_answers(client):
    suites = json.loads((ROOT / "tests/vectors/hash/rfc9380.json").read_text())["suites"]
    for name, cases in suites.items():
        g = client.group(name)
        for case in cases:
            source = case["message"].encode(), case["dst"].encode()
            points = g.hash_g1(*source), g.hash_g2(*source, secret=True).fixed()
            encoded = g.encode(points, encoding=pd.PointEncoding.UNCOMPRESSED)
            assert encoded == [unhex(case["g1"]), unhex(case["g2"])]


def test_hashing_to_a_scalar_is_hash_to_field(g):
    # RFC 9380, appendix J.1.2.
    p256 = 2**256 - 2**224 + 2**192 + 2**96 - 1
    u = 0xC7F96EADAC763E176629B09ED0C11992225B3A5AE99479760601CBD69C221E58
    assert hash_to_field(b"abc", b"QUUX-V01-CS02-with-P256_XMD:SHA-256_SSWU_NU_", p256) == u
    assert g.hash_scalar(b"abc", b"tag") == hash_to_field(b"abc", b"tag", g.order)
    # Section 5.3.3.
    short = hashlib.sha256(b"H2C-OVERSIZE-DST-" + b"t" * 256).digest()
    assert g.hash_scalar(b"", b"t" * 256) == g.hash_scalar(b"", short)


@pytest.mark.parametrize(
    ("suite", "flags"),
    [
        ("bls12-381", []),
        ("bn254", ["--max_items=5"]),
        ("sm9", ["--max_message_bytes=4096"]),
        ("ss3-97", []),
    ],
)
def test_random_programs_agree_with_their_logarithms(suite, flags):
    """Shares, fixes, decodes and evaluates at random, and passes through the identity."""
    draw = random.Random(suite)
    with serve("--allow_broken_suites", *flags) as server, pd.Client(server.address) as client:
        g = client.group(suite)
        pools = {"g1": [(g.g1, 1)], "g2": [(g.g2, 1)], "gt": [(g.gt, 1)]}
        for _ in range(700):
            group = draw.choice(list(pools))
            (x, m), (y, n) = draw.choice(pools[group][-6:]), draw.choice(pools[group])
            k = draw.choice([0, 1, -1, -5, g.order + 2, *(draw.getrandbits(300) for _ in range(6))])
            scalar = draw.choice([k, g.scalar(k)])
            fresh = with_logarithm(client, suite, group, k % g.order)
            z = getattr(g, f"decode_{group}")(fresh, allow_identity=True)
            if group == "gt":
                (p, a), (q, b) = draw.choice(pools["g1"][-6:]), draw.choice(pools["g2"][-6:])
                made = [(x * y, m + n), (x / y, m - n), (1 / x, -m), (x**scalar, m * k)]
                made += [(x * z, m + k), (g.pair(p, q), a * b), (x / g.pair(p, q), m - a * b)]
            else:
                made = [(x + y, m + n), (x - y, m - n), (-x, -m), (scalar * x, m * k), (x - x, 0)]
                made += [(x + z, m + k), (z - x, k - m), (x * 3 / 7, 3 * m * pow(7, -1, g.order))]
            x, m = draw.choice(made)
            pools[group].append((x.fixed() if draw.random() < 0.05 else x, m % g.order))
            if draw.random() < 0.03:
                assert (x == y) == ((m - n) % g.order == 0)
                assert bytes(x) == with_logarithm(client, suite, group, m % g.order)
        g.evaluate(x for pool in pools.values() for x, _ in pool)
        for group, pool in pools.items():
            assert [bytes(x) for x, _ in pool] == [
                with_logarithm(client, suite, group, n) for _, n in pool
            ]


def test_a_pairing_takes_a_sum_of_any_points(g, client):
    h = pd.Hashed(b"m", b"tag")
    total = client.multiply(pd.Group.G1, [pd.Term(h, 2), pd.Term(pd.GENERATOR, negate=True)])
    long = {"encoding": pd.PointEncoding.EIP2537}
    points = g.hash_g1(b"m", b"tag"), g.decode_g1(client.multiply(pd.Group.G1, [h], **long), **long)
    for point in points:
        assert bytes(g.pair(2 * point - g.g1, g.g2)) == client.pair(total, pd.GENERATOR)


def test_scalars_are_the_field_modulo_the_order(g):
    r, a, b = g.order, g.random(), g.random()
    m, n = int(a), int(b)
    assert 0 < m < r and m != n
    for combine in (operator.add, operator.sub, operator.mul):
        assert {int(combine(*pair)) for pair in ((a, b), (a, n), (m, b))} == {combine(m, n) % r}
    assert {int(x) * n % r for x in (a / b, a / n, m / b, a * b**-1, -a / -n)} == {m}
    assert (int(a**3), a**0, a ** (r - 1), g.scalar(-1), g.scalar(r)) == (m**3 % r, 1, 1, r - 1, 0)
    assert a != b and a == m + r and {a: 1}[a + 0] == 1 and a and not a - a
    assert bytes(g.scalar(1)) == bytes(31) + b"\1" and g.decode_scalar(bytes(a)) == a
    for divide in (lambda: a / 0, lambda: 1 / (a - a), lambda: (a - a) ** -1, lambda: g.g1 / r):
        pytest.raises(ZeroDivisionError, divide)
    for data, reason in ((r.to_bytes(32, "big"), "SCALAR_NOT_REDUCED"), (b"\1", "WRONG_LENGTH")):
        with pytest.raises(pd.InvalidArgumentError, match=f"^data: .*{reason}"):
            g.decode_scalar(data)


@pytest.mark.parametrize("suite", ["bls12-381", "sm9", "ssp-512"])
def test_the_identity_may_be_computed(client, suite):
    g = client.group(suite)
    p, e = g.hash_g1(b"m", b"tag"), g.gt
    zeros = g.evaluate(p - p, 0 * p, g.order * p, g.scalar(0) * p, sum([], g.identity_g1))
    assert {bytes(zero) for zero in zeros} == {with_logarithm(client, suite, "g1", 0)}
    ones = [e / e, e**0, g.pair(zeros[0], g.g2), g.pair(zeros[0] + zeros[1], g.g2), g.identity_gt]
    assert set(g.encode(ones)) == {with_logarithm(client, suite, "gt", 0)}
    assert g.pair(zeros[0] + g.g1, g.g2) == e
    assert p - p == 0 != p and e / e == 1 != e and 0 * g.g2 == g.identity_g2
    assert sum([p, p, p]) == 3 * p and math.prod([e, e]) == e**2


def test_a_truth_test_cannot_miss_the_identity(g):
    for x, neutral in ((g.g1 - g.g1, 0), (g.identity_g2, 0), (g.gt / g.gt, 1)):
        with pytest.raises(TypeError, match=f"compare it with {neutral}$"):
            bool(x)


def test_decoding_refuses_the_identity_in_every_encoding_unless_allowed(client):
    for name, suite in client.suites().items():
        g = client.group(name)
        cases = [(g.decode_gt, g.identity_gt, encoding) for encoding in suite.encodings]
        for encoding in suite.point_encodings:
            cases += (g.decode_g1, g.identity_g1, encoding), (g.decode_g2, g.identity_g2, encoding)
        for decode, identity, encoding in cases:
            [data] = g.encode(identity, encoding=encoding)
            assert decode(data, encoding=encoding, allow_identity=True) == identity
            is_plain = encoding in (pd.Encoding.FULL, pd.Encoding.T2, pd.Encoding.T6)
            with pytest.raises(pd.InvalidArgumentError, match="allow_identity=True"):
                decode(data) if is_plain else decode(data, encoding=encoding)


def test_no_invalid_string_of_the_vectors_gets_through(client, vectors):
    for name in ("bls12-381", "bn254", "ssp-512"):
        g = client.group(name)
        for case in vectors[name]["invalid"]:
            decode = getattr(g, "decode_" + case["kind"].replace("value", "gt"))
            with pytest.raises(pd.InvalidArgumentError) as raised:
                bytes(decode(unhex(case["bytes"]), allow_identity=True))
            assert raised.value.field == "data"


def test_a_bad_point_spoils_all_that_is_made_from_it_and_no_more(g):
    bad = g.decode_g1(b"\x80" + bytes(46) + b"\1")
    made = [bad, 0 * bad, bad - bad, bad.fixed(), (2 * bad).fixed() + g.g1, g.pair(bad, g.g2) ** 0]
    made += [g.pair(bad + g.g1, g.g2), g.pair(bad + g.hash_g1(b"m", b"tag"), g.g2)]
    for x in made:
        for use in (bytes, lambda x: x == x, lambda x: x != x):
            with pytest.raises(pd.InvalidArgumentError, match="^data: .*curve, in decode_g1"):
                use(x)
    equations = [(2 * g.g1, g.g1 + g.g1), *((x, x) for x in made), (g.gt, 1)]
    first, *errors, last = g.equal(equations, return_exceptions=True)
    assert (first, last) == (True, False)
    assert [(e.index, e.reason) for e in errors] == [(i, "POINT_NOT_ON_CURVE") for i in range(1, 9)]
    assert pytest.raises(pd.InvalidArgumentError, g.equal, equations).value.index == 1
    assert pytest.raises(pd.InvalidArgumentError, g.evaluate, g.gt, g.g1, made).value.index == 2


@pytest.mark.parametrize(
    "mistake",
    [
        *("P + Q", "P - Q", "P == Q", "P * P", "P + e", "e * P", "P * e", "e + e", "e == P"),
        *("P + 1", "P + a", "P ** 2", "2 / P", "2 * e", "a * e", "e ** e", "a ** a", "e == 0"),
        *("P * 1.0", "a + 1.0", "g.scalar('1')", "hash(P)", "P == a", "a == bytes(a)"),
        *("P + bytes(P)", "bytes(P) + P", "P == bytes(P)", "bytes(P) * a", "client.pair(P, Q)"),
        *("P != bytes(P).hex()", "a != bytes(a).hex()", "P - P == 0.0", "e / e != 1.0"),
        *("g.pair(Q, P)", "g.pair(P, P)", "g.pair(P, bytes(Q))", "g.pair(e, Q)"),
        *("P + bn.g1", "P == bn.g1", "bn.random() * P", "P / bn.random()", "e ** bn.random()"),
        *("a + bn.random()", "a == bn.random()", "e * bn.gt", "g.pair(P, bn.g2)", "P + other.g1"),
        *("g.evaluate(bn.g1)", "g.evaluate([b'x'])", "g.evaluate({1: P})", "g.equal([(P, Q)])"),
        *("g.hash_g1('text', b'tag')", "g.decode_g1('97f1')", "g.decode_g1(48)", "client.group(1)"),
        *("g.encode(P, encoding=pd.Encoding.T2)", "g.hash_g1(b'', b'tag', function='sha')"),
    ],
)
def test_mixing_is_a_type_error(server, client, g, mistake):
    with pd.Client(server.address) as second:
        names = {"pd": pd, "client": client, "g": g, "P": g.g1, "Q": g.g2, "e": g.gt}
        names |= {"a": g.random(), "bn": client.group("bn254"), "other": second.group()}
        pytest.raises(TypeError, eval, mistake, names)


def test_bad_arguments_are_named(client, g):
    with pytest.raises(pd.InvalidArgumentError, match="^suite: is unknown.*bls12-381"):
        client.group("bls")
    with pytest.raises(pd.InvalidArgumentError, match="^dst: must not be empty"):
        g.hash_g1(b"m", b"")
    with pytest.raises(pd.InvalidArgumentError, match="^data: has 96 bytes, not 48"):
        g.decode_g1(bytes(g.g2))
    with pytest.raises(pd.InvalidArgumentError, match="^encoding: is not an encoding of bls12-381"):
        g.encode(g.gt, encoding=pd.Encoding.SM9)
    with pytest.raises(pd.InvalidArgumentError, match="^function: "):
        bytes(2 * g.hash_g1(b"m", b"tag", function=pd.HashFunction.KECCAK_256))


def test_many_are_evaluated_in_the_order_given(client, g):
    p, e, a = 2 * g.g1, g.gt**3, g.scalar(4)
    assert list(map(id, g.evaluate([p, (a, iter([e]))], p))) == list(map(id, (p, a, e, p)))
    expected = [with_logarithm(client, None, *n) for n in (("g1", 2), ("gt", 3))]
    assert g.encode(a, [p, e]) == [(4).to_bytes(32, "big"), *expected]


def test_a_clients_groups_of_one_suite_mix(client, g):
    assert g.g1 + client.group().g1 == 2 * g.g1


def test_a_symmetric_suite_has_one_group_of_points(client):
    g = client.group("ssp-1536")
    p, q = g.hash_g1(b"p", b"tag"), g.hash_g2(b"q", b"tag")
    assert g.pair(p, q) == g.pair(q, p) != g.pair(p, p) != 1
    assert bytes(g.pair(p + q, p + q)) == bytes(g.pair(p, p) * g.pair(p, q) ** 2 * g.pair(q, q))
    assert g.g1 == g.g2 == g.decode_g2(bytes(g.g1))


def test_nothing_shows_or_stores_a_secret(g):
    a = g.random()
    secrets = [a, *g.evaluate(a * g.g1, a * g.g2, g.gt**a), g.hash_g1(b"hush", b"tag")]
    shown = ["scalar", "G1 point", "G2 point", "GT value", "G1 point"]
    for x, kind in zip(secrets, shown, strict=True):
        assert repr(x) == str(x) == f"{x}" == f"<{kind} of bls12-381>"
        assert copy.copy(x) is copy.deepcopy(x) is x
        with pytest.raises(TypeError, match="store bytes"):
            pickle.dumps(x)
    for mistake in (lambda: g.g1 + int(a), lambda: g.g1 + a, lambda: g.pair(bytes(a), g.g2)):
        message = str(pytest.raises(TypeError, mistake).value)
        assert not any(form in message for form in (str(int(a)), bytes(a).hex(), str(bytes(a))))


def test_threads_may_share_expressions(client, g):
    chain = [g.hash_g1(b"m", b"tag")]
    for _ in range(200):
        chain.append(chain[-1] + chain[0])
    random.Random(0).shuffle(order := list(range(200)))
    with concurrent.futures.ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda i: bytes(chain[i]), order))
    terms = (pd.Term(pd.Hashed(b"m", b"tag"), i + 1) for i in order)
    assert results == client.batch(pd.Multiply(pd.Group.G1, [term]) for term in terms)


def test_asyncio_evaluates_only_when_awaited(server, client):
    async def main():
        async with pd.AsyncClient(server.address) as other:
            g = await other.group()
            p, e = 2 * g.g1, g.gt**6
            for blocking in (lambda: bytes(p), lambda: p == g.g1):
                with pytest.raises(RuntimeError, match="await g.evaluate"):
                    blocking()
            assert await g.equal([(g.pair(p, 3 * g.g2), e), (p, g.g1)]) == [True, False]
            await asyncio.gather(g.evaluate(p, e), g.evaluate(e))
            assert p != g.g1
            return [bytes(p), bytes(e), *await g.encode(3 * g.g2)]

    logarithms = {"g1": 2, "gt": 6, "g2": 3}
    assert asyncio.run(main()) == [with_logarithm(client, None, *n) for n in logarithms.items()]
