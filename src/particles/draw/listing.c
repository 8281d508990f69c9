// Lists the slots to draw, and sorts them: first by emitter and id, and then by batch and depth.
// The sort keeps the order of equal keys, so the first decides between equal depths.
#include "drawer.h"

extern const mote_part mt_wgsl_particles_draw_listing, mt_wgsl_particles_draw_programs_none;

// An item of a list is a slot, with above it 0 for its billboard or the number of a ribbon's
// segment, if the listing has those.
#define SLOT_BITS 26

// A child's ids are hashes, of which this many bits are enough to tell overlapping ones apart.
#define CHILD_ID_BITS 12

// A job's first detail, under the first page of its section. The second is the next id of its
// emitter, or the line of its mt_lap_order.
enum {
    SEGMENTS = 1,
    BY_ID = 2,
    BY_HASH = 4,
    BY_LAP = 8,
    PAGE_SHIFT = 4
};

// In a work's first detail, above the bits of a slot.
enum {
    ID_BITS_SHIFT = 8,
    PACKED = 1 << 16,
    APART = 1 << 17,
    KEYED_BY_SLOT = 1 << 18
};

// A work's second detail has the bits of a batch's number, and above these its section's first
// page.
#define BATCH_BITS_WIDTH 5

static uint32_t bits_for(uint64_t count) {
    uint32_t bits = 0;
    while ((1ULL << bits) < count) {
        bits++;
    }
    return bits;
}

static bool has_segments(const mt_batch *batch, const mt_entry *entry) {
    return !batch->strips && mt_has_ribbons(entry->emitter->recipe, entry->look);
}

static bool has_slots(const mt_batch *batch, const mt_entry *entry) {
    return batch->strips || (batch->billboards && entry->look->size > 0);
}

// Whether its particles may lie at one depth for longer than a moment. Those that fly apart in all
// three dimensions do not, and need no sorting by id.
static bool may_tie(const mt_view *view, const mt_entry *entry) {
    const mt_emitter *self = entry->emitter;
    const mt_births *births = &self->recipe->births;
    const bool scatters = births->cap > 1e-4f && births->speed.min > 0 && !births->planar &&
                          self->recipe->settings.scale > 0;
    const bool in_perspective = view->shot.projection[11] != 0;
    return !scatters || !in_perspective || mt_collides(self) || mt_instance_of(self)->listed ||
           (self->recipe->program && self->recipe->program->roams);
}

// The jobs of a batch, while they are being counted and written.
typedef struct span {
    uint32_t first, end;   // among its listing's
    uint32_t strip_length; // vertices
    uint32_t pages;
} span;

static void count_jobs(const mt_drawer *drawer, mt_view *view, span *spans) {
    for (size_t i = 0; i < drawer->entry_count; i++) {
        const mt_entry *entry = &drawer->entries[i];
        const mt_batch *batch = &view->batches[entry->batch];
        const mt_emitter *self = entry->emitter;
        mt_listing *listing = &view->listings[batch->listing];
        const uint32_t points = self->recipe->settings.trail_points;
        const bool segments = has_segments(batch, entry), slots = has_slots(batch, entry);
        span *own = &spans[batch->span];
        own->end += segments + slots;
        own->pages += (segments + slots) * mt_pages_for(entry->slots);
        own->strip_length = 2 * points;
        listing->items += (uint64_t)entry->slots * (slots + (segments ? points - 1 : 0));
        listing->segments |= segments;
        listing->large |= batch->alone;
        if (mt_is_sorted(entry->look) && may_tie(view, entry)) {
            const uint64_t ids = self->recipe->period > 0   ? UINT32_MAX
                                 : self->recipe->generation ? 1U << CHILD_ID_BITS
                                                            : self->next_id;
            listing->id_bits = ids > 1ULL << listing->id_bits ? bits_for(ids) : listing->id_bits;
        }
    }
}

static void add_job(mt_view *view, const mt_entry *entry, span *own, uint32_t flags) {
    const mt_batch *batch = &view->batches[entry->batch];
    const mt_emitter *self = entry->emitter;
    if (mt_is_sorted(entry->look) && may_tie(view, entry)) {
        flags |= self->recipe->generation ? BY_HASH : BY_ID;
    }
    flags |= view->sections[entry->section].first_page << PAGE_SHIFT;
    mt_job job = {own->pages, entry->row, {flags, self->next_id}};
    if (flags & (BY_ID | BY_HASH) && self->recipe->period > 0) {
        const mt_lap_order order = mt_lap_order_of(self);
        job.details[0] |= BY_LAP;
        job.details[1] = mt_table_add(&view->table, &order, sizeof order);
    }
    mt_packed_entry_of(view, entry)->fields |= batch->number << MT_BATCH_SHIFT;
    memcpy(view->table.lines + view->listings[batch->listing].work.first_job + own->end++, &job,
           sizeof job);
    own->pages += mt_pages_for(entry->slots);
}

