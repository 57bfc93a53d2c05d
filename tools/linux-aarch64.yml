# The libraries that the core links on ARM. An environment named after a platform is for that platform.
# After a change, run tools/lock.py linux-aarch64.
name: pairingd-linux-aarch64
channels: [conda-forge, nodefaults]
dependencies:
  - sysroot_linux-aarch64=2.28
  - libstdcxx-devel_linux-aarch64=15.2.0
  - libgcc-devel_linux-aarch64=15.2.0
  - libabseil=20260107.1
  - openssl=3.6.5
