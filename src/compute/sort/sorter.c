#include "compute/words.h"

#include <mote/compute.h>
#include <mote/owner.h>

extern const mote_part mt_wgsl_compute_sort_sort;

// As in sort.wgsl and tile.wgsl.
enum {
    TILE = 3072,
    DIGIT_BITS = 8,
    TALLY_BYTES = 256 * 4,            // of one run or band
    BAND_BYTES = 4 * 32 * TALLY_BYTES // for each digit of a key
};

typedef struct sort_job {
    uint32_t most, has_count, count_at, groups, shift, bits, copies, bands, next_bands, indexed;
} sort_job;

typedef struct pairs {
    mote_buffer keys, values;
} pairs;

typedef struct sorter_state {
    mote_renderer gpu;
    mote_shader shader;
    pairs spare;
    mote_buffer run_tallies, band_tallies;
    uint32_t capacity; // in pairs; 0 unless all four of those are ready
    bool moves_keys;   // or else the spare keys are one word
} sorter_state;

static const mote_kind sorter_kind = {"sorter", NULL};

static mote_status build(mote_renderer gpu, mote_owner owner) {
    sorter_state *sorter = mote_owner_state(owner.id, &sorter_kind);
    if (!sorter) {
        return mote_error_status();
    }
    sorter->gpu = gpu;
    sorter->shader = mote_shader_create_from(
        gpu, MOTE_SHADER(.name = "sorter", .parts = MOTE_PARTS(mt_wgsl_compute_sort_sort)));
    return mote_owner_take(owner, sorter->shader.id);
}

mote_sorter mote_sorter_create(mote_renderer gpu) {
    const mote_owner owner = mote_owner_create(
        gpu, MOTE_OWNER(.kind = &sorter_kind, .state_size = sizeof(sorter_state)));
    return (mote_sorter){mote_object_finish(owner.id, build(gpu, owner))};
}

void mote_sorter_destroy(mote_sorter sorter) {
    mote_object_destroy(sorter.id, &sorter_kind);
}

mote_status mote_sorter_compile(mote_sorter handle) {
    const sorter_state *sorter = mote_owner_state(handle.id, &sorter_kind);
    return sorter ? mote_compile_dispatch(sorter->shader, NULL) : mote_error_status();
}

static mote_status replace(mote_owner owner, mote_renderer gpu, mote_buffer *buffer,
                           const char *name, uint64_t size) {
    mote_buffer_destroy(*buffer);
    *buffer = mote_buffer_create(gpu, MOTE_BUFFER(.name = name, .size = size));
    return mote_owner_take(owner, buffer->id);
}

static mote_status reserve(mote_owner owner, sorter_state *sorter, uint32_t count, bool indexed) {
    if (count <= sorter->capacity && (indexed || sorter->moves_keys)) {
        return MOTE_OK;
    }
    const mote_renderer gpu = sorter->gpu;
    const uint64_t limit = mote_renderer_get_info(gpu)->max_storage_binding_size / 4;
    const uint64_t ample =
        sorter->capacity + (count > sorter->capacity ? sorter->capacity / 2ULL : 0);
    const uint64_t capacity = count > ample ? count : ample < limit ? ample : limit;
    const uint64_t runs = mt_run_count((uint32_t)capacity, TILE);
    sorter->capacity = 0;
    sorter->moves_keys |= !indexed;
    MOTE_TRY(replace(owner, gpu, &sorter->spare.keys, "sorter's keys",
                     sorter->moves_keys ? capacity * 4 : 4));
    MOTE_TRY(replace(owner, gpu, &sorter->spare.values, "sorter's values", capacity * 4));
    MOTE_TRY(replace(owner, gpu, &sorter->run_tallies, "sorter's runs", runs * TALLY_BYTES));
    MOTE_TRY(replace(owner, gpu, &sorter->band_tallies, "sorter's bands", BAND_BYTES));
    MOTE_TRY(mote_shader_set_buffer(sorter->shader, "run_tallies", sorter->run_tallies));
    MOTE_TRY(mote_shader_set_buffer(sorter->shader, "band_tallies", sorter->band_tallies));
    MOTE_TRY(mote_shader_set_buffer(sorter->shader, "band_totals", sorter->band_tallies));
    sorter->capacity = (uint32_t)capacity;
    return MOTE_OK;
}