// One large emitter's keys stay at their slots, which saves the sorter a copy of them.
static bool is_keyed_by_slot(const mt_listing *listing) {
    return listing->work.job_count == 1 && !listing->segments && listing->large;
}

// The notes of a listing are its total, each batch's draws, where each job's items start, and the
// row of each page's emitter.
static void describe(mt_listing *listing, bool packed) {
    mt_work *work = &listing->work;
    const uint32_t job_bits = bits_for(work->job_count);
    listing->id_bits = listing->id_bits + job_bits > 32 ? 32 - job_bits : listing->id_bits;
    work->details[0] = (listing->segments ? SLOT_BITS : 31) | listing->id_bits << ID_BITS_SHIFT |
                       (packed ? PACKED : 0) | (listing->apart ? APART : 0) |
                       (is_keyed_by_slot(listing) ? KEYED_BY_SLOT : 0);
    work->details[1] = bits_for(listing->batch_count);
    work->more[1] = listing->batch_count;
    work->more[2] = (uint32_t)mt_draw_offset(listing->batch_count, false) / 4;
    work->more[3] = work->more[2] + work->job_count + 1;
}

// Adds each listing's spans, their jobs, and the works.
static mote_status plan(const mt_drawer *drawer, mt_view *view, const mt_pools *pools) {
    mt_table *table = &view->table;
    MOTE_TRY(mt_table_reserve(table, view->batch_count + 4 * drawer->entry_count +
                                         view->section_count * MT_LINES(sizeof(mt_work))));
    span *spans = memset(table->lines + table->count, 0, view->batch_count * sizeof(span));
    const uint32_t first_span = (uint32_t)table->count;
    for (size_t i = 0; i < view->listing_count; i++) {
        view->listings[i].work.more[0] = (uint32_t)table->count;
        table->count += view->listings[i].batch_count;
    }
    for (mt_batch *batch = view->batches; batch < view->batches + view->batch_count; batch++) {
        batch->span = view->listings[batch->listing].work.more[0] - first_span + batch->number;
    }
    count_jobs(drawer, view, spans);
    for (size_t i = 0; i < view->listing_count; i++) {
        mt_listing *listing = &view->listings[i];
        mt_work *work = &listing->work;
        span *first = spans + work->more[0] - first_span;
        for (span *own = first; own < first + listing->batch_count; own++) {
            const span counted = *own;
            *own = (span){work->job_count, work->job_count, counted.strip_length, work->items};
            work->job_count += counted.end;
            work->items += counted.pages;
        }
        work->first_job = (uint32_t)table->count;
        table->count += work->job_count;
        describe(listing, !pools->renderer);
    }
    for (const mt_entry *entry = drawer->entries; entry < drawer->entries + drawer->entry_count;
         entry++) {
        const mt_batch *batch = &view->batches[entry->batch];
        if (has_segments(batch, entry)) {
            add_job(view, entry, &spans[batch->span], SEGMENTS);
        }
        if (has_slots(batch, entry)) {
            add_job(view, entry, &spans[batch->span], 0);
        }
    }
    return MOTE_OK;
}

mote_status mt_need_sorting(mt_drawer *drawer, bool sorter) {
    if (!drawer->scanner.id) {
        const mote_scanner made = mote_scanner_create(drawer->gpu);
        MOTE_TRY(mote_owner_take(drawer->owner, made.id));
        drawer->scanner = made;
    }
    MOTE_TRY(sorter ? mt_need_sorter(drawer->gpu, drawer->owner, &drawer->sorter) : MOTE_OK);
    return MOTE_OK;
}

static mote_status need_tools(mt_drawer *drawer, bool sorted) {
    MOTE_TRY(mt_need_sorting(drawer, sorted));
    return drawer->list.id ? MOTE_OK
                           : mt_make_shader(drawer->gpu, drawer->owner, "particle listing",
                                            MOTE_PARTS(mt_wgsl_particles_draw_listing,
                                                       mt_wgsl_particles_draw_programs_none),
                                            &drawer->list);
}

