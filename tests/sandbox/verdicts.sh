#!/bin/sh
# verdicts.sh DIRECTORY [ENVIRONMENT...]: runs the verdict table in an environment (see environment.c), and prints
# the layers and each row that came out wrong. DIRECTORY is one that stage.sh filled.
# SLOWDOWN multiplies the times, for an emulated machine. It needs no more than busybox.
set -u
stage=$1
shift
slowdown=${SLOWDOWN:-1}
report=$stage/tmp/report.$$.json
failed=0

run_row() {
    "$stage/environment" "$@" -- "$stage/tilejudge-run" --time "$((time * slowdown))ms" \
        --wall "$((wall * slowdown))ms" --memory 64MiB --output 1MiB --report "$report" \
        -- "$stage/$program" "$behaviour" "$number" <"$stage/verdicts.txt" >/dev/null 2>&1
    result=none
    read -r result <"$report" && rm "$report"
}

has_expected_verdict() {
    case $result in *"\"verdict\": \"$verdict\""*) ;; *) return 1 ;; esac
    case $detail in
    -) ;;
    [0-9]*) case $result in *"\"exit_code\": $detail,"*) ;; *) return 1 ;; esac ;;
    *) case $result in *": \"$detail\""*) ;; *) return 1 ;; esac ;;
    esac
}

is_within_bounds() {
    [ -n "$bounds" ] || return 0
    case $bounds in cpu_ms=*) [ "$slowdown" = 1 ] || return 0 ;; esac
    measured=${result#*\""${bounds%=*}"\": }
    measured=${measured%%,*}
    range=${bounds#*=}
    [ "$measured" -ge "${range%-*}" ] && [ "$measured" -le "${range#*-}" ]
}

# A verdict must be right every time. A busy machine may hold the supervisor up, so a measured gets
# further tries.
check_row() {
    for _ in 1 2 3 4 5; do
        run_row "$@"
        has_expected_verdict || break
        is_within_bounds && return
    done
    echo "wrong: $program $behaviour $number: expected $verdict $detail $bounds, got $result"
    failed=1
}

rows=0
while read -r behaviour number time wall verdict detail bounds; do
    case $behaviour in '' | '#'*) continue ;; esac
    rows=$((rows + 1))
    program=workload
    check_row "$@"
    case $behaviour in
    libc | devices | abort | join-threads) program=workload-dynamic && check_row "$@" ;;
    esac
done <"$stage/verdicts.txt"
echo "$rows rows with ${result#*\"layers\": }" | tr -d '"[]}'
exit $failed