static mote_status bind_pairs(const sorter_state *sorter, const char *keys, const char *values,
                              pairs bound, const sort_job *job) {
    MOTE_TRY(mt_bind_words(sorter->gpu, sorter->shader, keys,
                           (mt_words){"keys", bound.keys, 0, job->indexed ? 1 : job->most}, NULL));
    return mt_bind_words(sorter->gpu, sorter->shader, values,
                         (mt_words){"values", bound.values, 0, job->most}, NULL);
}

static mote_status dispatch(const sorter_state *sorter, mote_compute_pass pass, const char *entry,
                            const sort_job *job) {
    MOTE_TRY(mote_shader_set(sorter->shader, "job", mote_bytes(job, sizeof *job)));
    return mote_dispatch(pass, sorter->shader,
                         MOTE_DISPATCH(.entry = entry, .workgroups = {job->groups}));
}

// Each digit moves the pairs to the other buffers, and the last must bring them home. So with an
// odd number of digits, the first tally copies them away. There are at least two, since each clears
// the next one's bands.
static mote_status sort_digits(const sorter_state *sorter, mote_compute_pass pass, pairs home,
                               sort_job job) {
    const uint32_t key_bits = job.bits;
    const uint32_t width = key_bits > DIGIT_BITS ? DIGIT_BITS : (key_bits + 1) / 2;
    const uint32_t digits = key_bits > DIGIT_BITS ? (key_bits + width - 1) / width : 2;
    for (uint32_t digit = 0; digit < digits; digit++) {
        const bool homeward = (digits - digit) % 2 == 1;
        job.shift = digit * width;
        job.bits = key_bits - job.shift < width ? key_bits - job.shift : width;
        job.copies = digit == 0 && homeward;
        job.bands = digit;
        job.next_bands = (digit + 1) % digits;
        pairs from = homeward ? sorter->spare : home, to = homeward ? home : sorter->spare;
        if (job.indexed) {
            from.keys = home.keys;
            to.keys = sorter->spare.keys;
        }
        MOTE_TRY(bind_pairs(sorter, "keys", "values", from, &job));
        MOTE_TRY(bind_pairs(sorter, "to_keys", "to_values", to, &job));
        MOTE_TRY(dispatch(sorter, pass, "tally", &job));
        MOTE_TRY(dispatch(sorter, pass, "scatter", &job));
    }
    return MOTE_OK;
}

static mote_status bind_desc(const sorter_state *sorter, const mote_sort_desc *desc,
                             sort_job *job) {
    if (desc->key_bits > 32) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'key_bits' is %u; expected 1 to 32, or 0 for the default.",
                         desc->key_bits);
    }
    MOTE_TRY(bind_pairs(sorter, "keys", "values", (pairs){desc->keys, desc->values}, job));
    const mote_id counts = desc->count_buffer.id;
    if (desc->keys.id == desc->values.id || counts == desc->keys.id || counts == desc->values.id) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'keys' and 'values' are written, so each needs a buffer to itself.");
    }
    if (!counts) {
        return mote_shader_set_buffer(sorter->shader, "counts", (mote_buffer){0});
    }
    return mt_bind_words(sorter->gpu, sorter->shader, "counts",
                         (mt_words){"count_buffer", desc->count_buffer, desc->count_at, 1},
                         &job->count_at);
}

mote_status mote_sort(mote_sorter handle, mote_compute_pass pass, const mote_sort_desc *given) {
    sorter_state *sorter = mote_owner_state(handle.id, &sorter_kind);
    if (!sorter) {
        return mote_error_status();
    }
    mote_sort_desc desc = {0};
    MOTE_TRY(mote_check(pass.id));
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_sort_desc"));
    sort_job job = {.most = desc.count,
                    .has_count = desc.count_buffer.id != 0,
                    .groups = mt_run_count(desc.count, TILE),
                    .bits = desc.key_bits ? desc.key_bits : 32,
                    .indexed = desc.indexed};
    MOTE_TRY(bind_desc(sorter, &desc, &job));
    if (desc.count <= TILE) {
        return desc.count < 2 ? MOTE_OK : dispatch(sorter, pass, "sort_few", &job);
    }
    MOTE_TRY(reserve((mote_owner){handle.id}, sorter, desc.count, desc.indexed));
    const mote_status status = sort_digits(sorter, pass, (pairs){desc.keys, desc.values}, job);
    if (status != MOTE_OK) {
        sorter->capacity = 0; // half a sort leaves bands that are not zero
    }
    return status;
}
