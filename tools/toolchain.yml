# The compiler, the libraries and most linters. After a change, run tools/lock.py toolchain.
name: pairingd
channels: [conda-forge, nodefaults]
dependencies:
  - clangxx=21.1.8
  - clang-format=21.1.8
  - compiler-rt=21.1.8
  - lld=21.1.8
  - llvm-tools=21.1.8
  - sysroot_linux-64=2.28
  - libstdcxx-devel_linux-64=15.2.0
  - libgcc-devel_linux-64=15.2.0
  - libgrpc=1.83.1
  - libprotobuf=7.35.1
  - libabseil=20260526.0
  - prometheus-cpp=1.3.0
  - gtest=1.17.0
  - gmock=1.17.0
  - benchmark=1.9.5
  - libblst=0.3.16
  - openssl=3.6.5
  - python=3.11
  - grpcio=1.83.1
  - protobuf=7.35.1
  - buildifier=8.5.1
  - buf=1.66.0
  - grpcurl=1.9.3
  - cli11=2.7.2
  - simdutf=8.2.0
  - nlohmann_json=3.12.0
  - hdrhistogram-c=0.11.9
  - valgrind=3.27.1
  - shellcheck=0.11.0
  - ruff=0.16.9
  - mypy=1.20.0
