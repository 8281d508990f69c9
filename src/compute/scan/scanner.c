#include "compute/words.h"

#include <mote/compute.h>
#include <mote/owner.h>

extern const mote_part mt_wgsl_compute_scan_compact;

// As in scan.wgsl and compact.wgsl.
enum {
    TILE = 2048,
    ROW_ITEMS = 61440
};

typedef struct scan_job {
    uint32_t count, groups, count_bits, largest_term, source_first, result_first, one_buffer;
} scan_job;

// Up to here, one workgroup takes about as long as two dispatches.
enum {
    FEW_WORDS = 4 * TILE
};

typedef struct scanner_state {
    mote_renderer gpu;
    mote_shader shader;
} scanner_state;

static const mote_kind scanner_kind = {"scanner", NULL};

static mote_status build(mote_renderer gpu, mote_owner owner) {
    scanner_state *scanner = mote_owner_state(owner.id, &scanner_kind);
    if (!scanner) {
        return mote_error_status();
    }
    scanner->gpu = gpu;
    scanner->shader = mote_shader_create_from(
        gpu, MOTE_SHADER(.name = "scanner", .parts = MOTE_PARTS(mt_wgsl_compute_scan_compact)));
    return mote_owner_take(owner, scanner->shader.id);
}

mote_scanner mote_scanner_create(mote_renderer gpu) {
    const mote_owner owner = mote_owner_create(
        gpu, MOTE_OWNER(.kind = &scanner_kind, .state_size = sizeof(scanner_state)));
    return (mote_scanner){mote_object_finish(owner.id, build(gpu, owner))};
}

void mote_scanner_destroy(mote_scanner scanner) {
    mote_object_destroy(scanner.id, &scanner_kind);
}

mote_status mote_scanner_compile(mote_scanner handle) {
    const scanner_state *scanner = mote_owner_state(handle.id, &scanner_kind);
    return scanner ? mote_compile_dispatch(scanner->shader, NULL) : mote_error_status();
}

static mote_status bind(const scanner_state *scanner, const char *variable, mt_words words,
                        uint32_t *first) {
    return mt_bind_words(scanner->gpu, scanner->shader, variable, words, first);
}

static mote_status record(mote_shader shader, mote_compute_pass pass, const char *entry,
                          scan_job job) {
    job.groups = job.count > FEW_WORDS ? mt_run_count(job.count, TILE) : 1;
    MOTE_TRY(mote_shader_set(shader, "job", mote_bytes(&job, sizeof job)));
    if (job.groups > 1) {
        MOTE_TRY(mote_dispatch(pass, shader,
                               MOTE_DISPATCH(.entry = "reduce", .workgroups = {job.groups - 1})));
    }
    return mote_dispatch(pass, shader, MOTE_DISPATCH(.entry = entry, .workgroups = {job.groups}));
}

// Binds one range that holds both.
static mote_status bind_together(const scanner_state *scanner, mt_words from, mt_words to,
                                 scan_job *job) {
    const uint64_t from_end = from.first + from.count;
    const uint64_t to_end = to.first + to.count;
    if (from.count > 0 && from.first != to.first && from.first < to_end && to.first < from_end) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'from' and 'to' overlap, but do not start at the same word.");
    }
    mt_words both = from_end > to_end ? from : to;
    both.first = from.first < to.first ? from.first : to.first;
    both.count = (from_end > to_end ? from_end : to_end) - both.first;
    uint32_t first = 0;
    MOTE_TRY(bind(scanner, "result", both, &first));
    job->source_first = first + (uint32_t)(from.first - both.first);
    job->result_first = first + (uint32_t)(to.first - both.first);
    return mote_shader_set_buffer(scanner->shader, "source", (mote_buffer){0});
}

mote_status mote_scan(mote_scanner handle, mote_compute_pass pass, const mote_scan_desc *given) {
    const scanner_state *scanner = mote_owner_state(handle.id, &scanner_kind);
    if (!scanner) {
        return mote_error_status();
    }
    mote_scan_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_scan_desc"));
    const mt_words from = {"from", desc.from, desc.from_first, desc.count};
    const mt_words to = {"to", desc.to, desc.to_first, desc.count + 1ULL};
    scan_job job = {.count = desc.count,
                    .count_bits = desc.count_bits,
                    .largest_term = UINT32_MAX,
                    .one_buffer = desc.from.id == desc.to.id};
    if (job.one_buffer) {
        MOTE_TRY(bind_together(scanner, from, to, &job));
    } else {
        MOTE_TRY(bind(scanner, "source", from, &job.source_first));
        MOTE_TRY(bind(scanner, "result", to, &job.result_first));
    }
    return record(scanner->shader, pass, "scan", job);
}

static bool is_read(const mote_compact_desc *desc, mote_buffer buffer) {
    return buffer.id == desc->flags.id || buffer.id == desc->items.id;
}

mote_status mote_compact(mote_scanner handle, mote_compute_pass pass,
                         const mote_compact_desc *given) {
    const scanner_state *scanner = mote_owner_state(handle.id, &scanner_kind);
    if (!scanner) {
        return mote_error_status();
    }
    mote_compact_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_compact_desc"));
    if (desc.workgroup_size != 0 && ROW_ITEMS % desc.workgroup_size != 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'workgroup_size' is %u; expected one that divides %d, such as 64 or 256.",
                         desc.workgroup_size, ROW_ITEMS);
    }
    const mt_words flags = {"flags", desc.flags, 0, desc.count};
    const mt_words items = {"items", desc.items, 0, desc.count};
    const mt_words counts = {"count_buffer", desc.count_buffer, desc.count_at,
                             desc.workgroup_size ? 4 : 1};
    uint32_t count_at = 0;
    MOTE_TRY(bind(scanner, "source", flags, NULL));
    MOTE_TRY(bind(scanner, "items", desc.items.id ? items : flags, NULL));
    MOTE_TRY(bind(scanner, "result", (mt_words){"to", desc.to, 0, desc.count}, NULL));
    MOTE_TRY(bind(scanner, "counts", counts, &count_at));
    if (is_read(&desc, desc.to) || is_read(&desc, desc.count_buffer) ||
        desc.to.id == desc.count_buffer.id) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'to' and 'count_buffer' are written, so each needs a buffer to itself.");
    }
    MOTE_TRY(mote_shader_set(scanner->shader, "keeping",
                             MOTE_UINTS(desc.items.id != 0, count_at, desc.workgroup_size)));
    return record(scanner->shader, pass, "compact",
                  (scan_job){.count = desc.count, .largest_term = 1});
}
