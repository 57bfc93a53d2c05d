# conda-forge's Bazel links its own gRPC, which would fix the toolchain's version of it.
# After a change, run tools/lock.py bazel.
name: pairingd-bazel
channels: [conda-forge, nodefaults]
dependencies:
  - bazel=7.7.1
  - openjdk=21.0.10
