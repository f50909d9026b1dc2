#!/usr/bin/env bats
# Migrating the results.sqlite of release 0.2.0.
# shellcheck disable=SC2154 # run sets $stderr
load ../support/common
load ../support/class

# query_store SQL: prints the rows as JSON, one per line.
query_store() {
    python3 -c 'import json, sqlite3, sys
with sqlite3.connect("out/results.sqlite") as store:
    for row in store.execute(sys.argv[1]): print(json.dumps(row))' "$1"
}

extract_release() {
    tar -xzf "$ROOT/tests/release/0.2.0/stored.tar.gz"
    mkdir -p empty
}

# A missing roster ends the command after the migration, and before any other write.
MIGRATE=(grade problem --class empty --out out --roster missing.csv)

# Prints the students of version 1 as rows of version 2.
get_expected_students() {
    query_store 'SELECT number, listed, facts, checksum, record FROM students' | jq -c '
        def bit: if . then 1 else 0 end;
        .[:2] + (.[2] | fromjson | [.name, .id, .groups, .handed_in,
            (.adjusted, .penalised, .matched | bit), .layout, .student, .platform_id, .download,
            .tests_hash, (.versions | if . == [] then null else join(" ") end)]) + .[3:]'
}

get_other_tables() {
    query_store 'SELECT key, verdict, record, checksum FROM results'
    query_store 'SELECT student, name, hex(bytes) FROM student_sources'
}

# bats test_tags=slow
@test "a migration that is killed at a write, and then repeated, keeps every value" {
    extract_release
    expected_students=$(get_expected_students)
    expected_tables=$(get_other_tables)
    (($(wc -l <<<"$expected_students") > 1))
    cp out/results.sqlite original.sqlite
    versions=
    for ((write_number = 1; ; write_number += 5)); do
        rm out/results.sqlite*
        cp original.sqlite out/results.sqlite
        run strace -o /dev/null -e trace=pwrite64 -e inject="pwrite64:signal=KILL:when=$write_number" \
            "$FAST" "${MIGRATE[@]}"
        traced_status=$status
        versions+=$(query_store 'PRAGMA user_version')
        run -2 "$FAST" "${MIGRATE[@]}"
        assert_contains "$output" missing.csv
        assert_equal "$(query_store 'SELECT * FROM students' | jq -c .)" "$expected_students"
        assert_equal "$(get_other_tables)" "$expected_tables"
        ((traced_status == 128 + $(kill -l KILL))) || break
    done
    assert_equal "$traced_status" 2
    # Some kills came before the commit, and some after it.
    [[ $versions == '[1][1]'*'[2][2]' ]]
}

@test "a student's damaged row survives the migration, and is reported" {
    extract_release
    query_store "UPDATE students SET facts = '{' WHERE number = (SELECT min(number) FROM students)"
    run -2 tilejudge grade problem --class canvas --out out --update
    assert_contains "$output" "out/results.sqlite: an earlier result is damaged"
}
