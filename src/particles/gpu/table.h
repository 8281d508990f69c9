// All that the GPU is told about a step or a view goes up as one table of 16-byte lines, which
// table.wgsl reads. Line 0 says where its works are: one for each dispatch or draw.
#ifndef MT_PARTICLES_TABLE_H
#define MT_PARTICLES_TABLE_H

#include <mote/compute.h>
#include <mote/frame.h>
#include <mote/owner.h>

#include <string.h>

typedef struct mt_line {
    uint32_t words[4];
} mt_line;

#define MT_LINES(size) (((size) + sizeof(mt_line) - 1) / sizeof(mt_line))

// The most lines that one emitter takes, which table_alone.wgsl holds in a uniform.
#define MT_LINES_ALONE 352

// A share of a work: the items from `start` to the next job's.
typedef struct mt_job {
    uint32_t start;
    uint32_t row; // the line that describes its emitter
    uint32_t details[2];
} mt_job;

typedef struct mt_work {
    uint32_t first_job, job_count, items;
    uint32_t pages;  // of the store
    uint32_t kinds;  // of marks in its ledger
    uint32_t ledger; // the word that it starts at
    uint32_t details[2], more[4];
} mt_work;

typedef struct mt_table {
    mote_renderer gpu;
    mote_owner owner;
    const char *name;
    mt_line *lines;
    size_t count, capacity;
    uint64_t number; // differs each time that it is filled
    mote_buffer buffer;
    size_t buffer_lines;
} mt_table;

// Empties it, but for line 0.
static inline void mt_table_begin(mt_table *table, uint64_t number) {
    table->count = 1;
    table->number = number;
}

mote_status mt_table_grow(mt_table *table, size_t lines);

// Makes room to add that many lines.
static inline mote_status mt_table_reserve(mt_table *table, size_t lines) {
    return table->count + lines <= table->capacity ? MOTE_OK : mt_table_grow(table, lines);
}

// Gives the first of the lines that the bytes take.
static inline uint32_t mt_table_add(mt_table *table, const void *bytes, size_t size) {
    const uint32_t at = (uint32_t)table->count;
    memcpy(table->lines + at, bytes, size);
    table->count += MT_LINES(size);
    return at;
}

// `works` is the line of the first.
mote_status mt_table_upload(mt_table *table, uint32_t works);

// Gives a shader the table, and the number of its work. `detail` is the shader's own.
mote_status mt_table_bind(const mt_table *table, mote_shader shader, uint32_t work, float detail);

// The same from lines that were gathered for one emitter alone.
mote_status mt_table_bind_alone(const mt_line *lines, size_t count, mote_shader shader,
                                float detail);

void mt_table_free(const mt_table *table, const mote_allocator *allocator);

// Make a zeroed storage buffer, or a shader, which the owner takes.
mote_status mt_make_buffer(mote_renderer gpu, mote_owner owner, const char *name, uint64_t size,
                           mote_buffer *buffer);
mote_status mt_make_shader(mote_renderer gpu, mote_owner owner, const char *name, mote_parts parts,
                           mote_shader *shader);

// Makes one unless it is there already.
mote_status mt_need_sorter(mote_renderer gpu, mote_owner owner, mote_sorter *sorter);

// A texture that is refused does not fail a later frame too.
mote_status mt_set_texture(mote_shader shader, const char *name, mote_texture texture);

// Replaces a buffer that is too small by an empty one: exactly that large the first time, and
// otherwise with room to spare. A failure leaves it as it was.
mote_status mt_need_buffer(mote_renderer gpu, mote_owner owner, const char *name, uint64_t size,
                           mote_buffer *buffer);

// The most bytes that a storage binding holds; 0 on failure.
uint64_t mt_binding_limit(mote_renderer gpu);

#endif
