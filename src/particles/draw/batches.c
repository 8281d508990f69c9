// Groups a view's entries into draws, puts those in order, and gives each a listing.
#include "particles/draw/sheet/sheet.h"

static mt_batch *add_batch(mt_drawer *drawer, mt_view *view, const mt_batch *batch) {
    const size_t count = view->batch_count + 1;
    if (mote_reserve(&drawer->allocator, &view->batches, &view->batch_capacity, count,
                     sizeof *batch) != MOTE_OK ||
        mote_reserve(&drawer->allocator, &view->order, &view->order_capacity, count, 4) !=
            MOTE_OK) {
        return NULL;
    }
    view->batches[view->batch_count] = *batch;
    return &view->batches[view->batch_count++];
}

// An emitter with a view of its own always counts as that.
static bool is_large(const mt_entry *entry) {
    return !entry->look->surface &&
           (entry->emitter->recipe->large || entry->look != &entry->emitter->recipe->look);
}

static bool is_alike(const mt_entry *a, const mt_entry *b) {
    return a->look->surface == b->look->surface &&
           (!a->look->surface ||
            a->emitter->recipe->settings.planar == b->emitter->recipe->settings.planar);
}

// Adds an entry's image and programs to a batch, if one draw can have them all.
static bool take_in(mt_batch *batch, const mt_entry *entry, uint32_t *slot) {
    const mote_texture image = entry->look->surface ? (mote_texture){0} : entry->look->image;
    const uint32_t group = mt_group_of(entry->emitter->recipe);
    if (!group && !batch->group) {
        *slot = image.id ? mt_image_slot(&batch->images, image) : 0;
        return *slot || !image.id;
    }
    mt_image_set images = batch->images;
    *slot = image.id ? mt_image_slot(&images, image) : 0;
    if ((group && batch->group && group != batch->group) ||
        images.counts[MT_IMAGE_FLAT] > MT_FLAT_IMAGES_WITH_PROGRAMS ||
        images.counts[MT_IMAGE_ARRAY] > MT_ARRAY_IMAGES_WITH_PROGRAMS || (image.id && !*slot)) {
        return false;
    }
    batch->images = images;
    batch->group = group ? group : batch->group;
    batch->shifted |= mt_writes(entry->emitter->recipe->program, MT_APPEAR, MT_PORT_POSITION, 3);
    return true;
}

// `slot` is that of its image there.
static mt_batch *batch_for(mt_drawer *drawer, mt_view *view, uint32_t index, uint32_t *slot) {
    const mt_entry *entry = &drawer->entries[index];
    const mt_emitter *self = entry->emitter;
    const bool apart = is_large(entry) && entry->look->blend == MOTE_LOOK_ADD;
    const int32_t layer = mt_instance_of(self)->layer;
    for (size_t i = 0; !apart && i < view->batch_count; i++) {
        mt_batch *batch = &view->batches[i];
        if (batch->layer == layer && !batch->apart &&
            is_alike(entry, &drawer->entries[batch->first_entry]) && take_in(batch, entry, slot)) {
            return batch;
        }
    }
    mt_batch *batch = add_batch(
        drawer, view,
        &(mt_batch){layer, .first_entry = index, .first_section = UINT32_MAX, .position = index,
                    .apart = apart,
                    .surface = entry->look->surface ? (uint32_t)++view->surface_count : 0});
    return batch && take_in(batch, entry, slot) ? batch : NULL;
}

// Blended entries go first, so that they are the ones that share a draw when images run out.
static mote_status place_entries(mt_drawer *drawer, mt_view *view, mote_look_blend blend) {
    for (uint32_t i = 0; i < drawer->entry_count; i++) {
        mt_entry *entry = &drawer->entries[i];
        if (entry->look->blend != blend) {
            continue;
        }
        uint32_t slot = 0;
        mt_batch *batch = batch_for(drawer, view, i, &slot);
        if (!batch) {
            return MOTE_ERROR_MEMORY;
        }
        batch->entry_count++;
        batch->blended |= mt_is_sorted(entry->look);
        batch->items += (uint64_t)entry->slots * mt_quads_each(entry->emitter->recipe, entry->look);
        entry->batch = (uint32_t)(batch - view->batches);
        mt_packed_entry_of(view, entry)->fields |= slot << MT_IMAGE_SHIFT;
    }
    return MOTE_OK;
}

// A surface comes first, so that its spray and foam show over it.
static bool comes_before(const mt_batch *a, const mt_batch *b) {
    return a->layer != b->layer         ? a->layer < b->layer
           : !a->surface != !b->surface ? !b->surface
                                        : a->position < b->position;
}

