// Records the kernels of order.wgsl.
#include "view.h"

extern const mote_part mt_wgsl_particles_draw_order;

// sort_near has this many pairs in a workgroup.
#define NEAR_PAIRS 256

static mote_status make_room(mt_order *order, uint64_t room) {
    if (room <= order->room) {
        return MOTE_OK;
    }
    mote_buffer_destroy(order->slots);
    mote_buffer_destroy(order->keys);
    order->room = 0;
    MOTE_TRY(mt_make_buffer(order->gpu, order->owner, "particle order", 4 * room, &order->slots));
    MOTE_TRY(mt_make_buffer(order->gpu, order->owner, "particle depths",
                            order->sorted ? 8 * room : 8, &order->keys));
    MOTE_TRY(mote_shader_set_buffer(order->shader, "order", order->slots));
    MOTE_TRY(mote_shader_set_buffer(order->shader, "keys", order->keys));
    order->room = (uint32_t)room;
    return MOTE_OK;
}

mote_status mt_order_create(mt_order *order, mote_renderer gpu, mote_owner owner,
                            const mt_emitter *emitter, const mt_slots *slots, bool sorted) {
    *order = (mt_order){gpu, owner, .sorted = sorted, .packed = !emitter->renderer};
    MOTE_TRY(
        mt_make_buffer(gpu, owner, "particle draws", 2 * MT_RIBBON_DRAW_OFFSET, &order->draws));
    MOTE_TRY(mt_make_shader(gpu, owner, "emitter order", MOTE_PARTS(mt_wgsl_particles_draw_order),
                            &order->shader));
    MOTE_TRY(mote_shader_set_buffer(order->shader, "draws", order->draws));
    return make_room(order, slots->count);
}

static const char *list_entry(const mt_order *order) {
    return order->packed ? "list_packed" : "list_alive";
}

mote_status mt_order_compile(const mt_order *order) {
    if (order->sorted) {
        MOTE_TRY(mote_compile_dispatch(order->shader, "sort_near"));
        MOTE_TRY(mote_compile_dispatch(order->shader, "sort_far"));
    }
    return mote_compile_dispatch(order->shader, list_entry(order));
}

// Partners that are `half` apart or, at the start of a merge, mirror images in a run of twice that.
static mote_status record_stage(const mt_order *order, mote_compute_pass pass, const char *entry,
                                uint32_t count, uint32_t half, bool mirror) {
    const uint32_t group = half > NEAR_PAIRS ? half : NEAR_PAIRS;
    const uint32_t pairs = (count + 2 * group - 1) / (2 * group) * group;
    MOTE_TRY(
        mote_shader_set(order->shader, "stage", MOTE_UINTS(half, mirror ? 2 * half - 1 : half)));
    return mote_dispatch(pass, order->shader, MOTE_DISPATCH(.entry = entry, .items = pairs));
}

static mote_status record_sort(const mt_order *order, mote_compute_pass pass, uint32_t count) {
    MOTE_TRY(record_stage(order, pass, "sort_near", count, 1, false));
    for (uint32_t run = 2 * NEAR_PAIRS; run < count; run *= 2) {
        for (uint32_t half = run; half > NEAR_PAIRS; half /= 2) {
            MOTE_TRY(record_stage(order, pass, "sort_far", count, half, half == run));
        }
        MOTE_TRY(record_stage(order, pass, "sort_near", count, 2 * NEAR_PAIRS, false));
    }
    return MOTE_OK;
}

mote_status mt_order_record(mt_order *order, mote_compute_pass pass, const mt_slots *slots,
                            const mt_appearance *appearance) {
    const uint32_t count = appearance->shot.count;
    const uint32_t items = order->packed ? count : mt_tiles(count) * (MT_TILE / 32);
    MOTE_TRY(make_room(order, slots->count));
    MOTE_TRY(mt_set_particles(order->shader, slots));
    MOTE_TRY(mote_shader_set_buffer(order->shader, "ledger", slots->ledger));
    MOTE_TRY(mt_appearance_set(order->shader, appearance));
    MOTE_TRY(mote_dispatch(pass, order->shader,
                           MOTE_DISPATCH(.entry = list_entry(order), .items = items)));
    return order->sorted ? record_sort(order, pass, count) : MOTE_OK;
}
