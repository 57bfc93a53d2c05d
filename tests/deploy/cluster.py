"""Three replicas behind HAProxy, with the configuration that the Compose file mounts."""

import contextlib
import os
import signal
from collections.abc import Iterator

from tests.deploy.programs import daemon, free_addresses, metric, wait_for
from tests.support.name_server import serve_names
from tests.support.server_process import ROOT, Server, serve


class Cluster:
    def __init__(self, stack: contextlib.ExitStack, flags: tuple[str, ...]) -> None:
        self._stack = stack
        self._flags = ("--workers=1", "--metrics_listen=127.0.0.1:0", *flags)
        self.replicas: list[Server] = [stack.enter_context(serve(*self._flags)) for _ in range(3)]

        # In place of Docker's name server.
        names = stack.enter_context(serve_names())

        self.address, self._metrics = free_addresses(2)
        environment = {
            "LISTEN": self.address,
            "METRICS_LISTEN": self._metrics,
            "NAME_SERVER": names.address,
        }
        for number, replica in enumerate(self.replicas, 1):
            name = f"replica-{number}.test"
            environment[f"REPLICA_{number}"] = replica.address.replace("127.0.0.1", name)
        configuration = ROOT / "deploy/haproxy/haproxy.cfg"
        stack.enter_context(daemon("haproxy", "-db", "-f", configuration, env=environment))
        for index in range(3):
            self.await_health(index, True)

    def restart(self, index: int) -> None:
        """Starts a replica that has ended, at its old address."""
        listen = f"--listen={self.replicas[index].address}"
        self.replicas[index] = self._stack.enter_context(serve(listen, *self._flags))

    def freeze_busiest(self) -> int:
        """Stops the replica that has served the most calls, and returns its index."""
        wait_for("a call to be counted", lambda: any(map(self.requests, range(3))))
        index = max(range(3), key=self.requests)
        self.replicas[index].process.send_signal(signal.SIGSTOP)
        os.waitpid(self.replicas[index].process.pid, os.WUNTRACED)
        return index

    def _reports(self, index: int, name: str, state: str) -> bool:
        # A replica has no check to report until its name is resolved.
        with contextlib.suppress(KeyError):
            return metric(self._metrics, name, f'server="replica-{index + 1}"', f'"{state}"') == 1
        return False

    def last_check(self, index: int, outcome: str) -> bool:
        """Returns whether a replica's last health check ended so, in HAProxy's terms."""
        return self._reports(index, "haproxy_server_check_status", outcome)

    def await_health(self, index: int, healthy: bool) -> None:
        """Waits until HAProxy and its last check agree that a replica is so."""
        state = "UP" if healthy else "DOWN"
        wait_for(
            f"replica {index} to be {state}",
            lambda: (
                self._reports(index, "haproxy_server_status", state)
                and self.last_check(index, "L7OK") == healthy
            ),
        )

    def proxy_retries(self) -> float:
        return sum(
            metric(self._metrics, f"haproxy_backend_{kind}_warnings_total")
            for kind in ("retry", "redispatch")
        )

    def requests(self, index: int) -> float:
        """Returns how many calls a replica has served, besides those that ask for its suites."""
        address, name = (
            self.replicas[index].metrics_address,
            "pairingd_request_duration_seconds_count",
        )
        return metric(address, name) - metric(address, name, 'method="ListSuites"')

    def total(self, name: str, *labels: str) -> float:
        return sum(metric(replica.metrics_address, name, *labels) for replica in self.replicas)


@contextlib.contextmanager
def cluster(*flags: str) -> Iterator[Cluster]:
    with contextlib.ExitStack() as stack:
        yield Cluster(stack, flags)
