#!/bin/sh
# The first process of the machine that vm.sh boots.
if [ $$ -ne 1 ]; then
    echo "vm-init.sh powers the machine off, so it runs only as process 1" >&2
    exit 1
fi
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
ln -s /proc/self/fd/0 /dev/stdin
ln -s /proc/self/fd/1 /dev/stdout
mount -t cgroup2 cgroup2 /sys/fs/cgroup
echo +memory >/sys/fs/cgroup/cgroup.subtree_control
chmod 1777 /tmp
export SLOWDOWN=20
outcome='all passed'
echo "vm: Linux $(uname -r)"

# check_table LAYERS ENVIRONMENT...
check_table() {
    layers=$1
    shift
    sh /stage/verdicts.sh /stage "$@" >/tmp/output_text 2>&1 && grep -q "with $layers\$" /tmp/output_text ||
        outcome=FAILED
    sed "s/^/vm: $*: /" /tmp/output_text
}

check_table 'seccomp, landlock, namespaces, uid, cgroup' root
check_table 'seccomp, landlock, namespaces' user
check_table 'seccomp, landlock, uid, cgroup' root container
check_table 'seccomp, landlock' user container

# This Landlock is too old to cover truncation, so the filter must.
for action in truncate open-truncate; do
    echo kept >/tmp/victim
    chmod 666 /tmp/victim
    /stage/environment user container -- /stage/tilejudge-run --read /tmp/victim -- \
        /stage/escape_probe $action /tmp/victim </dev/null >/tmp/output_text
    echo "vm: $action: $(cat /tmp/output_text)"
    [ "$(cat /tmp/output_text /tmp/victim | xargs)" = 'refused kept' ] || outcome=FAILED
done

# A program that reaches the cgroup's cap while its supervisor is stopped gets MLE.
/stage/tilejudge-run --time 60s --report /tmp/report /stage/workload heap-later 300 </dev/null >/tmp/up &
until [ -s /tmp/up ]; do sleep 0.1; done
kill -STOP $!
for _ in $(seq 300); do
    grep -qs '^oom_kill 1' /sys/fs/cgroup/tilejudge-run.*/memory.events && break
    sleep 0.2
done
grep -qs '^oom_kill 1' /sys/fs/cgroup/tilejudge-run.*/memory.events || outcome=FAILED
kill -CONT $!
wait
echo "vm: at the cap: $(xargs </tmp/report)"
grep -q '"limit": "memory"' /tmp/report || outcome=FAILED

# A kill by a container's own memory limit is not the program's MLE. The kill is real, which is
# why this check runs in a virtual machine.
mkdir /sys/fs/cgroup/small
echo 30M >/sys/fs/cgroup/small/memory.max
sh -c 'echo $$ >/sys/fs/cgroup/small/cgroup.procs && exec "$@"' sh \
    /stage/tilejudge-run --time 60s --report /tmp/report /stage/workload heap 50 </dev/null
echo "vm: in a container of 30 MiB: $(xargs </tmp/report)"
grep -q '"signal": *"SIGKILL"' /tmp/report && ! grep -q '"limit"' /tmp/report || outcome=FAILED

if [ -n "$(find /sys/fs/cgroup /tmp -name 'tilejudge-run.*')" ]; then
    echo "vm: a cgroup or a scratch directory was left behind"
    outcome=FAILED
fi
echo "vm: $outcome"
poweroff -f
