# Two replicas behind HAProxy, with Prometheus and Grafana: docker compose -f deploy/compose.yaml up
# Calls are in plaintext, so every port is published on loopback only. That needs Docker 28:
# before it, other machines on the same network segment can reach such ports.
name: pairingd

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-replica: &replica
  <<: *hardened
  build: ..
  command:
    - --allow_plaintext
    - --workers=2
    # Time for HAProxy's health checks to fail twice.
    - --shutdown_delay_seconds=5
    # HAProxy balances each call, so connections need not age out.
    - --max_connection_age_seconds=0
  stop_grace_period: 20s
  mem_limit: 768m
  networks: [replicas]

services:
  pairingd-1: *replica
  pairingd-2: *replica

  haproxy:
    <<: *hardened
    image: haproxy:2.6
    environment:
      LISTEN: 0.0.0.0:50051
      METRICS_LISTEN: 0.0.0.0:8405
      REPLICA_1: pairingd-1:50051
      REPLICA_2: pairingd-2:50051
      NAME_SERVER: 127.0.0.11:53 # Docker's own.
    volumes: ["./haproxy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    ports: ["127.0.0.1:50051:50051"]
    networks: [default, replicas]
    depends_on:
      pairingd-1: {condition: service_healthy}
      pairingd-2: {condition: service_healthy}

  prometheus:
    <<: *hardened
    image: prom/prometheus:v2.55.1
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    ports: ["127.0.0.1:9090:9090"]
    networks: [default, replicas]

  grafana:
    <<: *hardened
    image: grafana/grafana:11.6.0
    # Anyone on this machine may look, and there is no account.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/pairingd.json
    volumes:
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    tmpfs: [/tmp]
    ports: ["127.0.0.1:3000:3000"]

networks:
  replicas: {internal: true}

volumes:
  grafana:
  prometheus:
