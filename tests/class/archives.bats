#!/usr/bin/env bats
# The formats of archives, intact and damaged.
# shellcheck disable=SC2154 # run sets $stderr
load ../support/common
load ../support/class

# create_rar ARCHIVE NAME CONTENTS: a RAR 4 archive of one stored file. Debian has no free tool for it.
create_rar() {
    python3 - "$@" <<'EOF'
import struct, sys, zlib
def block(kind, flags, body):
    header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
    return struct.pack("<H", zlib.crc32(header) & 0xffff) + header
name, data = sys.argv[2].encode(), sys.argv[3].encode()
file_header = struct.pack("<IIBIIBBHI", len(data), len(data), 3, zlib.crc32(data), 0x5d4f0000, 20, 0x30,
                          len(name), 0o100644)
with open(sys.argv[1], "wb") as out:
    out.write(b"Rar!\x1a\x07\0" + block(0x73, 0, bytes(6)) + block(0x74, 0x8000, file_header + name) +
              data + block(0x7b, 0x4000, b""))
EOF
}

# replace_bytes FILE OLD NEW: changes bytes in place.
replace_bytes() {
    python3 -c 'import sys; path, old, new = sys.argv[1:]; data = open(path, "rb").read()
assert old.encode() in data
open(path, "wb").write(data.replace(old.encode(), new.encode(), 1))' "$@"
}

assert_refused_as_damaged() {
    grade_class "$1"
    assert_equal "$status" 2
    assert_contains "$stderr" "$1: the archive is damaged"
    [[ ! -e out/results.json ]]
}

@test "students may submit 7z and RAR, and the class may be a 7z" {
    write_file 作业/main.py "$RIGHT"
    mkdir class
    LC_ALL=C.UTF-8 7zz a -bso0 class/张三.7z 作业
    LC_ALL=C.UTF-8 7zz a -bso0 -psecret class/cy.7z 作业
    create_rar class/bob.rar 'lab\solve.py' "$WRONG"
    create_rar class/dee.rar a.py "$RIGHT"
    truncate -s -20 class/dee.rar
    write_file class/eve/main.py "$RIGHT"
    write_file class/eve/report.rar "no archive"
    LC_ALL=C.UTF-8 7zz a -bso0 class.7z class
    LC_ALL=C grade_class class.7z
    assert_equal "$(get_verdicts)" "bob:WA cy:refused dee:refused eve:AC 张三:AC"
    assert_equal "$(get_warning_codes)" archive-left-out
    assert_contains "$(query_results '.submissions[1].message')" encrypted
}

@test "a tar that is truncated anywhere is refused" {
    use_fast_build
    for name in ada bob cy; do write_file $name.py "$RIGHT"; done
    tar --format=ustar -cf complete.tar ada.py bob.py cy.py
    for size in 1100 1540 2048 3072; do
        head -c $size complete.tar >truncated.tar
        assert_refused_as_damaged truncated.tar
    done
}

@test "a compressed tar is refused if it lacks its end or fails its checksum" {
    use_fast_build
    write_file ada.py "$RIGHT"
    # The padding puts the end of the stream far behind the end of the tar.
    tar -cf complete.tar --blocking-factor=1000 ada.py
    for tool in gzip bzip2 xz; do
        python3 -c 'import bz2, gzip, lzma, sys
module = {"gzip": gzip, "bzip2": bz2, "xz": lzma}[sys.argv[1]]
sys.stdout.buffer.write(module.compress(sys.stdin.buffer.read()))' $tool <complete.tar >complete.$tool
        grade_class complete.$tool --dry-run
        assert_contains "$output" "1 with a program"
        head -c -4 complete.$tool >truncated.$tool
        assert_refused_as_damaged truncated.$tool
    done
    python3 -c 'import gzip, sys
sys.stdout.buffer.write(gzip.compress(sys.stdin.buffer.read(), 0))' <complete.tar >flipped.tar.gz
    replace_bytes flipped.tar.gz print prjnt
    assert_refused_as_damaged flipped.tar.gz
}

@test "a changed byte in the class's zip blames no student, and one in a student's only them" {
    create_archive class.zip ann.py "$RIGHT" bob.py "$WRONG"
    replace_bytes class.zip index imdex
    assert_refused_as_damaged class.zip
    mkdir class
    mv class.zip class/cy.zip
    write_file class/dee.py "$RIGHT"
    grade_class class
    assert_equal "$(get_verdicts)" "cy:refused dee:AC"
}

@test "a GBK name that ends in the byte of a backslash is not taken for a hidden file" {
    create_archive class.zip "$(printf 王錦 | iconv -t GBK).py" "$RIGHT" "$(printf 张三 | iconv -t GBK).py" "$WRONG"
    LC_ALL=C grade_class class.zip --encoding gbk
    assert_equal "$(get_verdicts)" "张三:WA 王錦:AC"
}
