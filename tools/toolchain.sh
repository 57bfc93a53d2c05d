#!/usr/bin/env bash
# Usage: toolchain.sh [NAME]
# Prints the folder of the conda-forge environment that tools/NAME.lock pins, after installing it if
# it is missing. NAME is `toolchain` by default. One named after a platform holds that platform's files.
set -euo pipefail

fail() {
  echo "pairingd: $1" >&2
  exit 1
}

platform=$(uname -sm)
[[ $platform == "Linux x86_64" ]] ||
  fail "the toolchain covers Linux x86_64 only, and this is $platform."
libc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || libc="another C library"
if [[ ! $libc =~ ^glibc\ 2\.([0-9]+) ]] || ((BASH_REMATCH[1] < 28)); then
  fail "the toolchain needs glibc 2.28 or later, and this machine has $libc."
fi

tools=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
name=${1:-toolchain}
lock=$tools/$name.lock
[[ -f $lock ]] || fail "there is no environment \"$name\": $lock is missing."
target=linux-64
[[ $name == linux-* ]] && target=$name
cache=${PAIRINGD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pairingd}
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
# Bazel does not track system headers: the new path is what makes a new lock rebuild everything.
prefix=$cache/$name-$(sha256sum <"$lock" | cut -c1-12)

install_with_python() {
  local installer=$cache/installer pip=(python3 -m pip)
  local needs="installing the toolchain needs micromamba, or Python 3.10 or later with venv or pip."
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null || fail "$needs"
  rm -rf "$installer"
  if python3 -m venv "$installer" >/dev/null 2>&1; then
    pip=("$installer/bin/python" -m pip)
  fi
  "${pip[@]}" --version >/dev/null 2>&1 || fail "$needs"
  "${pip[@]}" install --quiet --disable-pip-version-check --target "$installer/site" \
    py-rattler==0.28.0
  PYTHONPATH=$installer/site python3 "$tools/provision.py" "$lock" "$target" "$1"
}

# install_in FOLDER
install_in() {
  rm -rf "$1"
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$1" --override-channels \
      --channel conda-forge --platform "$target" --file "$lock"
  else
    install_with_python "$1"
  fi
}

if [[ ! -e $prefix/.complete ]]; then
  (
    flock 9
    [[ -e $prefix/.complete ]] && exit
    echo "pairingd: installing $name.lock in $prefix"
    install_in "$prefix"
    if [[ $name == bazel ]]; then
      echo "build --disk_cache='$cache/disk' --experimental_disk_cache_gc_max_size=10G" \
        >"$prefix/bazelrc"
    fi
    touch "$prefix/.complete"
  ) 9>"$cache/lock" >&2
fi

# //:dist packs these.
licences=$prefix/share/package-licenses
if [[ $name == toolchain && ! -e $licences ]]; then
  (
    flock 9
    keep=("$prefix/bin/python3" -I "$tools/keep_licences.py")
    [[ -e $licences ]] || "${keep[@]}" "$prefix" "$licences" && exit
    echo "pairingd: fetching the packages again, for their licence texts"
    install_in "$prefix.again"
    "${keep[@]}" "$prefix.again" "$licences"
    rm -rf "$prefix.again"
  ) 9>"$cache/lock" >&2
fi
echo "$prefix"
