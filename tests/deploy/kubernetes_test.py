"""The Helm chart and the sidecar example, against a real API server."""

import json
import re
import shutil

import pytest
import yaml

from tests.deploy.api_server import api_server
from tests.deploy.certificate import make_certificate
from tests.deploy.programs import CommandError, daemon, run
from tests.support.server_process import BINARY, ROOT

CHART = ROOT / "deploy/helm/pairingd"
PAIRINGCTL = ROOT / "bazel-bin/client/pairingctl"

TLS = {"tls": {"secretName": "server"}}
EVERYTHING = {
    "tls": {"secretName": "server", "clientCaSecretName": "clients"},
    "flags": {"cache_bytes": 100_000_000, "queue_seconds": 0.5, "allow_broken_suites": False},
    "serviceMonitor": {"enabled": True, "labels": {"release": "prometheus"}},
    "disruptionBudget": {"maxUnavailable": "25%"},
    "networkPolicy": {"egress": [{"ports": [{"port": 53, "protocol": "UDP"}]}]},
    "imagePullSecrets": [{"name": "registry"}],
    "podAnnotations": {"team": "keys"},
    "podLabels": {"tier": "back"},
    "nodeSelector": {"pool": "ifma"},
    "tolerations": [{"key": "dedicated", "operator": "Exists"}],
}
LEAST = {
    "allowPlaintext": True,
    "replicas": 3,
    "resources": {"requests": None, "limits": None},
    **{part: {"enabled": False} for part in ("autoscaling", "disruptionBudget", "networkPolicy")},
}
ALWAYS = {"Deployment", "Service"}
USUAL = ALWAYS | {"HorizontalPodAutoscaler", "NetworkPolicy", "PodDisruptionBudget"}


