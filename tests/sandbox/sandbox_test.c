#include "tests/support/unit.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/fs/files.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "common/text/units.h"
#include "sandbox/sandbox.h"
#include "sandbox/supervisor/run_files.h"

static struct sandbox *create_sandbox(void)
{
    struct sandbox *sandbox;
    struct error error;
    assert_ok(sandbox_create(&sandbox, nullptr, &error), &error);
    return sandbox;
}

static struct sandbox_request make_request(const char *const argv[])
{
    return (struct sandbox_request){.argv = argv,
                                    .limits = sandbox_get_default_limits(20000, 64 * MIB)};
}

#define SHELL(script) make_request((const char *[]){"/bin/sh", "-c", script, nullptr})

static struct sandbox_result expect_output(struct sandbox *sandbox, struct sandbox_request request,
                                           const char *expected)
{
    struct text output = {};
    struct sandbox_result result;
    struct error error;
    request.output = &output;
    assert_ok(sandbox_run(sandbox, &request, &result, &error), &error);
    assert_string_equal(text_get_string(&output), expected);
    text_release(&output);
    return result;
}

TEST(a_run_sees_nothing_of_the_one_before)
{
    struct sandbox *sandbox = create_sandbox();
    struct sandbox_request request = SHELL("echo * $A; read -r line; echo $line; : >note");
    request.environment = (const char *[]){"A=set", nullptr};
    request.input = "a long line\n";
    request.input_size = strlen(request.input);
    expect_output(sandbox, request, "* set\na long line\n");
    request.environment = nullptr;
    request.input_size = 1;
    expect_output(sandbox, request, "*\na\n");
    sandbox_destroy(sandbox);
}

TEST(a_run_is_not_charged_for_the_callers_memory_or_an_earlier_runs)
{
    char *caller_memory = memset(ALLOCATE(char, 80 * MIB), 1, 80 * MIB);
    struct sandbox *sandbox = create_sandbox();
    struct sandbox_request allocation =
        SHELL("a=x; for i in 1 2 3 4 5 6 7 8 9 10 11 12; do a=$a$a$a$a; done");
    allocation.limits.memory_bytes = 12 * MIB;
    assert_int_equal(expect_output(sandbox, allocation, "").verdict, SANDBOX_MLE);
    struct sandbox_result result = expect_output(sandbox, SHELL(":"), "");
    assert_int_equal(result.verdict, SANDBOX_OK);
    assert_in_range(result.memory_kib, 100, 8000);
    sandbox_destroy(sandbox);
    free(caller_memory);
}

TEST(standard_error_is_capped_without_ending_a_program)
{
    struct sandbox *sandbox = create_sandbox();
    struct text errors = {};
    struct sandbox_request request = SHELL("echo 123456789 >&2; echo on");
    request.limits.error_bytes = 4;
    request.errors = &errors;
    assert_int_equal(expect_output(sandbox, request, "on\n").verdict, SANDBOX_OK);
    assert_string_equal(text_get_string(&errors), "1234");
    text_release(&errors);
    sandbox_destroy(sandbox);
}

TEST(a_compilers_products_come_back_and_other_scratch_directories_stay_hidden)
{
    struct sandbox *sandbox = create_sandbox();
    struct scratch own, other;
    struct error error;
    assert_ok(scratch_init(&own, &error) && scratch_init(&other, &error), &error);
    struct sandbox_request build = SHELL("umask 77; cp /bin/echo echo; ln -s echo link; ls");
    build.profile = SANDBOX_COMPILER;
    build.directory = own.path;
    expect_output(sandbox, build, "echo\n");

    char *product = path_join(own.path, "echo");
    struct stat status;
    assert_int_equal(stat(product, &status), 0);
    assert_int_equal(status.st_uid, geteuid());
    expect_output(sandbox, make_request((const char *[]){product, "built", nullptr}), "built\n");

    char *root = path_copy_dirname(own.path);
    struct sandbox_request reader =
        make_request((const char *[]){"/bin/cmp", "-s", product, "/bin/echo", nullptr});
    reader.readable = (const char *[]){own.path, nullptr};
    assert_int_equal(expect_output(sandbox, reader, "").exit_code, 0);
    reader.readable = (const char *[]){other.path, root, nullptr};
    assert_int_equal(expect_output(sandbox, reader, "").exit_code, 2);
    reader.readable = (const char *[]){own.path, nullptr};
    reader.hidden = (const char *[]){product, nullptr};
    assert_int_equal(expect_output(sandbox, reader, "").exit_code, 2);

    scratch_release(&own);
    scratch_release(&other);
    assert_false(path_is_file(product));
    free(root);
    free(product);
    sandbox_destroy(sandbox);
}

