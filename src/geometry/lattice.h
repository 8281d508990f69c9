// A caller's mote_grid, checked and ready for arithmetic.
#ifndef MT_LATTICE_H
#define MT_LATTICE_H

#include <mote/grid.h>

typedef struct mt_axis {
    int32_t nodes;
    double origin, spacing;
} mt_axis;

typedef struct mt_lattice {
    mt_axis x, y;
} mt_lattice;

// Fails unless each axis has at least `least_nodes`, and the grid has values.
mote_status mt_lattice_read(mt_lattice *lattice, const mote_grid *given, const float *values,
                            uint32_t least_nodes);

// A coordinate, counted in nodes.
static inline double mt_axis_locate(const mt_axis *axis, double coordinate) {
    return (coordinate - axis->origin) / axis->spacing;
}

static inline bool mt_axis_holds(const mt_axis *axis, double place) {
    return place >= 0 && place <= axis->nodes - 1 + 1e-9;
}

#endif
