"""Times FAME for 10 attributes with operators, against py_arkworks_bls12381, in CPU time.

It first checks that, from the same random numbers, the two give the same bytes.
"""

import argparse
import ctypes
import functools
import itertools
import secrets
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from unittest import mock

import pairingd as pd
from examples import fame
from tests.bench.python.arkworks_fame import Fame, Method
from tests.support.server_process import serve

ATTRIBUTES = 10
# Enough for the server to have built its tables.
WARM_UP = 100
CALLS_IN_A_ROUND = 10

Work = Callable[[list[str]], object]
Peer = Callable[[Method, Callable[[], int], list[str]], list[bytes]]


def cpu_clock(pid: int) -> int:
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) != 0:
        raise OSError("cannot read the server's CPU time")
    return clock.value


def milliseconds(work: Work, inputs: Iterator[list[str]], clocks: list[int]) -> float:
    start = sum(map(time.clock_gettime, clocks))
    for attributes in itertools.islice(inputs, CALLS_IN_A_ROUND):
        work(attributes)
    return (sum(map(time.clock_gettime, clocks)) - start) * 1000 / CALLS_IN_A_ROUND


def check(g: pd.PairingGroup, ours: Callable[[list[str]], list[pd.Element]], peer: Peer) -> None:
    attributes = known_attributes()
    numbers = [g.random() for _ in range(ATTRIBUTES + 3)]
    with mock.patch.object(g, "random", side_effect=numbers):
        elements = ours(attributes)
    points = [x for x in elements if isinstance(x, pd.CurvePoint)]
    values = [x for x in elements if isinstance(x, pd.PairingValue)]
    expected = g.encode(points) + g.encode(values, encoding=pd.Encoding.ARKWORKS)
    for method in Method:
        if peer(method, map(int, numbers).__next__, attributes) != expected:
            raise SystemExit(f"pairingd and arkworks with {method.name} disagree")


def known_attributes() -> list[str]:
    return [f"attribute {i}" for i in range(ATTRIBUTES)]


def new_attributes() -> list[str]:
    return [secrets.token_hex(8) for _ in range(ATTRIBUTES)]


def compare(
    name: str,
    ours: Work,
    peers: list[Work],
    source: Callable[[], list[str]],
    server: int,
    rounds: int,
) -> None:
    """Prints a row. The sides take turns, and the ratios are to the quickest peer."""
    inputs = iter(source, None)
    own = [time.CLOCK_PROCESS_CPUTIME_ID]
    for attributes in itertools.islice(inputs, WARM_UP):
        ours(attributes)
    sides = [(ours, [*own, server]), *((peer, own) for peer in peers)]
    table = [[milliseconds(work, inputs, clocks) for work, clocks in sides] for _ in range(rounds)]
    served, *linked = zip(*table, strict=True)
    times = list(zip(served, min(linked, key=statistics.median), strict=True))
    times.sort(key=lambda pair: pair[1] / pair[0])
    ratios = [theirs / mine for mine, theirs in times]
    mine, theirs = times[len(times) // 2]
    spread = f"{ratios[0]:.2f}–{ratios[-1]:.2f}"
    print(f"| {name} | {mine:.1f} ms | {theirs:.1f} ms | {theirs / mine:.2f} | {spread} |")


def measure(g: pd.PairingGroup, server: int, rounds: int) -> None:
    public, master = fame.setup(g)
    exponent = g.random()
    [message] = g.evaluate(g.gt**exponent)
    arkworks = Fame(master, int(exponent))

    def keygen(attributes: list[str]) -> list[pd.Element]:
        key = fame.keygen(g, master, attributes)
        return [*key.sk0, *key.common, *itertools.chain(*key.attributes.values())]

    def encrypt(attributes: list[str]) -> list[pd.Element]:
        _, ct0, rows, masked = fame.encrypt(g, public, [[y] for y in attributes], message)
        return [*ct0, *itertools.chain(*rows.values()), masked]

    def draw() -> int:
        return secrets.randbelow(g.order)

    print(f"The kernel is {g.suite.kernel}.\n")
    print("| work | pairingd | arkworks | ratio | range |\n| --- | ---: | ---: | ---: | ---: |")
    library = [Method.PRODUCTS, Method.MULTIEXP]
    for case, source, methods in (
        ("new attributes", new_attributes, library),
        ("known attributes", known_attributes, library),
        ("known attributes, against a table for each", known_attributes, [Method.TABLES]),
    ):
        for name, ours, peer in (
            ("Key generation", keygen, arkworks.keygen),
            ("Encryption", encrypt, arkworks.encrypt),
        ):
            check(g, ours, peer)
            peers: list[Work] = [functools.partial(peer, method, draw) for method in methods]
            compare(f"{name}, {case}", ours, peers, source, server, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/bench/fame", description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, help="each row is its median round")
    parser.add_argument("--kernel", help="the server's; by default the best for this processor")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    flags = [f"--kernel={options.kernel}"] if options.kernel else []
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(f"--listen=unix:{folder}/socket", *flags) as server,
        pd.Client(server.address) as client,
    ):
        measure(client.group("bls12-381"), cpu_clock(server.process.pid), options.rounds)


if __name__ == "__main__":
    main()