/* Runs a script with the input file `in` and an output limit of 8 bytes. */
static struct sandbox_result expect_file(struct sandbox *sandbox, const char *script,
                                         enum output_file_state state, const char *expected)
{
    struct text contents = {};
    struct sandbox_request request = SHELL(script);
    request.limits.output_bytes = request.limits.file_bytes = 8;
    request.input_file = (struct sandbox_input_file){"in", "hello\nand more than the limit\n", 30};
    request.output_file = (struct sandbox_output_file){"out", &contents};
    struct sandbox_result result = expect_output(sandbox, request, "");
    assert_int_equal(result.output_file, state);
    assert_string_equal(text_get_string(&contents), expected);
    assert_int_equal(result.limit, state == OUTPUT_FILE_TOO_LARGE ? LIMIT_OUTPUT : LIMIT_NONE);
    text_release(&contents);
    return result;
}

TEST(files_go_in_and_come_out_and_none_is_left_for_the_next_run)
{
    struct sandbox *sandbox = create_sandbox();
    expect_file(sandbox, "read -r word <in; echo $word >out; : >x", OUTPUT_FILE_READ, "hello\n");
    expect_file(sandbox, ":", OUTPUT_FILE_MISSING, "");
    expect_file(sandbox, "set -- *; echo $* >out", OUTPUT_FILE_READ, "in\n");
    expect_file(sandbox, "umask 777; echo 1234567 >out", OUTPUT_FILE_READ, "1234567\n");
    expect_file(sandbox, ": >out; echo >in", OUTPUT_FILE_READ, "");
    expect_file(sandbox, "exec 3<>in; read -r a <&3; echo $a >out", OUTPUT_FILE_READ, "hello\n");
    expect_file(sandbox, "echo 12345678 >out", OUTPUT_FILE_TOO_LARGE, "");
    struct sandbox_result endless =
        expect_file(sandbox, "while echo 1; do :; done >out", OUTPUT_FILE_TOO_LARGE, "");
    assert_int_equal(endless.verdict, SANDBOX_OLE);
    sandbox_destroy(sandbox);
}

TEST(runs_with_files_share_one_box)
{
    struct sandbox *sandbox = create_sandbox();
    struct text directories[2] = {{}, {}};
    for (int i = 0; i < 2; i++) {
        struct sandbox_request request = SHELL("pwd >out");
        request.input_file = (struct sandbox_input_file){i ? "a" : "b", "x", 1};
        request.output_file = (struct sandbox_output_file){"out", &directories[i]};
        assert_int_equal(expect_output(sandbox, request, "").output_file, OUTPUT_FILE_READ);
    }
    assert_string_equal(directories[0].data, directories[1].data);
    text_release(&directories[0]);
    text_release(&directories[1]);
    sandbox_destroy(sandbox);
}

