// Packs rectangles onto pages without overlap, by Jukka Jylänki's maximal rectangles. No GPU.
#ifndef MOTE_PACKING_H
#define MOTE_PACKING_H

#include <mote/object.h>

#define MOTE_PACK_MAX_BOXES 131072
#define MOTE_PACK_MAX_SIDE 1048576

typedef struct mote_pack_box {
    uint32_t width, height;
    uint32_t x, y, page;
    bool placed; // it has its place already, and the others go around it
} mote_pack_box;

typedef struct mote_pack_desc {
    size_t struct_size;
    uint32_t page_width, page_height;
    uint32_t max_pages; // 0 for as many as it takes
    mote_allocator allocator;
} mote_pack_desc;
#define MOTE_PACK(...) MOTE_DESC(mote_pack_desc, __VA_ARGS__)

// Places the boxes that are not yet placed, unturned, on the first pages and as near the top as it
// can. If some do not fit, it places the rest and fails with MOTE_ERROR_LIMIT.
MOTE_API mote_status mote_pack(const mote_pack_desc *desc, mote_pack_box *boxes, size_t count);

// For boxes that come a few at a time: it remembers the room that is left.
typedef struct mote_packer {
    mote_id id;
} mote_packer;

MOTE_API mote_packer mote_packer_create(const mote_pack_desc *desc);
MOTE_API void mote_packer_destroy(mote_packer packer);

// As mote_pack, around all the boxes of earlier calls. Running out of memory may waste some room.
MOTE_API mote_status mote_packer_add(mote_packer packer, mote_pack_box *boxes, size_t count);

#endif
