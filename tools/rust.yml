# For the program that uses arkworks. After a change, run tools/lock.py rust.
name: pairingd-rust
channels: [conda-forge, nodefaults]
dependencies:
  - rust=1.95.0
  # The oldest C library that the toolchain supports.
  - sysroot_linux-64=2.28
