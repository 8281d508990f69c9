// Keeps every largest empty rectangle of a page, and puts each box, tallest first, in the highest
// that holds it. After Jylänki, "A Thousand Ways to Pack the Bin" (2010).
#include <mote/packing.h>

#include <stdlib.h>

typedef struct space {
    uint32_t left, top, right, bottom;
} space;

typedef struct space_list {
    space *items;
    size_t count, capacity;
} space_list;

typedef struct packing {
    mote_pack_desc desc;
    space_list *pages; // the empty spaces of each that has been used
    size_t page_count, page_capacity;
    space_list pieces;
} packing;

static void destroy(void *state) {
    packing *pack = state;
    for (size_t i = 0; i < pack->page_count; i++) {
        mote_release(&pack->desc.allocator, pack->pages[i].items);
    }
    mote_release(&pack->desc.allocator, pack->pages);
    mote_release(&pack->desc.allocator, pack->pieces.items);
}

static const mote_kind packer_kind = {"packer", destroy};

static mote_status append(const packing *pack, space_list *list, space item) {
    if (item.left < item.right && item.top < item.bottom) {
        MOTE_TRY(mote_reserve(&pack->desc.allocator, &list->items, &list->capacity, list->count + 1,
                              sizeof item));
        list->items[list->count++] = item;
    }
    return MOTE_OK;
}

static bool any_contains(const space *items, size_t count, space inner) {
    for (size_t i = 0; i < count; i++) {
        if (items[i].left <= inner.left && items[i].top <= inner.top &&
            items[i].right >= inner.right && items[i].bottom >= inner.bottom) {
            return true;
        }
    }
    return false;
}

// Replaces each empty space that the box overlaps with what is left on its four sides.
static mote_status occupy(packing *pack, const mote_pack_box *box) {
    const space used = {box->x, box->y, box->x + box->width, box->y + box->height};
    space_list *empty = &pack->pages[box->page];
    space_list *pieces = &pack->pieces;
    size_t kept = 0;
    pieces->count = 0;
    for (size_t i = 0; i < empty->count; i++) {
        const space old = empty->items[i];
        if (used.left >= old.right || used.right <= old.left || used.top >= old.bottom ||
            used.bottom <= old.top) {
            empty->items[kept++] = old;
            continue;
        }
        MOTE_TRY(append(pack, pieces, (space){old.left, old.top, used.left, old.bottom}));
        MOTE_TRY(append(pack, pieces, (space){used.right, old.top, old.right, old.bottom}));
        MOTE_TRY(append(pack, pieces, (space){old.left, old.top, old.right, used.top}));
        MOTE_TRY(append(pack, pieces, (space){old.left, used.bottom, old.right, old.bottom}));
    }
    empty->count = kept;
    for (size_t i = 0; i < pieces->count; i++) {
        const space piece = pieces->items[i];
        if (!any_contains(pieces->items + i + 1, pieces->count - i - 1, piece) &&
            !any_contains(empty->items, empty->count, piece)) {
            MOTE_TRY(append(pack, empty, piece));
        }
    }
    return MOTE_OK;
}

static const space *highest_fit(const space_list *empty, const mote_pack_box *box) {
    const space *best = NULL;
    for (size_t i = 0; i < empty->count; i++) {
        const space *at = &empty->items[i];
        if (at->right - at->left >= box->width && at->bottom - at->top >= box->height &&
            (!best || at->top < best->top || (at->top == best->top && at->left < best->left))) {
            best = at;
        }
    }
    return best;
}

static mote_status open_page(packing *pack, uint32_t page) {
    MOTE_TRY(mote_reserve(&pack->desc.allocator, &pack->pages, &pack->page_capacity,
                          (size_t)page + 1, sizeof *pack->pages));
    const space whole = {0, 0, pack->desc.page_width, pack->desc.page_height};
    for (; pack->page_count <= page; pack->page_count++) {
        MOTE_TRY(append(pack, &pack->pages[pack->page_count], whole));
    }
    return MOTE_OK;
}

// Leaves those that do not fit at the front of `waiting`.
static mote_status fill_page(packing *pack, uint32_t page, mote_pack_box **waiting, size_t *count) {
    MOTE_TRY(open_page(pack, page));
    size_t left = 0;
    for (size_t i = 0; i < *count; i++) {
        mote_pack_box *box = waiting[i];
        const space *fit = highest_fit(&pack->pages[page], box);
        if (fit) {
            *box = (mote_pack_box){box->width, box->height, fit->left, fit->top, page, true};
            MOTE_TRY(occupy(pack, box));
        } else {
            waiting[left++] = box;
        }
    }
    *count = left;
    return MOTE_OK;
}

