#!/usr/bin/env bats
# The exported checkers and validators, compiled as other judges compile them.
load ../support/common

STRICT=(-Wall -Wextra -Wpedantic -Wshadow -Werror -pipe)
CONVENTIONS=(testlib icpc cms hustoj lemon dmoj)

# Prints the bundled problems that other judges can run.
list_exportable_problems() {
    grep -LE '^  (driver|output_file|estimate):' "$ROOT"/problems/*/puzzle.yaml | xargs -d '\n' dirname
}

# compile_programs PROBLEM PROGRAM...: builds each PROGRAM in parallel. A PROGRAM is a convention,
# for its checker, or `validator`.
compile_programs() {
    local program
    for program in "${@:2}"; do
        if [[ $program == validator ]]; then
            "$FAST" export "$1" --to validator --as icpc >validator.c
        else
            "$FAST" export "$1" --to checker --as "$program" >"$program.c"
        fi
    done
    printf '%s\n' "${@:2}" | xargs -P "$(nproc)" -I {} gcc -std=c99 "${STRICT[@]}" {}.c -o {}
}

# write_test_files PROBLEM: an input, and the outputs that assert_checkers_agree uses.
write_test_files() {
    # A small board where the problem leaves the size open.
    "$FAST" gen -p "$1" --size 3x3 --depth 6 --seed hosts >in 2>/dev/null ||
        "$FAST" gen -p "$1" --depth 6 --seed hosts >in
    "$FAST" solve -p "$1" in >right
    sed 's/$/ \r/' right >spaced
    sed 's/YES/NO/; y/udlrUDLR6/durlDURL8/' right >wrong
    { cat right && printf '\0'; } >malformed
    : >empty
}

# get_verdict CONVENTION OUTPUT ANSWER: prints the verdict that the host reads from ./CONVENTION.
get_verdict() {
    local score status=0
    case $1 in
    testlib | dmoj) "./$1" in "$2" "$3" >message || status=$? ;;
    icpc) ./icpc in "$3" . <"$2" || status=$? ;;
    cms | hustoj) score=$("./$1" in "$3" "$2") || status=$? ;;
    lemon) ./lemon in "$2" "$3" 10 score message && score=$(<score) || status=$? ;;
    esac 2>/dev/null
    case $1:$status:${score-} in
    testlib:0: | dmoj:0: | icpc:42: | cms:0:1.0 | hustoj:0: | lemon:0:10) echo AC ;;
    testlib:[12]: | dmoj:[12]: | icpc:43: | cms:0:0.0 | hustoj:1: | lemon:0:0) echo WA ;;
    *:3:) echo JE ;;
    esac
}

# assert_checkers_agree PROBLEM CONVENTION...: `check` and each checker give the expected verdicts.
assert_checkers_agree() {
    local row file answer expected convention actual
    for row in 'right right AC' 'spaced right AC' 'wrong right WA' 'malformed right WA' \
        'empty right WA' 'right malformed JE'; do
        read -r file answer expected <<<"$row"
        run "$FAST" check -p "$1" in "$file" "$answer"
        assert_equal "$1 $file ${output:0:2}" "$1 $file $expected"
        for convention in "${@:2}"; do
            actual=$(get_verdict "$convention" "$file" "$answer")
            assert_equal "$1 $file $convention $actual" "$1 $file $convention $expected"
        done
    done
}

assert_validator_agrees() {
    run -42 ./validator <in
    run -43 ./validator < <(sed 's/$/ /' in)
}

# check_special_characters COMPILER...: exports rules that need escaping, and compiles and runs them.
check_special_characters() {
    mkdir odd
    cat >odd/puzzle.yaml <<'END'
format: 1
board: {rows: 2, columns: 2, goal: 3 x 1 2}
answer:
  solvable: '"??/ %s */ ]]> \ 步1 {path}'
  unsolvable: null
  letters: '"\?%'
END
    echo 'x 3 1 2' >in
    "$FAST" solve -p odd in >right
    "$FAST" export odd --to checker --as hustoj >checker.c
    "$FAST" export odd --to validator --as testlib >validator.c
    run -1 env LC_ALL=C grep -P '[^ -~]|\]\]>' checker.c
    "$@" "${STRICT[@]}" checker.c -o checker
    ./checker in right right
    run -1 ./checker in right in
    "$@" "${STRICT[@]}" validator.c -o validator
    ./validator <in
    run -3 ./validator <<<'x 1 3 2'
    assert_contains "$output" "FAIL input:1: this board is unsolvable"
}

@test "every bundled problem's checker agrees with check, with the conventions in rotation" {
    mapfile -t problems < <(list_exportable_problems)
    ((${#problems[@]} >= ${#CONVENTIONS[@]}))
    for i in "${!problems[@]}"; do
        convention=${CONVENTIONS[i % ${#CONVENTIONS[@]}]}
        compile_programs "${problems[i]}" "$convention"
        write_test_files "${problems[i]}"
        assert_checkers_agree "${problems[i]}" "$convention"
    done
}

@test "an icpc validator accepts only the exact format" {
    compile_programs hdu3567 validator
    write_test_files hdu3567
    assert_validator_agrees
}

# bats test_tags=slow
@test "every bundled problem's validator, and its checker in every convention, agree with check" {
    mapfile -t problems < <(list_exportable_problems)
    ((${#problems[@]} > 0))
    for problem in "${problems[@]}"; do
        compile_programs "$problem" "${CONVENTIONS[@]}" validator
        write_test_files "$problem"
        assert_checkers_agree "$problem" "${CONVENTIONS[@]}"
        assert_validator_agrees
    done
}

@test "rules with special characters compile as C99, without warnings" {
    check_special_characters gcc -std=c99 -x c
}

# bats test_tags=slow
@test "rules with special characters compile as optimised C++14, without warnings" {
    check_special_characters g++ -std=c++14 -x c++ -O2
}
