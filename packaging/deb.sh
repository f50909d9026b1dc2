#!/usr/bin/env bash
# deb.sh VERSION, from the top of a built source tree. MAINTAINER names whoever hands the package on.
set -euo pipefail
umask 022

version=$1
architecture=$(dpkg --print-architecture)
package=build/tilejudge_${version}_$architecture.deb
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/tree

packaging/install.sh install "$tree/usr"
strip "$tree"/usr/bin/*
gzip -9n "$tree"/usr/share/man/man*/*
mv "$tree/usr/share/doc/tilejudge/"{LICENSE,copyright}

# dpkg-shlibdeps insists on a source package around it.
mkdir "$work/debian" "$tree/DEBIAN"
touch "$work/debian/control"
dynamic=()
for program in "$tree"/usr/bin/*; do # tilejudge-run may be static
    [[ $(readelf -d "$program") != *NEEDED* ]] || dynamic+=("$program")
done
# conda-forge's GCC adds an RPATH into its own prefix.
patchelf --remove-rpath "${dynamic[@]}"
libraries=$(cd "$work" && dpkg-shlibdeps -O --warnings=0 "${dynamic[@]}")

cat >"$tree/DEBIAN/control" <<EOF
Package: tilejudge
Version: $version
Architecture: $architecture
Maintainer: ${MAINTAINER:-The tilejudge authors}
Section: education
Priority: optional
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}
Recommends: tzdata, gcc, g++, libc6-dev, python3
Description: checker and grader for sliding-tile puzzle problems
 Makes tests for the 8-puzzle and its family, solves boards optimally, runs
 submissions in a sandbox, and explains wrong answers.
EOF
dpkg-deb --root-owner-group --build "$tree" "$work/package.deb" >/dev/null
mv "$work/package.deb" "$package"
echo "$package"
