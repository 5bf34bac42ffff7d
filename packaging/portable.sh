#!/usr/bin/env bash
# portable.sh CPU FOLDER DIST: builds in FOLDER the wheel and the command line's archive for x86_64 or aarch64.
# Python, with scikit-build-core, and conda-forge's compiler for that CPU must be on the PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
cpu=$1 folder=$2 dist=$3
tool=$(command -v "$cpu-conda-linux-gnu-gcc")
tool=${tool%gcc}
libraries=$folder/libraries

"$root/packaging/unpack.sh" "$cpu" "$libraries" libfmt-dev libhwy-dev libeigen3-dev libhdf5-dev libaec-dev \
    zlib1g-dev libpng-dev libzstd-dev libprotozero-dev libcli11-dev nlohmann-json3-dev libcereal-dev
mkdir -p "$libraries/licenses"
for notice in "$libraries"/usr/share/doc/*/copyright; do
    cp "$notice" "$libraries/licenses/$(basename "$(dirname "$notice")" -dev)"
done
cp /usr/share/common-licenses/{Apache-2.0,GPL-2,LGPL-2.1,MPL-2.0} "$libraries/licenses"
cp "$("${tool}gcc" -print-sysroot)/usr/share/licenses/glibc/LICENSES" "$libraries/licenses/glibc"
cp "$(dirname "$tool")"/../share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION "$libraries/licenses/libstdc++"

# conda's compiler would write the folder of its own libraries into the programs.
"${tool}gcc" -dumpspecs | sed 's|-rpath [^ }]*||g' >"$folder/specs"
CC=${tool}gcc CXX=${tool}g++ LDFLAGS=-specs=$folder/specs _PYTHON_HOST_PLATFORM=manylinux_2_28_$cpu \
    CMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache || true) \
    python -m pip wheel "$root" --quiet --no-deps --no-index --no-build-isolation --wheel-dir "$dist" \
    -C build-dir="$folder/build" -C build.targets='tilescope_embedded_program;tilescope-cli' \
    -C cmake.args="-DCMAKE_SYSTEM_NAME=Linux;-DCMAKE_SYSTEM_PROCESSOR=$cpu;-DTILESCOPE_PORTABLE=$libraries"

name=tilescope-cli-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$folder/build/CMakeCache.txt")-$cpu
archive=$folder/archive
rm -rf "$archive"
mkdir -p "$archive"/{bin,share/man/man1}
"${tool}strip" -o "$archive/bin/tilescope-cli" "$folder/build/bin/tilescope-cli"
cp "$root/resources/man/tilescope-cli.1" "$archive/share/man/man1"
cp -r "$root/LICENSE" "$libraries/licenses" "$archive"
tar -czf "$dist/$name.tar.gz" --owner=0 --group=0 -C "$folder" --transform "s|^archive|$name|" archive
