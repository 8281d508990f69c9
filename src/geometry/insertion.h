// Builds a Delaunay triangulation one site at a time.
#ifndef MT_INSERTION_H
#define MT_INSERTION_H

#include "geometry/predicates.h"

#include <stdbool.h>
#include <stddef.h>

// Half-edge 4 × face + k runs from corner k to the next.
typedef struct mt_face {
    uint32_t corners[3];
    uint32_t twins[3];
} mt_face;

// Each hull edge has a face outside it, whose third corner is a ghost: site `site_count`.
typedef struct mt_insertion {
    mt_site *sites;      // site_count + 1, in the order of mt_sort_along_curve
    uint32_t site_count; //
    mt_face *faces;      // 2 × site_count
    uint32_t face_count; //
    uint32_t *queue;     // 6 × site_count
    uint32_t *lists;     // 6 × site_count
    uint32_t *copy_of;   // for each site: the equal one that is in the mesh, perhaps itself
} mt_insertion;

// False, with nothing built, if the sites are on one line. Of equal sites, the one in the mesh ends
// up with the lowest id.
bool mt_insert_sites(mt_insertion *mesh);

static inline uint32_t mt_next_corner(uint32_t corner) {
    return 9U >> 2 * corner & 3;
}

static inline uint32_t mt_previous_corner(uint32_t corner) {
    return 18U >> 2 * corner & 3;
}

#endif
