# Shared by the tests of `grade --class`.
# shellcheck shell=bash disable=SC2034 # the tests use RIGHT and WRONG

# The system's python3 starts several times faster than a version manager's shim.
PATH=$ROOT/build/sanitize:/usr/bin:$PATH

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir easy
    cat >easy/puzzle.yaml <<'EOF'
format: 1
seed: not a bundled one
limits: {time: 100ms}
groups:
  - {name: two, points: 30, boards: [1 2 3 4 5 6 x 7 8]}
  - {name: one, points: 70, boards: [1 2 3 4 5 6 7 x 8]}
EOF
    # Python, because it needs no slow compiler.
    RIGHT='print("r" * (8 - input().split().index("x")))'
    WRONG='print("r")'
}

# write_file PATH CONTENTS
write_file() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1"
}

# For a test whose runs repeat code paths that other tests run with the sanitizers.
use_fast_build() {
    PROGRAM=$QUICK
}

# grade_class CLASS [OPTION...]
grade_class() {
    run --separate-stderr "${PROGRAM:-tilejudge}" grade easy --out out --class "$@"
}

query_results() {
    jq -r "$1" out/results.json
}

# Each student as name:verdict, or name:why there is no program.
get_verdicts() {
    query_results '[.submissions[] | .name + ":" + if .handed_in == "program" then .verdict
        else .handed_in end] | join(" ")'
}

# create_archive ARCHIVE NAME CONTENTS...: any names at all, as raw bytes. "->TARGET" makes a link.
create_archive() {
    python3 - "$@" <<'EOF'
import io, os, sys, tarfile, zipfile
archive, *arguments = sys.argv[1:]
entries = list(zip(arguments[::2], arguments[1::2]))
if archive.endswith(".zip"):
    class Raw(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return os.fsencode(self.filename), self.flag_bits
    with zipfile.ZipFile(archive, "w") as out:
        for name, contents in entries:
            out.writestr(Raw(name), contents)
else:
    with tarfile.open(archive, "w:gz") as out:
        for name, contents in entries:
            entry = tarfile.TarInfo(name)
            if contents.startswith("->"):
                entry.type, entry.linkname = tarfile.SYMTYPE, contents[2:]
            else:
                entry.size = len(contents)
            out.addfile(entry, io.BytesIO(contents.encode()))
EOF
}

# The codes of the warnings in results.json.
get_warning_codes() {
    query_results '[.warnings[].code] | join(" ")'
}

# Each student as name:score.
get_scores() {
    query_results '[.submissions[] | "\(.name):\(.score)"] | join(" ")'
}
