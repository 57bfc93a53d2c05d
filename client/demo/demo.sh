#!/usr/bin/env bash
# Starts a server on a free port, runs the tour against it, and stops it: ./bazelw run //:demo
set -euo pipefail
exec {log}< <(exec server/demo_server --listen=127.0.0.1:0 --metrics_listen= --allow_broken_suites 2>&1)
server=$!
trap 'kill "$server" 2>/dev/null' EXIT

line=
until [[ $line == *'listening on '* ]]; do
  last=$line
  read -r -t 60 -u "$log" line || { echo "demo: the server did not start: $last" >&2 && exit 1; }
done
echo "Started pairingd on ${line##* }."
client/demo/tour "${line##* }"

trap - EXIT
kill "$server"
wait "$server"
printf '\nStopped the server. Times include the round trip.\n'
