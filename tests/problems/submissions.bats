#!/usr/bin/env bats
# The sample submissions of the bundled problems, and the faulty programs.

load ../support/common

# assert_verified PROBLEM [WARNING]: `verify` passes, so each sample gets its directory's verdict. This
# is --strict, except for the warnings about the public seed and those that depend on the machine.
# The system's Python comes first: packages in a user's own can treble the cost of its 400 starts.
assert_verified() {
    PATH=/usr/bin:$PATH "$FAST" verify --json "$ROOT/problems/$1" >result.json ||
        { cat result.json && false; }
    jq -r '.warnings[] | select(.code == "language-missing") | "# \(.message)"' result.json >&3
    assert_equal "$(jq -r '.warnings[] | select(.code | IN("public-seed", "language-missing",
        "thin-accepted-margin", "thin-slow-margin", "limit-does-not-separate") | not)
        | .message' result.json)" "${2:-}"
}

# Two problems state more cases than their tests have, and those tests are frozen.
format_case_warning() {
    echo "a file may have 100 cases, but no test has more than $1; add a group with 'cases: 100'"
}

@test "acwing845 passes verify, its submissions graded as filed" { assert_verified acwing845; }
@test "cs540 passes verify, its submissions graded as filed" { assert_verified cs540; }

# bats test_tags=slow
@test "acwing179 passes verify, its submissions graded as filed" { assert_verified acwing179; }
# bats test_tags=slow
@test "aizu13b passes verify, its submissions graded as filed" { assert_verified aizu13b; }
# bats test_tags=slow
@test "aizu13c passes verify, its submissions graded as filed" { assert_verified aizu13c; }
# bats test_tags=slow
@test "columbia passes verify, its submissions graded as filed" { assert_verified columbia; }
# bats test_tags=slow
@test "hdu1043 passes verify, its submissions graded as filed" { assert_verified hdu1043; }
# bats test_tags=slow
@test "hdu3567 passes verify, its submissions graded as filed" { assert_verified hdu3567; }
# bats test_tags=slow
@test "heuristiclab passes verify, its submissions graded as filed" { assert_verified heuristiclab; }
# bats test_tags=slow
@test "leetcode773 passes verify, its submissions graded as filed" { assert_verified leetcode773; }
# bats test_tags=slow
@test "luogu1379 passes verify, its submissions graded as filed" { assert_verified luogu1379; }
# bats test_tags=slow
@test "poj1077 passes verify, its submissions graded as filed" { assert_verified poj1077; }
# bats test_tags=slow
@test "poj2893 passes verify, its submissions graded as filed" { assert_verified poj2893; }
# bats test_tags=slow
@test "poj3240 passes verify, its submissions graded as filed" { assert_verified poj3240; }
# bats test_tags=slow
@test "princeton passes verify, its submissions graded as filed" { assert_verified princeton; }
# bats test_tags=slow
@test "searchlab passes verify, its submissions graded as filed" { assert_verified searchlab; }
# bats test_tags=slow
@test "uva10181 passes verify, its submissions graded as filed" { assert_verified uva10181 "$(format_case_warning 32)"; }
# bats test_tags=slow
@test "uva652 passes verify, its submissions graded as filed" { assert_verified uva652 "$(format_case_warning 50)"; }

# bats test_tags=slow
@test "every faulty program passes some test of acwing179 and gives a wrong answer on another" {
    "$FAST" grade --json acwing179 "$ROOT"/tests/fixtures/faulty/*.c* >result.json || (($? == 1))
    (($(jq '.submissions | length' result.json) >= 15))
    assert_equal "$(jq -r '.submissions[] | select([.tests[].verdict] | unique != ["AC", "WA"])
                    | "\(.name): \(.verdict) \(.message)"' result.json)" ""
}