mote_status mt_compile_listings(mt_drawer *drawer, bool sorted) {
    MOTE_TRY(need_tools(drawer, sorted));
    MOTE_TRY(mote_compile_dispatch(drawer->list, NULL));
    MOTE_TRY(mote_scanner_compile(drawer->scanner));
    return sorted ? mote_sorter_compile(drawer->sorter) : MOTE_OK;
}

// A world's lists are as long as its store, so that they need not grow as instances come.
static mote_status make_room(const mt_drawer *drawer, mt_listing *listing) {
    const mt_work *work = &listing->work;
    const uint64_t slots = (uint64_t)listing->pages * MT_PAGE;
    if (listing->segments && slots > 1U << SLOT_BITS) {
        return mote_fail(MOTE_ERROR_LIMIT, "Ribbons cannot be sorted among more than %u particles.",
                         1U << SLOT_BITS);
    }
    const uint64_t items = listing->apart || listing->items > slots ? listing->items : slots;
    const uint64_t notes = work->more[3] + (listing->apart ? 0 : (uint64_t)listing->pages);
    listing->room = items < UINT32_MAX ? (uint32_t)items : UINT32_MAX;
    MOTE_TRY(
        mt_need_buffer(drawer->gpu, drawer->owner, "particle order", 4 * items, &listing->order));
    MOTE_TRY(mt_need_buffer(drawer->gpu, drawer->owner, "particle depths",
                            listing->sorted ? 4 * items : 4, &listing->keys));
    const bool fits = listing->notes.id && mote_buffer_size(listing->notes) >= 4 * notes;
    return fits ? MOTE_OK
                : mt_need_buffer(drawer->gpu, drawer->owner, "particle draws",
                                 4 * (notes + (listing->apart ? 0 : listing->emitters * 2ULL + 64)),
                                 &listing->notes);
}

static mote_status sort(const mt_drawer *drawer, const mt_listing *listing, mote_compute_pass pass,
                        uint32_t bits) {
    return mote_sort(drawer->sorter, pass,
                     MOTE_SORT(.keys = listing->keys, .values = listing->order,
                               .count = listing->room, .count_buffer = listing->notes,
                               .key_bits = bits, .indexed = is_keyed_by_slot(listing)));
}

typedef struct recording {
    mt_drawer *drawer;
    const mt_view *view;
    const mt_pools *pools;
    mt_listing *listing;
    mote_compute_pass pass;
} recording;

// Once for each of the listing's stores.
static mote_status run(const recording *at, mote_shader shader, const char *entry, uint64_t items) {
    const mt_listing *listing = at->listing;
    MOTE_TRY(mote_shader_set_buffer(shader, "order", listing->order));
    MOTE_TRY(mote_shader_set_buffer(shader, "keys", listing->keys));
    MOTE_TRY(mote_shader_set_buffer(shader, "notes", listing->notes));
    for (uint32_t i = listing->first_section; i < listing->first_section + listing->section_count;
         i++) {
        MOTE_TRY(mt_bind_store(shader,
                               mt_drawn_store(at->drawer, at->pools, at->view->sections[i].store)));
        MOTE_TRY(mt_table_bind(&at->view->table, shader, i, 0));
        MOTE_TRY(mote_dispatch(at->pass, shader,
                               MOTE_DISPATCH(.entry = entry, .items = (uint32_t)items)));
    }
    return MOTE_OK;
}

// Particles that `appear` moves are measured again, with their programs.
static mote_status measure(const recording *at) {
    const mt_view *view = at->view;
    MOTE_TRY(run(at, at->drawer->list, "measure", at->listing->items));
    for (const mt_batch *batch = view->batches; batch < view->batches + view->batch_count;
         batch++) {
        if (&view->listings[batch->listing] == at->listing && batch->shifted) {
            mote_shader shader;
            MOTE_TRY(mt_need_shader(at->drawer, at->pools,
                                    (mt_variant){MT_DEPTHS, .group = (uint16_t)batch->group}, true,
                                    &shader));
            MOTE_TRY(run(at, shader, "measure", at->listing->items));
        }
    }
    return MOTE_OK;
}

