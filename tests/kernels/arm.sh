#!/usr/bin/env bash
# arm.sh FOLDER: builds the kernels' tests for aarch64 in FOLDER, and runs them under QEMU.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
"$root/packaging/unpack.sh" aarch64 "$1/system" libhwy-dev libhwy1 libfmt-dev libfmt9 libgtest-dev
cd "$1"

libraries=$PWD/system/usr/lib/aarch64-linux-gnu
sources=("$root"/core/{base,number,layout,tensor,convert}/*.cpp "$root"/tests/kernels/*.cpp "$root/tests/support/oracle.cpp"
         "$root"/core/compare/{baseline,compare,metrics,mismatch_profile,moments,pair,sample,survey,tolerance,vector_sums}.cpp)
printf '%s\0' "${sources[@]}" | xargs -0 -P "$(nproc)" -n 1 aarch64-linux-gnu-g++ -std=c++20 -O2 -ffp-contract=off -ffunction-sections -c \
    -I"$root" -isystem system/usr/include '-DHWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)'
# What the tests never call is dropped, and with it its need of the other rooms.
aarch64-linux-gnu-g++ ./*.o -Wl,--gc-sections -L"$libraries" -lgtest_main -lgtest -lhwy -lfmt -o kernel-tests
qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" ./kernel-tests
