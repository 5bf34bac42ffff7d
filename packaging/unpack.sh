#!/usr/bin/env bash
# unpack.sh CPU FOLDER PACKAGE...: unpacks Debian's packages for x86_64 or aarch64 into FOLDER, unless it is there.
# The package lists are its own, so the system gains no foreign architecture.
set -euo pipefail
declare -A debian=([x86_64]=amd64 [aarch64]=arm64)
[[ ! -d $2 ]] || exit 0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/lists/partial" "$(dirname "$2")"
apt=(apt-get -qq -o "APT::Architecture=${debian[$1]}" -o "APT::Architectures=${debian[$1]}" -o APT::Sandbox::User="$(id -un)"
     -o "Dir::State::Lists=$scratch/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= -o Dir::State::status=/dev/null)
"${apt[@]}" update
(cd "$scratch" && "${apt[@]}" download "${@:3}")
for deb in "$scratch"/*.deb; do dpkg-deb -x "$deb" "$scratch/root"; done
mv "$scratch/root" "$2"
