# pairingd beside its caller, on a Unix socket that only this pod can reach: no TLS and no port.
# Needs Kubernetes 1.29 or later. Replace the container `app` with your own, and put your registry
# before the name of the image.
apiVersion: v1
kind: Pod
metadata:
  name: pairingd-sidecar-example
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  enableServiceLinks: false
  nodeSelector: {kubernetes.io/arch: amd64}
  securityContext:
    runAsNonRoot: true
    # The socket gets this group, and every container is in it.
    fsGroup: 65532
    seccompProfile: {type: RuntimeDefault}
  volumes:
    - name: socket
      emptyDir: {medium: Memory, sizeLimit: 1Mi}
  initContainers:
    # With this restartPolicy, it is serving before `app` starts, and stops after `app` has ended.
    - name: pairingd
      restartPolicy: Always
      image: pairingd:0.1.0
      args:
        - --listen=unix:/run/pairingd/pairingd.sock
        - --socket_mode=660
        - --health_listen=
        - --metrics_listen=
        - --workers=1
        - --cache_bytes=64MiB
        - --queue_bytes=32MiB
      startupProbe:
        exec:
          command: [pairingctl, health, --server, "unix:/run/pairingd/pairingd.sock"]
        periodSeconds: 1
        timeoutSeconds: 5
        failureThreshold: 60
      resources:
        requests: {cpu: 1, memory: 192Mi}
        # The cache, and the 512 MiB that a flood of long messages may take beside it.
        limits: {memory: 576Mi}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: socket, mountPath: /run/pairingd}
  containers:
    - name: app
      image: pairingd:0.1.0
      command: [pairingctl, pair]
      args: [--g1, generator, --g2, generator]
      env:
        # Every client takes its default address from this.
        - {name: PAIRINGD_SERVER, value: "unix:/run/pairingd/pairingd.sock"}
      securityContext:
        runAsUser: 1000
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: socket, mountPath: /run/pairingd}
