# What the sandbox's tests share. $STAGE holds its programs, where an ordinary user can run them.
# shellcheck shell=bash

setup_file() {
    STAGE=$(mktemp -d /tmp/tilejudge-test.XXXXXX)
    "$ROOT/tests/sandbox/stage.sh" "$STAGE"
    # The environments (see tests/sandbox/environment.c) that this machine can give, separated by commas.
    ENVIRONMENTS='user,user container'
    has_namespaces user && ENVIRONMENTS+=',user no-landlock'
    if ((EUID == 0)); then
        ENVIRONMENTS+=',root,root container'
        has_namespaces root && ENVIRONMENTS+=',root no-landlock'
    fi
    [[ $(get_layers user) == *landlock* ]] || ENVIRONMENTS=$(tr , '\n' <<<"$ENVIRONMENTS" | grep -v container | paste -sd,)
    export STAGE ENVIRONMENTS
}

teardown_file() {
    rm -rf "$STAGE"
}

# run_in ENVIRONMENT COMMAND...
run_in() {
    local names
    read -ra names <<<"$1"
    TMPDIR=$STAGE/tmp "$STAGE/environment" "${names[@]}" -- "${@:2}"
}

# stage_grader: adds tilejudge to $STAGE, and the problem `one`, whose only answer is "unsolvable".
stage_grader() {
    [[ ! -d $STAGE/one ]] || return 0
    install -m 755 "$FAST" "$STAGE"
    install -d -m 755 "$STAGE/one"
    printf 'format: 1\ngroups: [{name: only, boards: [21345678x]}]\n' >"$STAGE/one/puzzle.yaml"
    chmod 644 "$STAGE/one/puzzle.yaml"
}

# run_tilejudge_in ENVIRONMENT ARGUMENT...: prefers the system's toolchains, which every user can read.
run_tilejudge_in() {
    PATH=/usr/bin:$PATH XDG_CACHE_HOME=$STAGE/tmp/cache-${1%% *} XDG_CONFIG_HOME=$STAGE/tmp \
        run_in "$1" "$STAGE/tilejudge" "${@:2}"
}

# get_layers ENVIRONMENT
get_layers() {
    rm -f "$STAGE/tmp/layers"
    run_in "$1" "$STAGE/tilejudge-run" --unsafe-expose-my-files --report "$STAGE/tmp/layers" \
        "$STAGE/empty" </dev/null
    jq -r '.layers | join(" ")' "$STAGE/tmp/layers"
}

has_namespaces() {
    [[ $(get_layers "$1") == *namespaces* ]]
}

skip_without_environment() {
    [[ ,$ENVIRONMENTS, == *",$1,"* ]] || skip "this user or machine cannot give the environment '$1'"
}

# in_each_environment FUNCTION ARGUMENT...: calls it with $environment set.
in_each_environment() {
    local environments environment
    IFS=, read -ra environments <<<"$ENVIRONMENTS"
    for environment in "${environments[@]}"; do
        echo "environment: $environment"
        "$@"
    done
}

# wait_until COMMAND...: waits up to 30 s for it to succeed.
wait_until() {
    for _ in {1..1500}; do
        "$@" && return
        sleep 0.02
    done
    return 1
}
