/* The names in a class's archive, one a line, read in every layout and matched with a roster. */
#include <string.h>

#include "class/intake/entry_names.h"
#include "class/students.h"
#include "common/fs/file_names.h"
#include "common/memory.h"
#include "common/text/encoding.h"
#include "common/text/unicode.h"
#include "tests/fuzz/fuzz.h"

static void add_files(struct class_files *files, const uint8_t *data, size_t size)
{
    encoding_set_default(size % 4 < 2 ? "gb18030" : nullptr);
    struct strings names = {};
    struct text lines = {}, program = {};
    text_add_bytes(&lines, data, size);
    for (char *remaining = lines.data, *line; (line = strsep(&remaining, "\n"));) {
        struct text decoded = {}, path = {};
        text_add_entry_name(&decoded, line);
        text_add_clean_path(&path, text_get_string(&decoded));
        strings_add_owned(&names, text_take(&path));
        text_release(&decoded);
    }
    text_add(&program, "print(1)\n");
    for (size_t i = 0; i < names.count; i++) {
        const char *path = names.items[i];
        REQUIRE(utf8_is_valid(path, strlen(path)));
        REQUIRE(*path != '/' && !strstr(path, "/../") && !string_starts_with(path, "../"));
        struct error error;
        struct class_file *file =
            string_ends_with(path, ".py")
                ? class_files_add_source(files, &program, &error)
                : class_files_add(files, strchr(name_get_basename(path), '.') ? KIND_OTHER
                                                                              : KIND_DIRECTORY);
        REQUIRE(file);
        file->path = string_copy(path);
    }
    text_release(&program);
    text_release(&lines);
    strings_release(&names);
}

/* No file goes to two students, and only an earlier attempt's source goes to nobody. */
static void check_students(const struct students *students, const struct class_files *files,
                           enum class_layout layout)
{
    int *owners = ALLOCATE(int, files->count);
    for (size_t i = 0; i < students->count; i++) {
        const struct upload *upload = students->items[i].upload;
        for (size_t k = 0; upload && k < upload->file_count; k++)
            REQUIRE(++owners[upload->files[k].file - files->items] == 1);
        struct loaded_upload loaded;
        struct error error;
        REQUIRE(student_load(&students->items[i], files, &loaded, &error));
        loaded_upload_release(&loaded);
    }
    bool has_attempts = layout == LAYOUT_BLACKBOARD || layout == LAYOUT_BRIGHTSPACE;
    for (size_t i = 0; i < files->count; i++)
        REQUIRE(owners[i] == 1 || files->items[i].kind != KIND_SOURCE || has_attempts);
    free(owners);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char table[] = "name,id,github_username\nAda King,4101,ada\nLi Wei,4102,li-wei\n"
                                "Li Wei,Participant 7,li_wei\n张三,20260002,zs\n";
    static struct languages languages;
    struct error error;
    REQUIRE(languages.count || languages_load(&languages, &error));
    struct roster roster = {};
    REQUIRE(size % 2 || roster_parse(&roster, "roster", table, strlen(table),
                                     encoding_get_default(), nullptr, &error));
    struct class_files files;
    REQUIRE(class_files_init(&files, P_tmpdir, &error));
    add_files(&files, data, size);
    for (enum class_layout layout = LAYOUT_AUTO; layout <= LAYOUT_GITHUB; layout++) {
        struct uploads uploads;
        struct students students = {};
        struct layout_request request = {layout, &files, "class.zip", &roster, &languages};
        REQUIRE(layout_read(&uploads, &request, &error));
        students_match(&students, &uploads, &roster);
        check_students(&students, &files, uploads.layout);
        students_release(&students);
        uploads_release(&uploads);
    }
    class_files_release(&files);
    roster_release(&roster);
    return 0;
}
