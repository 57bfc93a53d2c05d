#!/usr/bin/env bash
# Usage: generate.sh [FOLDER]
# Writes the package pairingd/pb from the proto. It is committed, so that users need no protoc.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
flags=()
for plugin in go go-grpc; do
  program=$(go -C "$here/internal/dev" tool -n "protoc-gen-$plugin")
  flags+=(--plugin="protoc-gen-$plugin=$program" "--${plugin}_out=${1:-$here}"
    "--${plugin}_opt=module=pairingd,Mpairingd/v1/pairing.proto=pairingd/pb")
done
"$("$here/../../tools/toolchain.sh")/bin/protoc" -I"$here/../../proto" "${flags[@]}" \
  pairingd/v1/pairing.proto
