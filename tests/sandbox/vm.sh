#!/usr/bin/env bash
# Boots Debian's stock kernel, which has cgroup v2 and an older Landlock, and runs vm-init.sh on it.
# KERNEL names another image.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/vm
root=$work/root
mkdir -p "$work"

fetch_kernel() {
    local package
    package=$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends: linux-image/ { print $2 }')
    [[ -n $package ]] || {
        echo "apt has no linux-image-cloud-amd64; name a kernel image with KERNEL=FILE" >&2
        exit 1
    }
    (cd "$work" && apt-get download -qq "$package")
    dpkg-deb --fsys-tarfile "$work/$package"_*.deb | tar -xO --wildcards './boot/vmlinuz-*' >"$work/part"
    mv "$work/part" "$work/vmlinuz"
    rm "$work/$package"_*.deb
}

[[ -n ${KERNEL:-} || -f $work/vmlinuz ]] || fetch_kernel

rm -rf "$root"
mkdir -p "$root"/{bin,dev,proc,sys,tmp}
tests/sandbox/stage.sh "$root/stage"
cp "$(command -v busybox)" "$root/bin"
cp tests/sandbox/vm-init.sh "$root/init"
ldd "$root"/stage/{environment,workload-dynamic} | grep -oE '\s/\S+' | sort -u |
    xargs cp --parents --target-directory "$root"
ln -s busybox "$root/bin/sh"
chmod -R a+rX "$root"
(cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) >"$work/initramfs"

timeout 1200 qemu-system-x86_64 -accel tcg -m 2048 -smp 2 -nic none -nographic -no-reboot \
    -kernel "${KERNEL:-$work/vmlinuz}" -initrd "$work/initramfs" \
    -append 'console=ttyS0 loglevel=1 panic=-1' </dev/null | tr -d '\r' >"$work/log"
sed -n 's/.*vm: //p' "$work/log"
grep -q 'vm: all passed$' "$work/log"