/* No run can make most of these, so the test makes them. */
TEST(an_output_file_that_is_not_a_plain_file_is_never_opened)
{
    struct scratch directory;
    struct error error;
    assert_ok(scratch_init(&directory, &error), &error);
    assert_true(mknodat(directory.lock, "plain", S_IFREG | 0600, 0) == 0 &&
                symlinkat("plain", directory.lock, "symbolic") == 0 &&
                linkat(directory.lock, "plain", directory.lock, "hard", 0) == 0 &&
                mkdirat(directory.lock, "directory", 0700) == 0 &&
                mkfifoat(directory.lock, "pipe", 0600) == 0);
    const char *const names[] = {"symbolic", "hard", "directory", "pipe"};
    const enum output_file_state expected[] = {OUTPUT_FILE_LINK, OUTPUT_FILE_LINK,
                                               OUTPUT_FILE_DIRECTORY, OUTPUT_FILE_SPECIAL};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct sandbox_request request = {.output_file.name = names[i]};
        enum output_file_state found;
        assert_ok(run_files_copy_out(&request, directory.lock, &found, &error), &error);
        assert_int_equal(found, expected[i]);
    }
    scratch_release(&directory);
}

TEST(a_file_name_that_leaves_the_directory_is_refused)
{
    struct sandbox *sandbox = create_sandbox();
    struct sandbox_request request = SHELL(":");
    struct sandbox_result result;
    struct error error;
    request.input_file.name = "../in";
    assert_false(sandbox_run(sandbox, &request, &result, &error));
    assert_contains(error.message, "'../in' is not a plain file name");
    request.input_file.name = request.output_file.name = "same";
    assert_false(sandbox_run(sandbox, &request, &result, &error));
    assert_contains(error.message, "cannot be both");
    sandbox_destroy(sandbox);
}

TEST(hidden_paths_stay_hidden_from_programs_and_compilers_even_if_made_later)
{
    struct scratch visible, work;
    struct error error;
    assert_ok(scratch_init(&visible, &error) && scratch_init(&work, &error), &error);
    char *open = path_join(visible.path, "open"), *tokens = path_join(visible.path, "tokens");
    char *later = path_join(visible.path, "later");
    assert_ok(file_write(open, "open\n", 5, &error) && file_write(tokens, "key\n", 4, &error),
              &error);
    struct sandbox *sandbox;
    struct sandbox_options options = {.hidden = (const char *[]){tokens, later, nullptr}};
    assert_ok(sandbox_create(&sandbox, &options, &error), &error);

    struct sandbox_request request =
        make_request((const char *[]){"/bin/cat", open, tokens, later, nullptr});
    request.readable = (const char *[]){visible.path, tokens, nullptr};
    expect_output(sandbox, request, "open\n");
    assert_ok(file_write(later, "key\n", 4, &error), &error);
    expect_output(sandbox, request, "open\n");
    request.profile = SANDBOX_COMPILER;
    request.directory = work.path;
    expect_output(sandbox, request, "open\n");

    sandbox_destroy(sandbox);
    free(open);
    free(tokens);
    free(later);
    scratch_release(&visible);
    scratch_release(&work);
}

static struct sandbox_result run_workload(const char *behaviour, const char *number,
                                          struct sandbox_limits limits)
{
    char *workload = realpath("build/sandbox/workload", nullptr);
    assert_non_null(workload);
    struct sandbox *sandbox = create_sandbox();
    struct sandbox_request request = {
        .argv = (const char *[]){workload, behaviour, number, nullptr}, .limits = limits};
    struct sandbox_result result = expect_output(sandbox, request, "");
    sandbox_destroy(sandbox);
    free(workload);
    return result;
}

TEST(a_program_cannot_pass_its_own_signal_off_as_the_machines)
{
    const char *const workloads[][2] = {{"signal", "9"},
                                        {"signal-thread", "15"},
                                        {"signal-by-timer", "9"},
                                        {"limit-own-time", "0"}};
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        struct sandbox_result result = run_workload(workloads[i][0], workloads[i][1],
                                                    sandbox_get_default_limits(20000, 64 * MIB));
        assert_int_equal(result.verdict, SANDBOX_RE);
        assert_true(result.signal == SIGKILL || result.signal == SIGTERM);
        assert_false(result.killed_from_outside);
    }
}

