// Orders for the sites of a triangulation.
#ifndef MT_SITE_ORDER_H
#define MT_SITE_ORDER_H

#include "geometry/predicates.h"

// Along a Hilbert curve, so that neighbours in the array are near in the plane. `spare` holds
// `count` sites, and `tallies` 2 × `count` numbers.
void mt_sort_along_curve(mt_site *sites, uint32_t count, mt_site *spare, uint32_t *tallies);

// By x, then y, then id.
void mt_sort_along_line(mt_site *sites, uint32_t count);

#endif