// Placed boxes first, in reading order; then the others, tallest first.
static int compare_boxes(const void *first, const void *second) {
    const mote_pack_box *a = *(mote_pack_box *const *)first;
    const mote_pack_box *b = *(mote_pack_box *const *)second;
    if (a->placed != b->placed) {
        return a->placed ? -1 : 1;
    }
    if (a->placed && a->page != b->page) {
        return a->page < b->page ? -1 : 1;
    }
    if (a->placed && a->y != b->y) {
        return a->y < b->y ? -1 : 1;
    }
    if (a->height != b->height) {
        return a->height > b->height ? -1 : 1;
    }
    if (a->width != b->width) {
        return a->width > b->width ? -1 : 1;
    }
    return (a > b) - (a < b);
}

static mote_status check(const mote_pack_desc *desc, const mote_pack_box *boxes, size_t count) {
    if (count > MOTE_PACK_MAX_BOXES) {
        return mote_fail(MOTE_ERROR_LIMIT, "%zu boxes to pack are past the limit of %d.", count,
                         MOTE_PACK_MAX_BOXES);
    }
    if (!boxes && count > 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The boxes to pack are NULL.");
    }
    for (size_t i = 0; i < count; i++) {
        const mote_pack_box *box = &boxes[i];
        if (box->width == 0 || box->height == 0 ||
            (uint64_t)box->width + (box->placed ? box->x : 0) > desc->page_width ||
            (uint64_t)box->height + (box->placed ? box->y : 0) > desc->page_height) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "Box %zu is %u x %u; expected it to have area, within a page of "
                             "%u x %u.",
                             i, box->width, box->height, desc->page_width, desc->page_height);
        }
        if (box->placed && box->page >= MOTE_PACK_MAX_BOXES) {
            return mote_fail(MOTE_ERROR_LIMIT, "Box %zu is on page %u, past the limit of %d pages.",
                             i, box->page, MOTE_PACK_MAX_BOXES);
        }
    }
    return MOTE_OK;
}

static mote_status place_in_order(packing *pack, mote_pack_box **order, size_t count) {
    for (; count > 0 && order[0]->placed; order++, count--) {
        MOTE_TRY(open_page(pack, order[0]->page));
        MOTE_TRY(occupy(pack, order[0]));
    }
    for (uint32_t page = 0; count > 0; page++) {
        if (page > 0 && page == pack->desc.max_pages) {
            return mote_fail(MOTE_ERROR_LIMIT, "%zu boxes do not fit on %u pages of %u x %u.",
                             count, page, pack->desc.page_width, pack->desc.page_height);
        }
        MOTE_TRY(fill_page(pack, page, order, &count));
    }
    return MOTE_OK;
}

mote_packer mote_packer_create(const mote_pack_desc *desc) {
    mote_pack_desc given = {0};
    mote_status status = mote_desc_read(&given, sizeof given, desc, "mote_pack_desc");
    if (status == MOTE_OK && (given.page_width == 0 || given.page_width > MOTE_PACK_MAX_SIDE ||
                              given.page_height == 0 || given.page_height > MOTE_PACK_MAX_SIDE)) {
        status = mote_fail(MOTE_ERROR_ARGUMENT, "The page is %u x %u; expected 1 to %d a side.",
                           given.page_width, given.page_height, MOTE_PACK_MAX_SIDE);
    }
    if (status != MOTE_OK) {
        return (mote_packer){mote_object_finish(0, status)};
    }
    mote_id id;
    packing *pack = mote_object_create(MOTE_OBJECT(.kind = &packer_kind, .state_size = sizeof *pack,
                                                   .allocator = &given.allocator),
                                       &id);
    if (pack) {
        pack->desc = given;
    }
    return (mote_packer){id};
}

void mote_packer_destroy(mote_packer packer) {
    mote_object_destroy(packer.id, &packer_kind);
}

mote_status mote_packer_add(mote_packer packer, mote_pack_box *boxes, size_t count) {
    packing *pack = mote_object_state(packer.id, &packer_kind);
    if (!pack) {
        return mote_error_status();
    }
    MOTE_TRY(check(&pack->desc, boxes, count));
    mote_pack_box **order = mote_allocate(&pack->desc.allocator, count, sizeof(void *));
    if (!order) {
        return MOTE_ERROR_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        order[i] = &boxes[i];
    }
    qsort(order, count, sizeof(void *), compare_boxes);
    const mote_status status = place_in_order(pack, order, count);
    mote_release(&pack->desc.allocator, order);
    return status;
}

mote_status mote_pack(const mote_pack_desc *desc, mote_pack_box *boxes, size_t count) {
    const mote_packer packer = mote_packer_create(desc);
    const mote_status status = mote_packer_add(packer, boxes, count);
    mote_packer_destroy(packer);
    return status;
}
