#!/usr/bin/env bash
# Usage: generate.sh [FOLDER]
# Writes the package pairingd.v1 from the proto. It is committed, so that pip needs no compiler.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# The stubs need a protobuf no older than their protoc, and the one that Bazel comes with is older
# than the toolchain's.
bin=$("$here/../../tools/toolchain.sh" bazel)/bin
out=${1:-$here/src}
"$bin/protoc" -I"$here/../../proto" --python_out="$out" --pyi_out="$out" --grpc_out="$out" \
  --plugin=protoc-gen-grpc="$bin/grpc_python_plugin" pairingd/v1/pairing.proto
