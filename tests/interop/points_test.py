"""Compares the server's forms of a bn254 point with those of the libraries that define them.

A library's program reads lines of `GROUP ENCODING HEX`. It answers each with `refused`, or with the
point's coordinates as in EIP-197, and then the string that it would write for that point.
"""

import json
import pathlib
import random
import subprocess

import pytest

import pairingd as pd
from tests.support.server_process import ROOT, serve

VECTORS = json.loads((ROOT / "tests/vectors/bn254.json").read_text())
ORDER = int(VECTORS["order"], 16)
PRIME = int(VECTORS["parameters"]["p"], 16)


@pytest.fixture(scope="module")
def client():
    with serve() as server, pd.Client(server.address, suite="bn254") as client:
        yield client


def spoiled(string, byteorder, rng):
    """Strings near a point's. Read as one integer, it has its flags in the top two bits."""
    number, bits = int.from_bytes(string, byteorder), 8 * len(string)
    numbers = [number ^ flags << (bits - 2) for flags in (1, 2, 3)]
    # A random bit of x or y, which leaves about half of the compressed points on the curve.
    numbers += [number ^ 1 << rng.randrange(bits - 2) for _ in range(4)]
    numbers += [(number + (PRIME << at)) % 2**bits for at in range(0, bits, 256)]
    return [n.to_bytes(len(string), byteorder) for n in numbers]


def compare(client, folder, command, group, encoding):
    def ask_server(terms, output):
        operations = [pd.Multiply(group, [t], encoding=output, allow_identity=True) for t in terms]
        return client.batch(operations, return_exceptions=True)

    def ask_library(strings):
        run = subprocess.run(
            command,
            cwd=pathlib.Path(__file__).with_name(folder),
            input="".join(f"{group.name} {encoding.name} {s.hex()}\n" for s in strings),
            capture_output=True,
            text=True,
            timeout=1200,
        )
        assert run.returncode == 0, run.stderr
        return [
            (None, None) if line == "refused" else tuple(map(bytes.fromhex, line.split()))
            for line in run.stdout.splitlines()
        ]

    rng = random.Random(1)
    scalars = [0, 1, ORDER - 1] + [rng.randrange(ORDER) for _ in range(50)]
    multiples = [pd.Term(pd.GENERATOR, k) for k in scalars]
    good = ask_server(multiples, encoding)
    points = ask_server(multiples, pd.PointEncoding.UNCOMPRESSED)
    # The library reads what the server writes, and would write the same.
    assert ask_library(good) == list(zip(points, good, strict=True))

    # The server reads what the library would write, and refuses every other string.
    byteorder = "big" if encoding is pd.PointEncoding.COMPRESSED else "little"
    strings = good + [near for string in good for near in spoiled(string, byteorder, rng)]
    encoded = [pd.Encoded(string, encoding=encoding) for string in strings]
    ours = ask_server(encoded, pd.PointEncoding.UNCOMPRESSED)
    reasons = set()
    for string, answer, (point, written) in zip(strings, ours, ask_library(strings), strict=True):
        if written == string:
            assert answer == point, string.hex()
        else:
            assert isinstance(answer, pd.InvalidArgumentError), string.hex()
            reasons.add(answer.reason)
    expected = {"POINT_MALFORMED", "POINT_NOT_ON_CURVE"}
    if group is pd.Group.G2 and encoding is not pd.PointEncoding.ARKWORKS_UNCOMPRESSED:
        expected.add("POINT_NOT_IN_SUBGROUP")
    assert reasons == expected


@pytest.mark.parametrize("group", pd.Group)
def test_gnark_crypto(client, group):
    compare(client, "gnark", ["go", "run", "./points"], group, pd.PointEncoding.COMPRESSED)


@pytest.mark.parametrize("group", pd.Group)
@pytest.mark.parametrize(
    "encoding", [pd.PointEncoding.ARKWORKS_COMPRESSED, pd.PointEncoding.ARKWORKS_UNCOMPRESSED]
)
def test_arkworks(client, group, encoding):
    compare(client, "arkworks", ["cargo", "run", "--locked"], group, encoding)
