// Lays the figures out as a table.
#include "stats.h"

#include <math.h>
#include <string.h>

enum {
    INDENT = 2
};

typedef void shower(const app_stats_row *row, void *user);

// Such as "1,234.50".
static void write_number(char text[APP_STATS_CELL], double number, int decimals) {
    char digits[24];
    snprintf(digits, sizeof digits, "%.*f", decimals, number);
    const size_t whole = strcspn(digits, ".");
    for (size_t i = 0; digits[i]; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0) {
            *text++ = ',';
        }
        *text++ = digits[i];
    }
    *text = '\0';
}

static void list_group(const app_figures *figures, int decimals, shower *show, void *user) {
    for (size_t i = 0; i < figures->count && figures->frames > 0; i++) {
        const app_figure *figure = &figures->items[i];
        app_stats_row row = {figure->part[0] ? 2 : 1,
                             figure->part[0] ? figure->part : figure->name};
        write_number(row.mean, figure->sum / figures->frames, decimals);
        write_number(row.most, figure->most, decimals);
        show(&row, user);
    }
}

void app_stats_list(const app_stats *stats, bool timed, shower *show, void *user) {
    if (timed) {
        show(&(app_stats_row){0, "GPU time, ms", "mean", "worst"}, user);
        list_group(&stats->groups[STATS_TIMES], 3, show, user);
    } else {
        show(&(app_stats_row){0, "GPU time"}, user);
        show(&(app_stats_row){1, "not measured: this device has no timestamps"}, user);
    }
    show(&(app_stats_row){0, "Counts", "mean", "most"}, user);
    list_group(&stats->groups[STATS_THINGS], 0, show, user);
    list_group(&stats->groups[STATS_CALLS], 0, show, user);
    show(&(app_stats_row){0, "GPU memory, MiB", "mean", "most"}, user);
    list_group(&stats->groups[STATS_MEMORY], 1, show, user);
}

typedef struct page {
    FILE *out;
    int label_width, cell_width;
} page;

// In letters, not bytes.
static int width_of_label(const app_stats_row *row) {
    int width = INDENT * row->depth;
    for (const char *at = row->label; *at; at++) {
        width += (*at & 0xC0) != 0x80;
    }
    return width;
}

static void measure_row(const app_stats_row *row, void *user) {
    page *table = user;
    if (row->mean[0]) {
        table->label_width = (int)fmax(table->label_width, width_of_label(row));
        table->cell_width = (int)fmax(table->cell_width, (double)strlen(row->most));
    }
}

static void print_row(const app_stats_row *row, void *user) {
    const page *table = user;
    fprintf(table->out, "%s%*s%s", row->depth == 0 ? "\n" : "", INDENT * row->depth, "",
            row->label);
    if (row->mean[0]) {
        fprintf(table->out, "%*s   %*s   %*s", table->label_width - width_of_label(row), "",
                table->cell_width, row->mean, table->cell_width, row->most);
    }
    fputc('\n', table->out);
}

void app_stats_print(const app_stats *stats, bool timed, FILE *out) {
    page table = {out};
    app_stats_list(stats, timed, measure_row, &table);
    app_stats_list(stats, timed, print_row, &table);
}
