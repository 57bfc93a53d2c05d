"""The commands that pip puts on the PATH. In the wheel, this file lies beside bin/ and lib/.

It is outside the package pairingd, so that a command does not wait for gRPC to be imported.
"""

import os
import signal
import sys
from typing import NoReturn


def _become(name: str) -> NoReturn:
    # Python ignores these, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(__file__), "bin", name), [name, *sys.argv[1:]])


def pairingd() -> NoReturn:
    _become("pairingd")


def pairingctl() -> NoReturn:
    _become("pairingctl")
