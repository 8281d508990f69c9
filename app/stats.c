// Gathers the figures.
#include "stats.h"

#include <math.h>
#include <string.h>

void app_stats_free(app_stats *stats) {
    for (size_t i = 0; i < STATS_GROUPS; i++) {
        mote_release(NULL, stats->groups[i].items);
    }
    *stats = (app_stats){0};
}

// The index of the figure, or `count`. Names that were too long to keep match by their start.
static size_t find(const app_figures *figures, const char *name, const char *part) {
    size_t i = 0;
    while (i < figures->count &&
           (strncmp(figures->items[i].name, name, sizeof figures->items->name - 1) != 0 ||
            strncmp(figures->items[i].part, part, sizeof figures->items->part - 1) != 0)) {
        i++;
    }
    return i;
}

static size_t end_of_parts(const app_figures *figures, size_t index) {
    do {
        index++;
    } while (index < figures->count && figures->items[index].part[0]);
    return index;
}

static mote_status insert(app_figures *figures, size_t index, const char *name, const char *part) {
    MOTE_TRY(mote_reserve(NULL, &figures->items, &figures->capacity, figures->count + 1,
                          sizeof *figures->items));
    app_figure *figure = &figures->items[index];
    memmove(figure + 1, figure, (figures->count++ - index) * sizeof *figure);
    *figure = (app_figure){0};
    snprintf(figure->name, sizeof figure->name, "%s", name);
    snprintf(figure->part, sizeof figure->part, "%s", part);
    return MOTE_OK;
}

// Adds to a figure, and to that part of it unless `part` is empty. A figure that earlier frames
// lacked goes after the last that this frame has had.
static mote_status add(app_figures *figures, const char *name, const char *part, double value) {
    size_t whole = find(figures, name, "");
    if (whole == figures->count) {
        whole = figures->next == 0 ? 0 : end_of_parts(figures, figures->next - 1);
        MOTE_TRY(insert(figures, whole, name, ""));
    }
    figures->items[whole].now += value;
    figures->next = whole < figures->next ? figures->next : whole + 1;
    if (!part[0]) {
        return MOTE_OK;
    }
    size_t index = find(figures, name, part);
    if (index == figures->count) {
        index = end_of_parts(figures, whole);
        MOTE_TRY(insert(figures, index, name, part));
        figures->next += index < figures->next;
    }
    figures->items[index].now += value;
    return MOTE_OK;
}

static void end_frame(app_figures *figures) {
    for (size_t i = 0; i < figures->count; i++) {
        app_figure *figure = &figures->items[i];
        figure->sum += figure->now;
        figure->most = fmax(figure->most, figure->now);
        figure->now = 0;
    }
    figures->next = 0;
    figures->frames++;
}

mote_status app_stats_add_times(app_stats *stats, const mote_stage_time *stages, size_t count,
                                const char *own) {
    app_figures *times = &stats->groups[STATS_TIMES];
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        const mote_stage_time *each = &stages[i];
        if (!own || strcmp(each->pass, own) != 0) {
            MOTE_TRY(
                add(times, each->pass[0] ? each->pass : "other", each->stage, each->milliseconds));
            total += each->milliseconds;
        }
    }
    if (times->next > 0) {
        MOTE_TRY(add(times, "total", "", total));
        end_frame(times);
    }
    return MOTE_OK;
}

mote_status app_stats_add_calls(app_stats *stats, const mote_renderer_stats *before,
                                const mote_renderer_stats *after) {
    app_figures *calls = &stats->groups[STATS_CALLS];
    MOTE_TRY(add(calls, "draws", "", (double)(after->draws - before->draws)));
    MOTE_TRY(add(calls, "dispatches", "", (double)(after->dispatches - before->dispatches)));
    end_frame(calls);
    return MOTE_OK;
}

static mote_status add_things(const mote_scene_count *things, void *figures) {
    return add(figures, things->noun, things->name ? things->name : "", (double)things->count);
}

mote_status app_stats_add_counts(app_stats *stats, mote_scene scene) {
    const mote_scene_context *context = mote_scene_get_context(scene);
    const mote_renderer_stats *used = context ? mote_renderer_get_stats(context->gpu) : NULL;
    if (!used) {
        return mote_error_status();
    }
    app_figures *memory = &stats->groups[STATS_MEMORY];
    MOTE_TRY(add(memory, "buffers", "", (double)used->buffer_bytes / (1 << 20)));
    MOTE_TRY(add(memory, "textures", "", (double)used->texture_bytes / (1 << 20)));
    end_frame(memory);
    MOTE_TRY(mote_scene_count_wait(scene, add_things, &stats->groups[STATS_THINGS]));
    end_frame(&stats->groups[STATS_THINGS]);
    return MOTE_OK;
}

void app_stats_hand_over(app_stats *gathered, app_stats *shown) {
    for (size_t i = 0; i < STATS_GROUPS; i++) {
        if (gathered->groups[i].frames > 0) {
            const app_figures old = shown->groups[i];
            shown->groups[i] = gathered->groups[i];
            gathered->groups[i] = (app_figures){.items = old.items, .capacity = old.capacity};
        }
    }
}
