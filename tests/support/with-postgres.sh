#!/usr/bin/env bash
# with-postgres.sh COMMAND...: runs the command beside a new PostgreSQL cluster, which lives in a
# temporary directory and listens only on a socket there. The command gets:
#   TILEJUDGE_TEST_POSTGRES   the URL of the cluster's database "postgres"
#   TILEJUDGE_TEST_PG_CTL     a program that is pg_ctl for this cluster, as in "$it" restart
set -euo pipefail

programs=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
[[ -x $programs/initdb ]] || programs=$(pg_config --bindir)
cluster=$(mktemp -d /tmp/tilejudge-postgres-XXXXXX) # a socket's path must be short

# PostgreSQL refuses to run as root.
as_owner=()
if ((EUID == 0)); then
    chown nobody "$cluster"
    as_owner=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi

{
    echo '#!/usr/bin/env bash'
    echo 'cd / || exit'
    printf '%q ' exec "${as_owner[@]}" "$programs/pg_ctl" --silent --wait --pgdata "$cluster/data" \
        --log "$cluster/log"
    echo '"$@"'
} >"$cluster/pg_ctl"
chmod +x "$cluster/pg_ctl"
trap '"$cluster/pg_ctl" stop --mode immediate || true; rm -rf "$cluster"' EXIT

"$cluster/pg_ctl" initdb -o '--no-sync --auth=trust --username=tester --encoding=UTF8 --locale=C'
cat >>"$cluster/data/postgresql.conf" <<SETTINGS
listen_addresses = ''
unix_socket_directories = '$cluster'
max_connections = 200
SETTINGS
"$cluster/pg_ctl" start || { cat "$cluster/log" && false; }

export TILEJUDGE_TEST_POSTGRES="postgresql:///postgres?host=$cluster&user=tester"
export TILEJUDGE_TEST_PG_CTL=$cluster/pg_ctl
"$@"
