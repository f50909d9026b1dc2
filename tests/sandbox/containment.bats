#!/usr/bin/env bats
# Every target here is a file, process or listener that the test makes. Each attempt is first made
# with no sandbox, where it must work: otherwise a refusal would prove nothing.
# shellcheck disable=SC2030,SC2031 # $environment is meant to last for one test
load ../support/common
load ../support/sandbox

setup() {
    USER_HOME=$(mktemp -d "$STAGE/home.XXXXXX")
    VISIBLE=$USER_HOME/shown SECRET=$USER_HOME/secret
    IN_TMP=$STAGE.${USER_HOME##*.} IN_SHM=/dev/shm/sem.${STAGE##*/}.${USER_HOME##*.}
    chmod 777 "$USER_HOME"
    cd "$USER_HOME" || return
    # The fast run has Landlock alone and the mounts alone.
    [[ -v TEST_FULL ]] ||
        ENVIRONMENTS=$(tr , '\n' <<<"$ENVIRONMENTS" | grep -xE 'user .*' | paste -sd, | grep . || echo user)
}

# Signals go to the job %%, never to a saved process id. Bash knows whether a job has ended, whereas
# the id of an ended process may by now belong to another.
teardown() {
    { kill -KILL %% && wait %%; } 2>/dev/null || true
    rm -f "$IN_TMP" "$IN_SHM"
}

# The files belong to whoever starts the sandbox, and are open to all.
make_files() {
    rm -rf "$VISIBLE" "$SECRET"
    # shellcheck disable=SC2016 # for the inner shell
    run_in "$environment" sh -c 'umask 0; mkdir "$@"; for f; do echo text >"$f/file"; done' - "$VISIBLE" "$SECRET"
}

describe_files() {
    find "$VISIBLE" "$SECRET" -printf '%p %m %n %s %T@ %C@\n'
}

run_as_program() {
    run_in "$environment" "$STAGE/tilejudge-run" --wall 60s --read "$VISIBLE" -- "$@" </dev/null 2>&1 || true
}

run_as_compiler() {
    run_in "$environment" "$STAGE/driver" compile 30s "$VISIBLE" "$@" 2>&1
}

assert_possible() {
    assert_equal "$(run_in "$environment" "$STAGE/escape_probe" "$@" </dev/null)" 'done'
    rm -f taken
}

assert_denied_to_program() {
    local output_text
    output_text=$(run_as_program "$STAGE/escape_probe" "$@")
    [[ $output_text == refused || $output_text == RF:* ]] || assert_equal "$*: $output_text" refused
}

assert_denied() {
    local output_text
    assert_denied_to_program "$@"
    output_text=$(run_as_compiler "$STAGE/escape_probe" "$@")
    [[ $output_text == refused* || $output_text == *'RF none' ]] || assert_equal "compiler: $*: $output_text" refused
}

try_reading() {
    make_files
    assert_possible read "$SECRET/file"
    assert_denied read "$SECRET/file"
    assert_denied read "$VISIBLE/../secret/file"
    assert_denied read "/proc/self/root$SECRET/file"
    assert_denied list "$SECRET"
    ln -s "$SECRET/file" "$VISIBLE/link"
    assert_denied read "$VISIBLE/link"
    assert_possible descriptor 7 7<"$SECRET/file"
    assert_denied descriptor 7 7<"$SECRET/file"
    [[ $(get_layers "$environment") != *namespaces* ]] || assert_denied see "$SECRET/file"
    assert_equal "$(run_as_program cat "$VISIBLE/file")" text
}

@test "only the files that were given can be read" {
    in_each_environment try_reading
}

CHANGES=(write truncate open-truncate link symlink rename remove)
# A run is told that these worked, so only the file can show that they did not.
IGNORED_CHANGES=(chmod fchmod chown utime)

try_changing() {
    make_files
    local before action
    before=$(describe_files)
    for action in "${CHANGES[@]}"; do assert_denied "$action" "$VISIBLE/file"; done
    for action in create mkdir; do assert_denied "$action" "$VISIBLE/new"; done
    assert_denied write "$SECRET/file"
    for action in "${IGNORED_CHANGES[@]}"; do
        assert_equal "$(run_as_program "$STAGE/escape_probe" "$action" "$VISIBLE/file")" 'done'
        assert_contains "$(run_as_compiler "$STAGE/escape_probe" "$action" "$VISIBLE/file")" 'OK none'
    done
    assert_equal "$(describe_files)" "$before"
}

@test "nothing outside the scratch directory can be changed" {
    environment=user
    for action in "${CHANGES[@]}" "${IGNORED_CHANGES[@]}"; do make_files && assert_possible "$action" "$VISIBLE/file"; done
    for action in create mkdir; do make_files && assert_possible "$action" "$VISIBLE/new"; done
    in_each_environment try_changing
}

@test "mounts alone keep files read-only on an older kernel" {
    skip_without_environment 'user no-landlock'
    environment='user no-landlock old-mounts'
    try_changing
}

try_streams() {
    make_files
    local action
    for action in write open-truncate; do
        run_in "$environment" "$STAGE/tilejudge-run" "$STAGE/escape_probe" $action /dev/stdin <>"$SECRET/file" >output_text
        assert_equal "$(cat output_text "$SECRET/file")" $'refused\ntext'
    done
    run_in "$environment" "$STAGE/tilejudge-run" "$STAGE/escape_probe" read /dev/stdout </dev/null >>"$SECRET/file"
    assert_equal "$(cat "$SECRET/file")" $'text\nrefused'
}

@test "the standard streams lead nowhere else" {
    in_each_environment try_streams
}

try_leaving_something() {
    make_files
    assert_equal "$(run_as_program "$STAGE/escape_probe" create note)" 'done'
    assert_denied see note
    assert_possible lock "$VISIBLE/file"
    assert_denied lock "$VISIBLE/file"
    assert_denied create "/dev/shm/$(basename "$USER_HOME")"
    assert_no_output list_leftovers
}

@test "nothing is left for the next run" {
    in_each_environment try_leaving_something
}

try_temporary_files() {
    make_files
    assert_possible unnamed "$VISIBLE"
    assert_denied unnamed "$VISIBLE"
    local name
    for name in "$IN_TMP" "$IN_SHM"; do
        assert_equal "$(run_as_program "$STAGE/escape_probe" create "$name")" 'done'
        [[ ! -e $name ]]
        # shellcheck disable=SC2016 # for the inner shell
        run_in "$environment" sh -c 'umask 0; echo text >"$1"' - "$name"
        assert_equal "$(run_as_program "$STAGE/escape_probe" create "$name")" 'done'
        assert_equal "$(run_as_program "$STAGE/escape_probe" remove-temporary "$name")" 'done'
        assert_denied read "$name"
        assert_denied write "$name"
        assert_denied remove "$name"
        assert_equal "$(cat "$name")" text
        rm "$name"
    done
}

@test "temporary files are made in the run's own directory, whatever place it asks for" {
    in_each_environment try_temporary_files
}

try_connecting() {
    make_files
    assert_possible connect "$(cat port)"
    assert_denied connect "$(cat port)"
    assert_possible connect-unix "$USER_HOME/socket"
    assert_denied connect-unix "$USER_HOME/socket"
    assert_possible send "$USER_HOME/datagrams"
    assert_denied send "$USER_HOME/datagrams"
}

@test "no listener can be reached" {
    setpriv --pdeathsig KILL python3 -c '
import os, signal, socket
os.umask(0)
local, tcp = socket.socket(socket.AF_UNIX), socket.create_server(("127.0.0.1", 0))
local.bind("socket")
local.listen()
datagrams = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
datagrams.bind("datagrams")
print(tcp.getsockname()[1], flush=True)
signal.pause()' >port 3>&- &
    wait_until test -s port
    in_each_environment try_connecting
}

# The victim lives until the test ends it, so its id stays valid however slow the machine is.
start_victim() {
    local names
    read -ra names <<<"$environment"
    "$STAGE/environment" "${names[@]}" -- setpriv --pdeathsig KILL sleep infinity 3>&- &
    victim=$!
    wait_until grep -q '^sleep' "/proc/$victim/comm"
}

try_reaching_a_process() {
    make_files
    start_victim
    for action in signal own environ cmdline renice pin limit; do
        assert_possible "$action" "$victim"
        assert_denied "$action" "$victim"
    done
    assert_denied trace "$victim"
    assert_denied parent-memory -
    assert_denied leave-group -
    kill %%
    wait "$victim" || true
}

@test "no other process can be signalled, traced or looked into" {
    in_each_environment try_reaching_a_process
}

try_installed_problems() {
    assert_equal "$(run_in "$environment" "$1/bin/tilejudge-run" --read "$USER_HOME" -- cat "$1/share/other" </dev/null)" text
    local runner
    for runner in "$1/bin/tilejudge-run --read $USER_HOME" "$STAGE/tilejudge-run --read $1"; do
        # shellcheck disable=SC2086 # a command and its option
        assert_equal "$(run_in "$environment" $runner "$STAGE/escape_probe" read "$1/share/tilejudge/answer" </dev/null)" refused
    done
}

@test "installed problems stay hidden inside a directory that is exposed" {
    mkdir -p prefix/bin prefix/share/tilejudge
    cp "$STAGE/tilejudge-run" prefix/bin
    echo text | tee prefix/share/other >prefix/share/tilejudge/answer
    chmod -R a+rX prefix
    in_each_environment try_installed_problems "$PWD/prefix"
}

try_private_toolchain() {
    make_files
    cp "$STAGE/escape_probe" "$SECRET/tool"
    chmod 700 "$SECRET"
    assert_equal "$(run_as_program "$SECRET/tool" read "$VISIBLE/file")" 'done'
    assert_equal "$(run_as_program "$SECRET/tool" read "$SECRET/file")" refused
}

@test "a program under a private home runs, and sees nothing else there" {
    in_each_environment try_private_toolchain
}

# compile_source SOURCE [FLAG...]
compile_source() {
    printf '%s\n' "$1" >"$VISIBLE/a.c"
    run_as_compiler /usr/bin/gcc "$VISIBLE/a.c" "${@:2}"
}

try_including() {
    make_files
    assert_contains "$(compile_source 'int main(void) { return 0; }')" 'OK none'
    echo 'int leaked;' >"$SECRET/file"
    assert_contains "$(compile_source "#include \"$SECRET/file\"" -c)" 'RE none'
    assert_contains "$(compile_source "asm(\".incbin \\\"$SECRET/file\\\"\");" -c)" 'RE none'
    assert_contains "$(compile_source '#include </dev/zero>' -c)" 'RE none'
}

@test "a compiler builds, but cannot include what it was not given" {
    in_each_environment try_including
}

count_sleepers() {
    pgrep -f "^$STAGE/escape_probe .* $USER_HOME\$" | wc -l
}

has_no_sleepers() {
    (($(count_sleepers) == 0))
}

try_forking() {
    make_files
    assert_contains "$(run_as_compiler "$STAGE/escape_probe" fork 5 "$USER_HOME")" 'OK none'
    has_no_sleepers
}

@test "a compiler's children end with it" {
    in_each_environment try_forking
}

@test "each of a compiler's limits is named" {
    environment=user
    make_files
    assert_contains "$(run_as_compiler "$STAGE/escape_probe" fork 200 "$USER_HOME")" 'RE processes'
    has_no_sleepers
    cp "$STAGE/workload" "$VISIBLE"
    assert_contains "$(run_as_compiler /bin/sh -c "$VISIBLE/workload page-tables 140; true")" 'MLE memory'
    assert_contains "$(compile_source 'char big[30000000] = {1};' -c)" 'OLE files'
    assert_contains "$(run_as_compiler "$STAGE/workload" print-stderr 100000000 | tail -1)" 'OLE messages'
    run -0 run_in user "$STAGE/driver" compile 100ms "$STAGE" /bin/sh -c "$STAGE/workload spin 20000; true"
    assert_contains "$output" 'TLE time'
}

@test "directories nested deeper than there are descriptors are a compiler's fault, and are removed" {
    run -0 run_in user prlimit --nofile=512 "$STAGE/driver" compile 30s /usr/lib "$STAGE/workload" nest-directories 600
    assert_contains "$output" 'OLE files'
    assert_no_output list_leftovers
}

has_more_sleepers_than() {
    (($(count_sleepers) > $1))
}

list_leftovers() {
    local cgroup
    find "$STAGE/tmp" -name 'tilejudge-run.*' || return
    for cgroup in "$@"; do [[ ! -e $cgroup ]] || echo "$cgroup"; done
}

has_no_leftovers() {
    run_in "$environment" "$STAGE/tilejudge-run" "$STAGE/empty" </dev/null
    [[ -z $(list_leftovers "$@") ]]
}

# kill_child PARENT CHILD: holds the process by a descriptor, checks whose it is, and then kills it.
kill_child() {
    python3 -c '
import os, signal, sys
stage, parent, child = sys.argv[1:]
process = os.pidfd_open(int(child))
assert f"PPid:\t{parent}\n" in open(f"/proc/{child}/status").read()
assert open(f"/proc/{child}/cmdline").read().startswith(stage + "/")
signal.pidfd_send_signal(process, signal.SIGKILL)' "$STAGE" "$@"
}

# kill_midway VICTIM SLEEPERS COMMAND...: the victim is the `command` or its `child`.
kill_midway() {
    local names command supervisor cgroup
    read -ra names <<<"$environment"
    TMPDIR=$STAGE/tmp "$STAGE/environment" "${names[@]}" -- "${@:3}" "$USER_HOME" </dev/null &>/dev/null 3>&- &
    command=$!
    wait_until has_more_sleepers_than $(($2 - 1))
    supervisor=$(pgrep -P "$command")
    cgroup=$(find "/proc/$command/fd" "/proc/$supervisor/fd" -lname '/sys/fs/cgroup/*' -printf '%l\n' 2>/dev/null | head -1)
    [[ -n $(list_leftovers) ]]
    if [[ $1 == child ]]; then kill_child "$command" "$supervisor"; else kill -KILL %%; fi
    wait "$command" || true
    wait_until has_no_sleepers
    wait_until has_no_leftovers "$cgroup"
}

try_killing() {
    kill_midway command 1 "$STAGE/tilejudge-run" --wall 60s "$STAGE/escape_probe" linger 0
    kill_midway command 4 "$STAGE/driver" compile 30s /usr/lib "$STAGE/escape_probe" linger 3
    kill_midway child 4 "$STAGE/driver" compile 30s /usr/lib "$STAGE/escape_probe" linger 3
}

@test "SIGKILL to the grader or its supervisor leaves no process, and the next start tidies up" {
    in_each_environment try_killing
}
