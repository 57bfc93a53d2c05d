"""Waits for what another process does."""

import contextlib
import time
from collections.abc import Callable
from typing import TypeVar

import pairingd as pd

T = TypeVar("T")


def eventually(condition: Callable[[], T], seconds: float = 60) -> T | None:
    """Returns the condition's first true value, or None. An unavailable server counts as false."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(pd.UnavailableError):
            if value := condition():
                return value
        time.sleep(0.05)
    return None