TEST(sleeping_does_not_earn_the_time_that_is_allowed_for_waiting)
{
    struct sandbox_limits limits = sandbox_get_default_limits(20000, 64 * MIB);
    limits.wall_ms = 200;
    limits.wait_ms = 60000;
    /* Either would end by itself, with OK, if its sleep were taken for waiting. */
    const char *const workloads[][2] = {{"sleep", "20000"}, {"sleep-often", "1000"}};
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        struct sandbox_result result = run_workload(workloads[i][0], workloads[i][1], limits);
        assert_int_equal(result.limit, LIMIT_WALL);
        assert_false(result.starved);
        assert_true(result.asleep_ms > limits.wall_ms / 4);
    }
}

TEST(a_program_that_cannot_start_is_our_fault_and_the_sandbox_goes_on)
{
    struct sandbox *sandbox = create_sandbox();
    struct sandbox_request request = make_request((const char *[]){"/no/such/program", nullptr});
    struct sandbox_result result;
    struct error error;
    assert_false(sandbox_run(sandbox, &request, &result, &error));
    assert_int_equal(error_get_exit_status(&error), STATUS_JUDGE_ERROR);
    assert_contains(error.message, "/no/such/program");
    expect_output(sandbox, SHELL("echo fine"), "fine\n");
    sandbox_destroy(sandbox);
}

static bool echo_index(void *context, size_t index, int sandbox)
{
    struct sandbox **sandboxes = context;
    struct text input = {}, output = {};
    text_add_number(&input, (long)index);
    struct sandbox_request request = make_request((const char *[]){"/bin/cat", nullptr});
    request.input = input.data;
    request.input_size = input.length;
    request.output = &output;
    struct sandbox_result result;
    struct error error;
    bool ok = sandbox_run(sandboxes[sandbox], &request, &result, &error) &&
              string_equals(text_get_string(&output), input.data);
    text_release(&input);
    text_release(&output);
    return ok;
}

TEST(sandboxes_run_side_by_side)
{
    struct sandbox *sandboxes[3];
    struct error error;
    for (int i = 0; i < 3; i++)
        assert_ok(sandbox_create(&sandboxes[i],
                                 &(struct sandbox_options){.pinned = true, .core = i}, &error),
                  &error);
    assert_true(parallel_for(3, 90, echo_index, sandboxes));
    for (int i = 0; i < 3; i++)
        sandbox_destroy(sandboxes[i]);
}

TEST(the_probe_agrees_with_a_run_and_explains_what_is_missing)
{
    struct sandbox_probe probe;
    struct error error;
    assert_ok(sandbox_probe(&probe, &error), &error);
    assert_true(probe.usable);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        assert_int_equal(probe.layers >> layer & 1, probe.layer_errors[layer][0] == '\0');
    struct sandbox *sandbox = create_sandbox();
    assert_int_equal(expect_output(sandbox, SHELL(":"), "").layers, probe.layers);
    sandbox_destroy(sandbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_sees_nothing_of_the_one_before),
        cmocka_unit_test(a_run_is_not_charged_for_the_callers_memory_or_an_earlier_runs),
        cmocka_unit_test(standard_error_is_capped_without_ending_a_program),
        cmocka_unit_test(a_compilers_products_come_back_and_other_scratch_directories_stay_hidden),
        cmocka_unit_test(files_go_in_and_come_out_and_none_is_left_for_the_next_run),
        cmocka_unit_test(runs_with_files_share_one_box),
        cmocka_unit_test(an_output_file_that_is_not_a_plain_file_is_never_opened),
        cmocka_unit_test(a_file_name_that_leaves_the_directory_is_refused),
        cmocka_unit_test(hidden_paths_stay_hidden_from_programs_and_compilers_even_if_made_later),
        cmocka_unit_test(a_program_cannot_pass_its_own_signal_off_as_the_machines),
        cmocka_unit_test(sleeping_does_not_earn_the_time_that_is_allowed_for_waiting),
        cmocka_unit_test(a_program_that_cannot_start_is_our_fault_and_the_sandbox_goes_on),
        cmocka_unit_test(sandboxes_run_side_by_side),
        cmocka_unit_test(the_probe_agrees_with_a_run_and_explains_what_is_missing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
