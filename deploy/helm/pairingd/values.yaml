image:
  # Build the Dockerfile, and push it to a registry of your own.
  repository: pairingd
  # Empty is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Calls carry secrets, so either tls.secretName or allowPlaintext must be set.
tls:
  # A Secret with tls.crt and tls.key. Pods pick up a renewal without a restart.
  secretName: ""
  # A Secret with ca.crt, which may be the same one. Clients then need a certificate from it.
  clientCaSecretName: ""
allowPlaintext: false

# Further flags of the server, without their dashes, such as `max_items: 4096`.
flags:
  log_format: json

# The server has a worker for each requested CPU, rounded up. A CPU limit would only throttle it.
# Memory must cover --cache_bytes and 512 MiB, or more with a greater --queue_bytes or
# --max_message_bytes.
resources:
  requests: {cpu: 2, memory: 512Mi}
  limits: {memory: 768Mi}

# With the autoscaler, this is the least number.
replicas: 2
autoscaling:
  enabled: true
  maxReplicas: 10
  targetCPUUtilizationPercentage: 80
# How long a new pod serves before an old one stops. Keep it above the time that DNS answers are cached.
minReadySeconds: 60
disruptionBudget:
  enabled: true
  maxUnavailable: 1

shutdown:
  # For proxies and DNS to drop the pod.
  delaySeconds: 5
  # For the calls that it has accepted.
  graceSeconds: 10

# Where a pod's first address is IPv6. It moves the metrics there; calls are served on both.
ipv6: false

networkPolicy:
  enabled: true
  # Rules for what the pods may call. pairingd calls nothing, but a mesh's proxy does.
  egress: []
  # These two hold NetworkPolicy peers, and an empty list admits nobody. Without a
  # namespaceSelector, a peer is in the release's namespace.
  clients:
    - podSelector:
        matchLabels: {pairingd-client: "true"}
  scrapers:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}

# Needs the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 15s
  labels: {}

podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
