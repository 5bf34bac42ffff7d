#!/usr/bin/env bash
# arm.sh FOLDER: builds the kernels' tests for aarch64 in FOLDER, and runs them under QEMU.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"/{lists/partial,debs}
cd "$1"

# The libraries are only unpacked, from package lists of our own, so the system gains no foreign architecture.
if [[ ! -d system ]]; then
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State::Lists=$PWD/lists"
         -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= -o Dir::State::status=/dev/null)
    "${apt[@]}" update
    (cd debs && "${apt[@]}" download libhwy-dev libhwy1 libtbb-dev libtbb12 libfmt-dev libfmt9 libgtest-dev)
    for deb in debs/*.deb; do dpkg-deb -x "$deb" unpacked; done
    mv unpacked system
fi

libraries=$PWD/system/usr/lib/aarch64-linux-gnu
sources=("$root"/core/{base,number,layout,tensor,convert}/*.cpp "$root"/tests/kernels/*.cpp "$root/tests/support/oracle.cpp"
         "$root"/core/compare/{compare,metrics,mismatch_profile,moments,pair,survey,tolerance,vector_sums}.cpp)
printf '%s\0' "${sources[@]}" | xargs -0 -P "$(nproc)" -n 1 aarch64-linux-gnu-g++ -std=c++20 -O2 -ffp-contract=off -c \
    -I"$root" -isystem system/usr/include '-DHWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)'
aarch64-linux-gnu-g++ ./*.o -L"$libraries" -lgtest_main -lgtest -lhwy -ltbb -lfmt -o kernel-tests
qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" ./kernel-tests
