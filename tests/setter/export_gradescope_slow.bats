#!/usr/bin/env bats
# The autograder in a new root whose glibc (2.31) and GCC (10) are older than Gradescope's.
# bats file_tags=slow
load ../support/common

SUITE=bullseye

# run_in_root COMMAND...: the mounts end with the command.
run_in_root() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount sh -ec 'mount --rbind /dev root/dev; mount --rbind /proc root/proc
        exec chroot root env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin "$@"' sh "$@"
}

# get_score SOURCE: grades it as Gradescope's container would.
get_score() {
    rm -rf root/autograder/submission
    install -D -t root/autograder/submission "$1"
    # `setting` needs this machine's libc too.
    local bundle=/autograder/source/tilejudge
    run_in_root "$bundle/ld-linux-x86-64.so.2" --library-path "$bundle" \
        /stage/environment container -- /autograder/run_autograder >&2
    jq .score root/autograder/results/results.json
}

@test "setup.sh and run_autograder work on an older Debian that has no compiler" {
    skip_unless_x86_64
    ((EUID == 0)) || skip "debootstrap needs root"
    unshare --mount true || skip "a mount namespace cannot be made here"
    "$ROOT/tests/sandbox/stage.sh" stage
    stage/environment container -- stage/tilejudge-run stage/empty </dev/null ||
        skip "this machine cannot confine files in a container"
    # shellcheck disable=SC2016 # for apt-get
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    [[ -n $mirror ]] || skip "apt has no Debian mirror"
    /usr/lib/apt/apt-helper download-file "${mirror}dists/$SUITE/Release" Release ||
        skip "apt's mirror does not serve $SUITE"

    debootstrap --variant=minbase "$SUITE" root "$mirror" >debootstrap.log
    mv stage root
    run ! run_in_root gcc --version
    "$FAST" export acwing179 --to gradescope --seed secret --out autograder.zip
    mkdir root/autograder
    unzip -q autograder.zip -d root/autograder/source
    cp -p root/autograder/{source/run_autograder,}
    run -0 run_in_root bash /autograder/source/setup.sh
    assert_not_contains "$output" "could not be graded"

    submissions=$ROOT/problems/acwing179/submissions
    for source in "$submissions"/accepted/solver.{c,cpp}; do
        assert_equal "$(get_score "$source")" 100
    done
    echo 'assert "这个程序没有解" == "\u8fd9\u4e2a\u7a0b\u5e8f\u6ca1\u6709\u89e3"' |
        cat - "$submissions/accepted/solver.py" | iconv -f UTF-8 -t GB18030 >solver.py
    assert_equal "$(get_score solver.py)" 100
    echo '#include "/autograder/source/options"' >peek.c
    assert_equal "$(get_score peek.c)" 0
    assert_not_contains "$(<root/autograder/results/results.json)" secret
}
