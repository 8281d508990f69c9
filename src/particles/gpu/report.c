// Brings events and counts back from the GPU, without ever waiting for them.
#include "gpu.h"

#include <stdlib.h>

extern const mote_part mt_wgsl_particles_gpu_tally;

// As events.wgsl writes them, after 16 bytes that start with their count.
typedef struct packed_event {
    mote_vec3 position;
    uint32_t kind;
    mote_vec3 normal;
    uint32_t particle;
    mote_vec3 velocity;
    int32_t collider;
    uint64_t instance;
    uint32_t emitter_and_round, value;
} packed_event;

// As tally.wgsl writes them.
typedef struct packed_count {
    uint32_t alive, in_use;
    uint64_t dropped;
} packed_count;

static size_t events_size(const mt_pools *pools) {
    return sizeof(mt_line) + pools->events.capacity * sizeof(packed_event);
}

mote_status mt_need_events(mt_pools *pools) {
    mt_device *device = pools->device;
    if (device->reports_events) {
        return MOTE_OK;
    }
    MOTE_TRY(mote_reserve(&device->allocator, &device->arrived, &device->arrived_capacity,
                          events_size(pools), 1));
    MOTE_TRY(mt_make_buffer(device->gpu, device->owner, "particle events", events_size(pools),
                            &device->events.buffer));
    device->reports_events = true;
    return MOTE_OK;
}

mote_status mt_need_tally(mt_device *device) {
    return device->tally.id
               ? MOTE_OK
               : mt_make_shader(device->gpu, device->owner, "emitter tally",
                                MOTE_PARTS(mt_wgsl_particles_gpu_tally), &device->tally);
}

// NULL if there are too many on their way.
static mt_letter *next_letter(mt_mail *mail) {
    return mail->count < MT_MOST_LETTERS
               ? &mail->letters[(mail->first + mail->count) % MT_MOST_LETTERS]
               : NULL;
}

static mote_status send(mt_mail *mail, size_t size) {
    const mote_readback readback = mote_buffer_read(mail->buffer, 0, size);
    MOTE_TRY(mote_check(readback.id));
    mt_letter *letter = next_letter(mail);
    letter->readback = readback;
    letter->size = size;
    mail->count++;
    return MOTE_OK;
}

// The oldest, once its bytes are in `arrived`. One that failed is passed over: the device is lost.
static const mt_letter *receive(mt_device *device, mt_mail *mail) {
    while (mail->count > 0) {
        const mt_letter *letter = &mail->letters[mail->first];
        const mote_status status =
            mote_readback_poll(letter->readback, device->arrived, letter->size);
        if (status == MOTE_PENDING) {
            return NULL;
        }
        mote_readback_destroy(letter->readback);
        mail->first = (mail->first + 1) % MT_MOST_LETTERS;
        mail->count--;
        if (status == MOTE_OK) {
            return letter;
        }
    }
    return NULL;
}

