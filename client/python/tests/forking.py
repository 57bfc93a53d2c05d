"""Usage: forking.py ADDRESS PARENT CHILD. Prints what a parent and its two children are told.

The parent's checks are all true and the children's all false, so a stray answer shows.
"""

import asyncio
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from unittest import mock

import pairingd as pd

E = pd.Pairing(pd.GENERATOR, pd.GENERATOR)
TRUE, FALSE = pd.Check([E], [E]), pd.Check([E])
address, parent, child = sys.argv[1:]
clients: list[pd.Client | pd.AsyncClient] = []
loop = asyncio.new_event_loop()


def ask(check: pd.Check) -> bool:
    client = clients[-1]
    if isinstance(client, pd.Client):
        return client.run(check)
    return loop.run_until_complete(client.run(check))


def keep_asking() -> None:
    for _ in range(100_000):
        if not ask(TRUE):
            os._exit(1)


def stall(*_: object, **__: object) -> None:
    started.set()
    time.sleep(100)


def report(who: str, answer: Callable[[], object]) -> None:
    try:
        outcome = " ".join(sorted({str(answer()) for _ in range(40)}))
    except pd.PairingdError as error:
        outcome = error.code.name
    os.write(1, f"{who} {outcome}\n".encode())


def act_as_child() -> None:
    global loop
    if child in ("close", "drop"):
        if child == "close" and isinstance(clients[0], pd.Client):
            clients[0].close()
        elif child == "close" and isinstance(clients[0], pd.AsyncClient):
            asyncio.run(clients[0].close())
        clients.clear()
        gc.collect()
        return
    inherited.append(loop)
    loop = asyncio.new_event_loop()
    if child != "inherit":
        clients.append(pd.AsyncClient(address) if child == "new-asyncio" else pd.Client(address))
    report("child", lambda: ask(FALSE))


inherited: list[object] = []
signal.alarm(100)
clients.append(pd.AsyncClient(address) if "asyncio" in parent else pd.Client(address))
if "unused" not in parent:
    assert ask(TRUE)
if parent == "busy":
    for _ in range(4):
        threading.Thread(target=keep_asking, daemon=True).start()
elif parent == "stalled":
    # gRPC itself may crash a child that is forked inside it, so this call stalls just outside.
    started = threading.Event()
    with mock.patch("grpc.insecure_channel") as open_channel:
        open_channel().unary_unary().side_effect = stall
        threading.Thread(target=pd.Client(address).suites, daemon=True).start()
        started.wait()
for _ in range(2):
    if not os.fork():
        signal.alarm(100)
        act_as_child()
        sys.exit()
report("parent", lambda: ask(TRUE))
assert [os.wait()[1] for _ in range(2)] == [0, 0]
report("parent", lambda: ask(TRUE))
os._exit(0)