@pytest.fixture(scope="module", autouse=True)
def own_settings(tmp_path_factory):
    """Keeps kubectl and helm from the user's clusters and caches."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("KUBECONFIG", str(home / "kubeconfig"))
        yield home


@pytest.fixture(scope="module")
def kubernetes(own_settings):
    """Its default namespace enforces the Pod Security Standard "restricted"."""
    with api_server(own_settings):
        definition = f"--filename={ROOT}/tests/deploy/service_monitor_crd.yaml"
        run("kubectl", "create", definition)
        run("kubectl", "wait", "--for=condition=Established", "--timeout=180s", definition)
        labels = [f"pod-security.kubernetes.io/{mode}=restricted" for mode in ("enforce", "warn")]
        run("kubectl", "label", "namespace", "default", *labels)
        yield


def render(values):
    """Returns the manifests by their kinds."""
    text = run("helm", "template", "test", CHART, "--values=-", stdin=json.dumps(values))
    return {manifest["kind"]: manifest for manifest in yaml.safe_load_all(text) if manifest}


def pod_of(manifests):
    template = manifests["Deployment"]["spec"]["template"]
    metadata = {"name": "test", **template["metadata"]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": template["spec"]}


def validate(*manifests):
    strictly = ("--dry-run=server", "--validate=strict", "--warnings-as-errors")
    run("kubectl", "create", *strictly, "--filename=-", stdin=yaml.safe_dump_all(manifests))


def test_the_chart_passes_lint_and_has_the_servers_version():
    run("helm", "lint", "--strict", CHART, "--set=tls.secretName=server")
    version = yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"]
    assert version in run(BINARY, "--version").split()
    assert f"image: pairingd:{version}\n" in (ROOT / "deploy/kubernetes/sidecar.yaml").read_text()


@pytest.mark.parametrize(
    ("values", "kinds"), [(TLS, USUAL), (EVERYTHING, USUAL | {"ServiceMonitor"}), (LEAST, ALWAYS)]
)
def test_the_api_server_accepts_the_manifests_and_their_pod(kubernetes, values, kinds):
    manifests = render(values)
    assert manifests.keys() == kinds
    validate(*manifests.values(), pod_of(manifests))


def test_the_api_server_accepts_the_sidecar_example(kubernetes):
    validate(yaml.safe_load((ROOT / "deploy/kubernetes/sidecar.yaml").read_text()))


@pytest.mark.parametrize(
    ("kind", "right", "wrong", "complaint"),
    [
        ("Deployment", "readinessProbe", "readynessProbe", "unknown field"),
        ("Deployment", '"port": 50052', '"port": 70000', "between 1 and 65535"),
        ("Pod", '"runAsNonRoot": true', '"runAsNonRoot": false', "violates PodSecurity"),
        ("ServiceMonitor", "interval", "period", "unknown field"),
        ("ServiceMonitor", '"ServiceMonitor"', '"ServiceMonitr"', "no matches for kind"),
    ],
)
def test_the_api_server_refuses_a_spoilt_manifest(kubernetes, kind, right, wrong, complaint):
    manifests = render(EVERYTHING)
    manifests["Pod"] = pod_of(manifests)
    with pytest.raises(CommandError, match=complaint):
        validate(json.loads(json.dumps(manifests[kind]).replace(right, wrong)))


def test_helm_installs_upgrades_and_uninstalls(kubernetes):
    def installed():
        kinds = ",".join(USUAL | {"ServiceMonitor"})
        found = run("kubectl", "get", kinds, "-lapp.kubernetes.io/instance=live", "-ojson")
        return {item["kind"] for item in json.loads(found)["items"]}

    notes = run("helm", "install", "live", CHART, "--values=-", stdin=json.dumps(EVERYTHING))
    assert "serves TLS at live-pairingd.default.svc:50051" in notes
    assert installed() == USUAL | {"ServiceMonitor"}
    assert "allow_plaintext" not in notes
    notes = run("helm", "upgrade", "live", CHART, "--values=-", stdin=json.dumps(LEAST))
    assert "allow_plaintext" in notes
    assert installed() == ALWAYS
    run("helm", "uninstall", "live")
    assert installed() == set()


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({}, "exactly one of"),
        (TLS | {"allowPlaintext": True}, "exactly one of"),
        ({"allowPlaintext": True, "tls": {"clientCaSecretName": "ca"}}, "needs tls.secretName"),
        ({"tls": {"secretName": "server", "clientCASecretName": "ca"}}, "clientCASecretName"),
        (TLS | {"flags": {"listen": "0.0.0.0:1"}}, "flags.listen"),
        (TLS | {"resources": {"requests": None}}, "autoscaling needs"),
    ],
)
def test_the_chart_refuses_unsafe_or_misspelt_values(values, complaint):
    with pytest.raises(CommandError, match=complaint):
        render(values)


def test_an_empty_list_of_clients_admits_nobody():
    policy = render(TLS | {"networkPolicy": {"clients": []}})["NetworkPolicy"]["spec"]
    assert [rule["ports"] for rule in policy["ingress"]] == [[{"port": 9464}]]


def test_the_pods_may_call_only_what_the_values_say():
    assert render(TLS)["NetworkPolicy"]["spec"]["egress"] == []
    rules = render(EVERYTHING)["NetworkPolicy"]["spec"]["egress"]
    assert rules == EVERYTHING["networkPolicy"]["egress"]


def test_the_metrics_follow_the_address_family():
    [container] = pod_of(render(TLS | {"ipv6": True}))["spec"]["containers"]
    assert "--metrics_listen=[::]:9464" in container["args"]


def test_what_root_mounts_and_the_server_makes_is_open_to_the_pods_group():
    chart = pod_of(render(TLS))["spec"]
    assert "fsGroup" in chart["securityContext"]
    assert chart["volumes"][0]["projected"]["defaultMode"] & 0o044 == 0o040
    sidecar = yaml.safe_load((ROOT / "deploy/kubernetes/sidecar.yaml").read_text())["spec"]
    assert "fsGroup" in sidecar["securityContext"]
    assert "--socket_mode=660" in sidecar["initContainers"][0]["args"]


def test_the_selectors_and_ports_agree():
    manifests = render(EVERYTHING)
    specs = {kind: manifest["spec"] for kind, manifest in manifests.items()}
    pod = pod_of(manifests)
    for selector, chosen in [
        (specs["Service"]["selector"], pod),
        (specs["PodDisruptionBudget"]["selector"]["matchLabels"], pod),
        (specs["NetworkPolicy"]["podSelector"]["matchLabels"], pod),
        (specs["ServiceMonitor"]["selector"]["matchLabels"], manifests["Service"]),
    ]:
        assert selector and selector.items() <= chosen["metadata"]["labels"].items()
    scaled = specs["HorizontalPodAutoscaler"]["scaleTargetRef"]["name"]
    assert scaled == manifests["Deployment"]["metadata"]["name"]

    [container] = pod["spec"]["containers"]
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    flags = {"grpc": "listen", "health": "health_listen", "metrics": "metrics_listen"}
    assert {f"--{flags[name]}=0.0.0.0:{ports[name]}" for name in flags} <= set(container["args"])
    for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
        assert container[probe]["grpc"]["port"] == ports["health"]
    # A headless Service does not translate ports.
    assert specs["Service"]["clusterIP"] == "None"
    assert all(port["port"] == ports[port["targetPort"]] for port in specs["Service"]["ports"])
    opened = [rule["ports"][0]["port"] for rule in specs["NetworkPolicy"]["ingress"]]
    assert opened == [ports["grpc"], ports[specs["ServiceMonitor"]["endpoints"][0]["port"]]]


def test_the_server_takes_the_charts_flags_variables_and_files(tmp_path):
    pod = pod_of(render(EVERYTHING))["spec"]
    [container], [volume] = pod["containers"], pod["volumes"]
    certificate, key = make_certificate(tmp_path)
    secrets = {
        "server": {"tls.crt": certificate, "tls.key": key},
        "clients": {"ca.crt": certificate},
    }
    mounted = tmp_path / "mounted"
    mounted.mkdir()
    for secret in (source["secret"] for source in volume["projected"]["sources"]):
        for item in secret["items"]:
            shutil.copy(secrets[secret["name"]][item["key"]], mounted / item["path"])
    mount = container["volumeMounts"][0]["mountPath"]
    flags = [flag.replace(mount, str(mounted)) for flag in container["args"]]
    # Kubernetes fills each in with a number.
    env = {variable["name"]: "1" for variable in container["env"]}

    with daemon(
        BINARY, *(re.sub(r"0\.0\.0\.0:\d+", "127.0.0.1:0", flag) for flag in flags), env=env
    ) as server:
        calls, probes = (server.await_log(rf"{w} on ([\d.:]+)")[1] for w in ("listening", "health"))
        assert run(PAIRINGCTL, "health", "--server", probes) == "SERVING\n"
        call = (PAIRINGCTL, "health", "--server", calls, "--tls_ca", certificate)
        assert run(*call, "--tls_cert", certificate, "--tls_key", key) == "SERVING\n"
        with pytest.raises(CommandError):
            run(*call)
