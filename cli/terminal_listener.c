#include "cli/terminal_listener.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/os/terminal.h"
#include "common/text/unicode.h"

constexpr int BAR_WIDTH = 24;

static void show_warning(void *, const char *, const struct message *message)
{
    terminal_warn(message);
}

static void add_bar(struct text *line, const struct progress_update *update)
{
    double fraction =
        update->done < update->total ? (double)update->done / (double)update->total : 1;
    text_printf(line, "%s [", update->label);
    for (int i = 0; i < BAR_WIDTH; i++)
        text_add_char(line, i < (int)(fraction * BAR_WIDTH) ? '#' : '.');
    text_printf(line, "] %3d%%", (int)(fraction * 100));
    if (update->seconds >= 1 && fraction > 0) {
        long remaining_seconds = (long)(update->seconds * (1 - fraction) / fraction) + 1;
        char clock[32];
        snprintf(clock, sizeof clock, "%ld:%02ld", remaining_seconds / 60, remaining_seconds % 60);
        text_print(line, "progress.time-left", "  %s left", clock);
    }
}

static void show_progress(void *, const struct progress_update *update)
{
    CLEANUP(text_release) struct text line = {};
    if (!update->finished)
        add_bar(&line, update);
    /* The line is cut to the window, because a wrapped line could not be redrawn. */
    struct winsize window;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        text_truncate(&line, get_display_prefix(line.data, line.length, window.ws_col - 1u));
    fprintf(stderr, "\r%s\033[K", text_get_string(&line));
}

const struct listener *get_terminal_listener(void)
{
    static const struct listener with_bar = {show_warning, show_progress, nullptr};
    static const struct listener without_bar = {show_warning, nullptr, nullptr};
    return terminal_is_live(stderr) ? &with_bar : &without_bar;
}