static int order_of(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_events(const void *first, const void *second) {
    const packed_event *a = first, *b = second;
    // The number of the round wraps.
    const int32_t later =
        (int32_t)((a->emitter_and_round & ~255U) - (b->emitter_and_round & ~255U));
    const int orders[] = {(later > 0) - (later < 0), order_of(a->instance, b->instance),
                          order_of(a->emitter_and_round, b->emitter_and_round),
                          order_of(b->kind, a->kind), order_of(a->particle, b->particle)};
    size_t i = 0;
    while (i + 1 < MOTE_COUNT_OF(orders) && orders[i] == 0) {
        i++;
    }
    return orders[i];
}

static void take_events(mt_pools *pools, mt_line *arrived) {
    const uint32_t raised = arrived->words[0], room = pools->events.capacity;
    const uint32_t count = raised < room ? raised : room;
    packed_event *events = (packed_event *)(arrived + 1);
    qsort(events, count, sizeof *events, compare_events);
    pools->events.lost += raised - count;
    for (const packed_event *event = events; event < events + count; event++) {
        mt_queue_event(pools, &(mote_particle_event){(mote_trigger_event)event->kind,
                                                     {pools->id, event->instance},
                                                     event->emitter_and_round & 255,
                                                     event->particle,
                                                     event->collider,
                                                     event->position,
                                                     event->normal,
                                                     event->velocity,
                                                     event->value});
    }
}

static packed_count sum_of(const packed_count *counts, uint32_t parts) {
    packed_count sum = {0};
    for (const packed_count *part = counts; part < counts + parts; part++) {
        sum.alive += part->alive;
        sum.in_use += part->in_use;
        sum.dropped += part->dropped;
    }
    return sum;
}

static void take_counts(mt_pools *pools, const mt_letter *letter, const packed_count *counts) {
    for (size_t i = 0; i < letter->asked_count; i++) {
        const mt_asked *asked = &letter->asked[i];
        const packed_count count = sum_of(counts, asked->parts);
        counts += asked->parts;
        mt_instance *instance = mt_instance_at(pools, asked->instance);
        pools->dropped += count.dropped;
        if (!instance) {
            continue;
        }
        if (i == 0 || asked[-1].instance != asked->instance) {
            pools->alive -= instance->alive;
            instance->alive = 0;
        }
        pools->alive += count.alive;
        instance->alive += count.alive;
        instance->dropped += count.dropped;
        mt_own *own = mt_own_of(&instance->emitters[asked->emitter]);
        if (own && asked->mark.time >= 0 && own->census.serial == asked->serial) {
            own->census.counted = true;
            own->census.count = count.in_use;
            own->census.count_mark = asked->mark;
            if (count.in_use == 0 && own->census.runs == asked->runs &&
                mt_sets_lives(&own->recipe)) {
                instance->emitters[asked->emitter].empty_at = -INFINITY;
            }
        }
    }
}

bool mt_collect_reports(mt_pools *pools, bool events) {
    mt_device *device = pools->device;
    const mt_letter *letter = receive(device, events ? &device->events : &device->counts);
    if (letter && events) {
        take_events(pools, device->arrived);
    }
    for (const mt_letter *next = letter; next && !events; next = receive(device, &device->counts)) {
        take_counts(pools, next, device->arrived);
    }
    return letter != NULL;
}

static bool is_due(const mt_instance *instance) {
    const mt_emitter *end = instance->emitters + instance->design->count;
    bool due = false;
    for (const mt_emitter *self = instance->emitters; instance->pools->counting && self < end;
         self++) {
        due = due || self->in_use;
    }
    for (const mt_emitter *root = instance->emitters; instance->changed && root < end;
         root = mt_end_of(root)) {
        due = due || (root->recipe->own && mt_census_is_due(root));
    }
    return due || (instance->alive > 0 && instance->pools->counting);
}

// The table gets the seat of each part of an emitter, and after it the number of its store.
#define ASKED_LINES (MT_LINES(sizeof(mt_packed_seat)) + 1)

static mote_status ask_about(mt_device *device, const mt_instance *instance, mt_letter *letter) {
    const uint32_t count = instance->design->count;
    mt_table *table = &device->tally_table;
    MOTE_TRY(mote_reserve(&device->allocator, &letter->asked, &letter->asked_capacity,
                          letter->asked_count + count, sizeof(mt_asked)));
    for (uint32_t i = 0; i < count; i++) {
        const mt_emitter *self = &instance->emitters[i];
        mt_asked asked = {instance->row, i, .mark = {-1}};
        if (self->recipe->own) {
            mt_census *census = &mt_own_of(self)->census;
            census->wants_count = false;
            census->asked_at = self->time;
            asked.serial = census->serial;
            asked.runs = census->runs;
            asked.mark = (mt_census_mark){self->time, census->births};
        }
        for (const mt_seat *seat = &self->seat; seat; seat = mt_next_part(self, seat)) {
            MOTE_TRY(mt_table_reserve(table, ASKED_LINES));
            const mt_packed_seat packed = mt_pack(self, seat);
            mt_line *lines = table->lines + table->count;
            memcpy(lines, &packed, sizeof packed);
            lines[ASKED_LINES - 1] = (mt_line){{seat->store}};
            table->count += ASKED_LINES;
            asked.parts++;
        }
        letter->asked[letter->asked_count++] = asked;
    }
    return MOTE_OK;
}

// A work for each store, with a job for each of its seats.
static mote_status upload_tallies(mt_device *device, uint32_t count, mt_work **works) {
    mt_table *table = &device->tally_table;
    const size_t work_lines = device->store_count * MT_LINES(sizeof(mt_work));
    MOTE_TRY(mt_table_reserve(table, count + work_lines));
    const uint32_t first_work = (uint32_t)table->count;
    *works = memset(table->lines + first_work, 0, work_lines * sizeof(mt_line));
    table->count += work_lines;
    for (uint32_t i = 1; i <= count; i++) {
        (*works)[table->lines[i * ASKED_LINES].words[0] - 1].items++;
    }
    for (size_t i = 0; i < device->store_count; i++) {
        mt_describe_store(&device->stores[i], &(*works)[i]);
        (*works)[i].first_job = (uint32_t)table->count;
        table->count += (*works)[i].items;
    }
    for (uint32_t i = 0; i < count; i++) {
        mt_work *work = &(*works)[table->lines[(i + 1) * ASKED_LINES].words[0] - 1];
        table->lines[work->first_job + work->job_count++] = (mt_line){{0, 1 + i * ASKED_LINES, i}};
    }
    return mt_table_upload(table, first_work);
}

static mote_status record_tallies(mt_device *device, mote_compute_pass pass, uint32_t count) {
    const size_t size = count * sizeof(packed_count);
    mt_work *works = NULL;
    MOTE_TRY(mt_need_tally(device));
    MOTE_TRY(
        mote_reserve(&device->allocator, &device->arrived, &device->arrived_capacity, size, 1));
    MOTE_TRY(mt_need_buffer(device->gpu, device->owner, "particle counts", size,
                            &device->counts.buffer));
    MOTE_TRY(upload_tallies(device, count, &works));
    MOTE_TRY(mote_shader_set_buffer(device->tally, "counts", device->counts.buffer));
    for (uint32_t i = 0; i < device->store_count; i++) {
        if (works[i].items) {
            MOTE_TRY(mt_store_sum(device, &device->stores[i], pass));
            MOTE_TRY(mt_bind_store(device->tally, &device->stores[i]));
            MOTE_TRY(mt_table_bind(&device->tally_table, device->tally, i, 0));
            MOTE_TRY(mote_dispatch(pass, device->tally, MOTE_DISPATCH(.items = works[i].items)));
        }
    }
    return send(&device->counts, size);
}

static mote_status ask_for_counts(mt_pools *pools, mote_compute_pass pass) {
    mt_device *device = pools->device;
    mt_letter *letter = next_letter(&device->counts);
    if (!letter || (!pools->counting && (!pools->changed || device->counts.count > 0))) {
        return MOTE_OK;
    }
    letter->asked_count = 0;
    mt_table_begin(&device->tally_table, 0);
    for (const mt_instance *instance = pools->first; instance; instance = instance->later) {
        MOTE_TRY(is_due(instance) ? ask_about(device, instance, letter) : MOTE_OK);
    }
    const uint32_t seats = (uint32_t)((device->tally_table.count - 1) / ASKED_LINES);
    return seats ? record_tallies(device, pass, seats) : MOTE_OK;
}

mote_status mt_ask_for_reports(mt_pools *pools, mote_id pass) {
    mt_device *device = pools->device;
    mt_collect_reports(pools, false);
    if (!pools->cut_loop) {
        pools->cut_loop = mote_object_finish(0, mt_poll_loops(&device->loops, pools));
    }
    // Events wait for the host in their readbacks, for as long as there are enough of those.
    if (device->has_events && !next_letter(&device->events)) {
        mt_collect_reports(pools, true);
    }
    if (device->has_stepped) {
        MOTE_TRY(ask_for_counts(pools, (mote_compute_pass){pass}));
        device->has_stepped = false;
    }
    // With too many on their way, events gather in the buffer until the next chance.
    if (device->has_events && next_letter(&device->events)) {
        MOTE_TRY(send(&device->events, events_size(pools)));
        device->has_events = false;
        return mote_buffer_clear(device->events.buffer, 0, 4);
    }
    return MOTE_OK;
}

void mt_free_reports(const mt_device *device) {
    const mt_mail *const both[] = {&device->events, &device->counts};
    for (size_t i = 0; i < MOTE_COUNT_OF(both); i++) {
        for (size_t k = 0; k < MT_MOST_LETTERS; k++) {
            mote_readback_destroy(both[i]->letters[k].readback);
            mote_release(&device->allocator, both[i]->letters[k].asked);
        }
    }
    mt_table_free(&device->tally_table, &device->allocator);
    mote_release(&device->allocator, device->arrived);
}
