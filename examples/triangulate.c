// Reads "x y" lines from standard input, and prints an "i j k" line for each Delaunay triangle.
// Points count from 0, and blank lines are skipped.
#include <mote/delaunay.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

typedef struct point_list {
    double *numbers;
    size_t count, capacity;
} point_list;

static bool parse_point(const char *text, double *point) {
    char *after_x = NULL, *after_y = NULL;
    point[0] = strtod(text, &after_x);
    const char *y = after_x + strspn(after_x, SPACES ",");
    point[1] = strtod(y, &after_y);
    return after_x > text && y > after_x && after_y > y && !after_y[strspn(after_y, SPACES)];
}

static mote_status read_points(FILE *file, point_list *points) {
    char line[4096];
    for (size_t number = 1; fgets(line, sizeof line, file); number++) {
        if (!strchr(line, '\n') && !feof(file)) {
            return mote_fail(MOTE_ERROR_FORMAT, "Line %zu is not text of under %zu bytes.", number,
                             sizeof line);
        }
        char *text = strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line; // a byte order mark
        if (!text[strspn(text, SPACES)]) {
            continue;
        }
        MOTE_TRY(mote_reserve(NULL, &points->numbers, &points->capacity, points->count + 2,
                              sizeof(double)));
        if (!parse_point(text, points->numbers + points->count)) {
            text[strcspn(text, "\r\n")] = '\0';
            return mote_fail(MOTE_ERROR_FORMAT, "Line %zu is '%.60s'; expected two numbers, x y.",
                             number, text);
        }
        points->count += 2;
    }
    return ferror(file) ? mote_fail(MOTE_ERROR_IO, "The points cannot be read.") : MOTE_OK;
}

static mote_status print_triangles(mote_delaunay delaunay, const point_list *points) {
    const mote_triangulation *mesh = NULL;
    MOTE_TRY(
        mote_delaunay_triangulate(delaunay, mote_doubles(points->numbers, points->count), &mesh));
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles + 3 * i;
        printf("%u %u %u\n", corners[0], corners[1], corners[2]);
    }
    if (mesh->merged_count > 0) {
        fprintf(stderr, "Repeated points that were merged: %u\n", mesh->merged_count);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return mote_fail(MOTE_ERROR_IO, "The triangles cannot be written.");
    }
    return MOTE_OK;
}

int main(void) {
    const mote_delaunay delaunay = mote_delaunay_create(NULL);
    point_list points = {0};
    const bool done =
        read_points(stdin, &points) == MOTE_OK && print_triangles(delaunay, &points) == MOTE_OK;
    if (!done) {
        fprintf(stderr, "%s\n", mote_error());
    }
    mote_release(NULL, points.numbers);
    mote_delaunay_destroy(delaunay);
    return done ? 0 : 1;
}
