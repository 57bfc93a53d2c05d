#!/usr/bin/env bash
# Usage: rootfs.sh TARBALL FOLDER
# Lays out the image's files: the tarball, this Debian's glibc with its licences, and the default
# flags.
set -euo pipefail
tarball=$1 root=$2

mkdir -p "$root"/{dev,etc,opt,proc}
tar -xzf "$tarball" -C "$root/opt"
ldd "$root"/opt/pairingd/bin/* | grep -oP '\s\K/(usr/)?lib\S+' | sort -u |
  xargs cp --dereference --parents --target-directory="$root"
install -m 644 "$(dirname "${BASH_SOURCE[0]}")/pairingd.flags" "$root/etc"

# Debian's copyright file only points to the long licences.
copyright=/usr/share/doc/libc6/copyright
grep -oP '/usr/share/common-licenses/[\w.-]*\w' "$copyright" | sort -u |
  xargs install -D -m 644 --target-directory="$root/opt/pairingd/licenses/libc6" "$copyright"
cat >>"$root/opt/pairingd/THIRD_PARTY.txt" <<EOF

The image also holds glibc, from this package of Debian's, whose source package is glibc.

libc6 $(dpkg-query --show --showformat="\${Version}" libc6:amd64): LGPL-2.1-or-later, and others
EOF
