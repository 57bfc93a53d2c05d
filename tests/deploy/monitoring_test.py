"""The rules and the dashboard, with promtool and a real Prometheus."""

import contextlib
import json
import math
import re
import shutil
import time
import urllib.parse

import pytest
import yaml

import pairingd
from tests.deploy.callers import calling
from tests.deploy.programs import CommandError, daemon, free_addresses, get, run, wait_for
from tests.support.server_process import ROOT, serve

FOLDER = ROOT / "deploy/prometheus"
GROUPS = yaml.safe_load((FOLDER / "rules.yml").read_text())["groups"]
RULES = [rule for group in GROUPS for rule in group["rules"]]
DASHBOARD = json.loads((ROOT / "deploy/grafana/dashboards/pairingd.json").read_text())
QUERIES = {
    f"{panel['title']}: {target['legendFormat']}": target["expr"]
    for panel in DASHBOARD["panels"]
    if panel["type"] != "row"
    for target in panel["targets"]
} | {rule["record"]: rule["record"] for rule in RULES if "record" in rule}


def test_the_configuration_and_the_rules_pass_promtool():
    run("promtool", "check", "config", FOLDER / "prometheus.yml")
    run("promtool", "test", "rules", FOLDER / "rules_test.yml")


def test_every_alert_has_a_case_that_fires_and_one_that_does_not():
    tests = yaml.safe_load((FOLDER / "rules_test.yml").read_text())["tests"]
    cases = {(c["alertname"], "exp_alerts" in c) for test in tests for c in test["alert_rule_test"]}
    alerts = [rule["alert"] for rule in RULES if "alert" in rule]
    assert cases == {(alert, fires) for alert in alerts for fires in (False, True)}


def test_the_metrics_pass_promtool():
    with serve("--metrics_listen=127.0.0.1:0", "--allow_broken_suites") as server:
        page = get(server.metrics_address, "/metrics")
    assert "pairingd_request_duration_seconds_bucket" in page
    run("promtool", "check", "metrics", stdin=page)
    with pytest.raises(CommandError, match="_total"):
        run("promtool", "check", "metrics", stdin=page.replace("hits_total", "hits"))


def expand(query):
    """As Grafana does."""
    query = query.replace("$job", "pairingd").replace("$instance", ".+")
    return query.replace("$__rate_interval", "1m")


class Prometheus:
    def __init__(self, address):
        self._address = address
        self._start = time.time()

    def ask(self, path, **parameters):
        answer = get(self._address, f"/api/v1/{path}?{urllib.parse.urlencode(parameters)}")
        return json.loads(answer)["data"]

    def plot(self, query):
        """Returns the labels of each series that has been above zero."""
        span = {"start": self._start, "end": time.time(), "step": 0.5}
        return [
            series["metric"]
            for series in self.ask("query_range", query=expand(query), **span)["result"]
            if any(0 < float(value) < math.inf for _, value in series["values"])
        ]


def misbehave(client, serial):
    """Hits, misses, evictions, false checks, a mistake, and more work than the queue takes."""
    base = pairingd.Pairing(pairingd.GENERATOR, pairingd.GENERATOR)
    names = (pairingd.Hashed(b"%d %d" % (serial, i), b"TEST", fixed=True) for i in range(64))
    operations = [pairingd.Pair(name, pairingd.GENERATOR) for name in names]
    operations += [pairingd.Blind(base, [serial + 1]), pairingd.Pair(b"short", b"short")]
    false = pairingd.Pairing(pairingd.Hashed(b"m", b"TEST"), pairingd.GENERATOR)
    operations += [pairingd.Check([false], public_operands=True)] * 32
    try:
        client.batch(operations, return_exceptions=True)
    except pairingd.UnavailableError:
        time.sleep(0.1)


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory):
    """One that has scraped a loaded server until every query had data, or patience ran out."""
    folder = tmp_path_factory.mktemp("prometheus")
    flags = ("--workers=1", "--cache_bytes=1MB", "--queue_seconds=0.01")
    with serve("--metrics_listen=127.0.0.1:0", *flags) as server:
        settings = yaml.safe_load((FOLDER / "prometheus.yml").read_text())
        settings["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
        [job] = [job for job in settings["scrape_configs"] if job["job_name"] == "pairingd"]
        job["static_configs"] = [{"targets": [server.metrics_address]}]
        settings["scrape_configs"] = [job]
        (folder / "prometheus.yml").write_text(yaml.safe_dump(settings))
        shutil.copy(FOLDER / "rules.yml", folder)

        [address] = free_addresses(1)
        with daemon(
            "prometheus",
            f"--config.file={folder}/prometheus.yml",
            f"--storage.tsdb.path={folder}/data",
            f"--web.listen-address={address}",
        ):
            started = Prometheus(address)
            wait_for("a first scrape", lambda: started.plot("up"))
            with (
                pairingd.Client(server.address, retry=pairingd.Retry(max_attempts=1)) as client,
                calling([lambda serial: misbehave(client, serial)] * 6),
                contextlib.suppress(TimeoutError),
            ):
                wait_for("data", lambda: all(map(started.plot, QUERIES.values())))
            yield started


@pytest.mark.parametrize("name", QUERIES)
def test_a_query_has_data_with_the_labels_of_its_legend(prometheus, name):
    series = prometheus.plot(QUERIES[name])
    assert series
    assert set(re.findall(r"{{(\w+)}}", name)) <= series[0].keys()


def test_a_query_of_an_idle_or_unknown_series_has_none(prometheus):
    assert not prometheus.plot('rate(pairingd_errors_total{reason="BROKEN_SUITE"}[1m])')
    assert not prometheus.plot("pairingd_no_such_metric")


def test_the_dashboards_menus_have_choices(prometheus):
    menus = [menu for menu in DASHBOARD["templating"]["list"] if menu["type"] == "query"]
    assert [menu["name"] for menu in menus] == ["job", "instance"]
    for menu in menus:
        series, label = re.fullmatch(r"label_values\((.+), (\w+)\)", menu["query"]).groups()
        assert prometheus.ask(f"label/{label}/values", **{"match[]": expand(series)})


def test_the_rules_evaluate_and_select_only_series_that_exist(prometheus):
    groups = prometheus.ask("rules")["groups"]
    assert [rule["health"] for group in groups for rule in group["rules"]] == ["ok"] * len(RULES)
    for rule in RULES:
        for selector in re.findall(r"\b(?:\w+:)?(?:pairingd_[\w:]+|up\b)(?:{.*?})?", rule["expr"]):
            assert prometheus.ask("series", **{"match[]": selector}), selector
