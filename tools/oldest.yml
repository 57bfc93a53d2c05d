# The oldest libraries and compiler that client/CMakeLists.txt supports, as docs/client.md lists them.
# After a change, run tools/lock.py oldest.
name: pairingd-oldest
channels: [conda-forge, nodefaults]
dependencies:
  - libgrpc=1.80.0
  - libprotobuf=6.33.5
  - libabseil=20260107.1
  - simdutf=4.0.7
  - nlohmann_json=3.11.2
  # gRPC's CMake package looks for it.
  - zlib
  - gxx_impl_linux-64=12.4.0
