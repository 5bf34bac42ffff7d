#!/usr/bin/env bash
# window.sh BUILD ARCHIVE DIST: packs the window of the folder BUILD with all that it loads, down to glibc. ARCHIVE is
# the unpacked archive of the command line, which goes in too.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$1 dist=$3
name=tilescope-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-x86_64
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$2" "$scratch/$name"
cd "$scratch/$name"

# take FOLDER FILE...: copies files of the system, and the licences of their packages.
take() {
    local file package
    mkdir -p "$1"
    cp -L "${@:2}" "$1"
    # dpkg knows some files under /lib, and others under /usr/lib.
    for package in $(for file in "${@:2}"; do realpath "$file"; done | sed 's|^/usr|*|' | xargs dpkg-query -S | cut -d: -f1 | sort -u); do
        cp -L "/usr/share/doc/$package/copyright" "licenses/$package"
    done
}

# Nothing draws with OpenGL, so no driver of the desktop is loaded.
plugins=/usr/lib/x86_64-linux-gnu/qt6/plugins
for plugin in platforms/libq{xcb,wayland-generic,offscreen}.so iconengines/libqsvgicon.so imageformats/libqsvg.so \
    platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so wayland-shell-integration/libxdg-shell.so \
    wayland-decoration-client/libbradient.so; do
    take "lib/plugins/${plugin%/*}" "$plugins/$plugin"
done
take lib/translations /usr/share/qt6/translations/qtbase_zh_CN.qm
take lib/fonts /usr/share/fonts/opentype/inter/Inter-{Regular,Italic,Medium,SemiBold,Bold}.otf \
    /usr/share/fonts/truetype/dejavu/DejaVuSans{,Mono,Mono-Bold}.ttf /usr/share/fonts/truetype/wqy/wqy-microhei.ttc
strip -o lib/tilescope "$build/bin/tilescope"
strip -o bin/tilescope "$build/bin/tilescope-launcher"
mapfile -t needed < <(ldd lib/tilescope lib/plugins/*/*.so | grep -oP '(=> |\t)\K/\S+' | sort -u)
take lib "${needed[@]}"
cp -L /usr/share/common-licenses/* licenses
cp "$root/resources/man/tilescope.1" share/man/man1

printf '[Paths]\nPlugins = plugins\nTranslations = translations\n' >lib/qt.conf
cat >lib/fonts.conf <<'XML'
<fontconfig>
  <dir prefix="relative">fonts</dir>
  <cachedir prefix="xdg">tilescope/fonts</cachedir>
  <alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
  <match><edit name="hintstyle" mode="append"><const>hintslight</const></edit></match>
</fontconfig>
XML
tar -czf "$dist/$name.tar.gz" --owner=0 --group=0 -C "$scratch" "$name"