static mote_status record(const recording *at) {
    mt_drawer *drawer = at->drawer;
    mt_listing *listing = at->listing;
    const mt_work *work = &listing->work;
    MOTE_TRY(need_tools(drawer, listing->sorted));
    MOTE_TRY(make_room(drawer, listing));
    MOTE_TRY(mote_compute_pass_stage(at->pass, "list"));
    if (work->job_count > 1) {
        MOTE_TRY(run(at, drawer->list, "count", work->job_count));
        MOTE_TRY(mote_scan(drawer->scanner, at->pass,
                           MOTE_SCAN(.from = listing->notes, .to = listing->notes,
                                     .from_first = work->more[2], .to_first = work->more[2],
                                     .count = work->job_count)));
    }
    MOTE_TRY(run(at, drawer->list, "list", work->items));
    if (!listing->sorted) {
        return MOTE_OK;
    }
    MOTE_TRY(mote_compute_pass_stage(at->pass, "sort"));
    const uint32_t bits = listing->id_bits + bits_for(work->job_count);
    MOTE_TRY(listing->id_bits ? sort(drawer, listing, at->pass, (bits + 7) / 8 * 8) : MOTE_OK);
    MOTE_TRY(measure(at));
    return sort(drawer, listing, at->pass, 32);
}

static mt_work work_of(const mt_drawer *drawer, const mt_view *view, const mt_pools *pools,
                       const mt_list_section *section) {
    mt_work work = view->listings[section->listing].work;
    mt_describe_store(mt_drawn_store(drawer, pools, section->store), &work);
    work.details[1] |= section->first_page << BATCH_BITS_WIDTH;
    return work;
}

// The table of one large emitter: the shot, its work, and its entry with its place, its look
// and its program's inputs.
static mote_status gather_alone(const mt_drawer *drawer, mt_view *view, const mt_pools *pools,
                                mt_batch *batch) {
    const mt_entry *entry = &drawer->entries[batch->first_entry];
    const mt_packed_entry *packed = mt_packed_entry_of(view, entry);
    mt_table *alone = &view->alone;
    const mt_work work = work_of(drawer, view, pools, &view->sections[entry->section]);
    MOTE_TRY(mt_table_reserve(alone,
                              MT_LINES_ALONE + mt_program_lines(entry->emitter->recipe->program)));
    batch->lines = mt_table_add(alone, &(mt_line){0}, sizeof(mt_line));
    mt_table_add(alone, &work, sizeof work);
    mt_packed_entry *own =
        (mt_packed_entry *)(alone->lines + mt_table_add(alone, packed, sizeof *packed));
    mt_table_add(alone, &view->shot, sizeof view->shot);
    mt_table_add(alone, view->table.lines + packed->place, sizeof(mt_packed_place));
    mt_add_look(alone, entry->emitter->recipe, entry->look);
    if (batch->group) {
        const mt_packed_place *place = (const mt_packed_place *)(view->table.lines + packed->place);
        own->look = (uint32_t)alone->count - batch->lines;
        mt_add_inputs(alone, entry->emitter, place->time_offset, 0, false);
    }
    batch->line_count = (uint32_t)alone->count - batch->lines;
    return MOTE_OK;
}

mote_status mt_record_listings(mt_drawer *drawer, mt_view *view, const mt_pools *pools,
                               mote_compute_pass pass) {
    MOTE_TRY(plan(drawer, view, pools));
    mt_table_begin(&view->alone, 0);
    for (mt_batch *batch = view->batches; batch < view->batches + view->batch_count; batch++) {
        MOTE_TRY(batch->alone ? gather_alone(drawer, view, pools, batch) : MOTE_OK);
    }
    const uint32_t works = (uint32_t)view->table.count;
    bool needed = false;
    for (size_t i = 0; i < view->section_count; i++) {
        const mt_work work = work_of(drawer, view, pools, &view->sections[i]);
        mt_table_add(&view->table, &work, sizeof work);
        needed = needed || work.job_count;
        const uint32_t store = view->sections[i].store;
        mt_device *device = pools->device;
        MOTE_TRY(store && work.job_count ? mt_store_sum(device, &device->stores[store - 1], pass)
                                         : MOTE_OK);
    }
    MOTE_TRY(needed ? mt_table_upload(&view->table, works) : MOTE_OK);
    for (mt_listing *listing = view->listings; listing < view->listings + view->listing_count;
         listing++) {
        MOTE_TRY(listing->work.job_count ? record(&(recording){drawer, view, pools, listing, pass})
                                         : MOTE_OK);
    }
    return MOTE_OK;
}