static void put_in_order(mt_view *view) {
    for (uint32_t i = 0; i < view->batch_count; i++) {
        uint32_t at = i;
        for (; at > 0 && comes_before(&view->batches[i], &view->batches[view->order[at - 1]]);
             at--) {
            view->order[at] = view->order[at - 1];
        }
        view->order[at] = i;
    }
}

static mote_status give_listing(mt_drawer *drawer, mt_view *view, mt_batch *batch) {
    size_t index = 0;
    while (index < view->listing_count && (batch->apart || view->listings[index].apart ||
                                           view->listings[index].surfaces == !batch->surface)) {
        index++;
    }
    MOTE_TRY(mote_reserve(&drawer->allocator, &view->listings, &view->listing_capacity, index + 1,
                          sizeof(mt_listing)));
    mt_listing *listing = &view->listings[index];
    if (index == view->listing_count) {
        *listing = (mt_listing){listing->order, listing->keys, listing->notes,
                                .apart = batch->apart, .surfaces = batch->surface};
        view->listing_count++;
    }
    batch->listing = (uint32_t)index;
    batch->number = listing->batch_count++;
    listing->sorted |= batch->blended;
    return MOTE_OK;
}

// A listing's sections lie together, so this takes those of one listing at a time.
static mote_status give_section(mt_drawer *drawer, mt_view *view, const mt_pools *pools,
                                mt_entry *entry) {
    mt_batch *batch = &view->batches[entry->batch];
    mt_listing *listing = &view->listings[batch->listing];
    uint32_t index =
        listing->section_count ? listing->first_section : (uint32_t)view->section_count;
    while (index < view->section_count && view->sections[index].store != entry->store) {
        index++;
    }
    if (index == view->section_count) {
        const mt_store *store = mt_drawn_store(drawer, pools, entry->store);
        MOTE_TRY(mote_reserve(&drawer->allocator, &view->sections, &view->section_capacity,
                              index + 1, sizeof *view->sections));
        view->sections[view->section_count++] =
            (mt_list_section){entry->store, batch->listing, listing->pages};
        listing->first_section = index - listing->section_count++;
        listing->pages += store->pages;
        listing->emitters += store->emitters;
    }
    entry->section = index;
    batch->first_section = index < batch->first_section ? index : batch->first_section;
    batch->last_section = index > batch->last_section ? index : batch->last_section;
    return MOTE_OK;
}

static mote_status give_shared_sections(mt_drawer *drawer, mt_view *view, const mt_pools *pools,
                                        bool surfaces) {
    for (mt_entry *entry = drawer->entries; entry < drawer->entries + drawer->entry_count;
         entry++) {
        const bool shares = !view->batches[entry->batch].apart && entry->look->surface == surfaces;
        MOTE_TRY(shares ? give_section(drawer, view, pools, entry) : MOTE_OK);
    }
    return MOTE_OK;
}

mote_status mt_form_batches(mt_drawer *drawer, mt_view *view, const mt_pools *pools,
                            const mote_shot *shot) {
    view->surface_count = 0;
    MOTE_TRY(place_entries(drawer, view, MOTE_LOOK_ALPHA));
    MOTE_TRY(place_entries(drawer, view, MOTE_LOOK_ADD));
    put_in_order(view);
    for (size_t i = 0; i < view->batch_count; i++) {
        MOTE_TRY(give_listing(drawer, view, &view->batches[view->order[i]]));
    }
    MOTE_TRY(give_shared_sections(drawer, view, pools, false));
    MOTE_TRY(view->surface_count ? give_shared_sections(drawer, view, pools, true) : MOTE_OK);
    for (mt_batch *batch = view->batches; batch < view->batches + view->batch_count; batch++) {
        mt_entry *entry = &drawer->entries[batch->first_entry];
        MOTE_TRY(batch->apart ? give_section(drawer, view, pools, entry) : MOTE_OK);
        batch->alone = batch->entry_count == 1 && is_large(entry);
        batch->slots = entry->slots;
        mt_choose_method(drawer, view, batch, shot->target);
        batch->strips = batch->apart && mt_has_ribbons(entry->emitter->recipe, entry->look) &&
                        batch->method != MT_IN_TILES && !batch->halved;
        batch->billboards =
            batch->method != MT_AS_DOTS && (entry->look->size > 0 || !batch->strips);
    }
    return mt_give_sheets(drawer, view);
}
