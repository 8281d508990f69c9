// Exact orientation and in-circle tests. Floating point answers when its error bound allows
// (Shewchuk, "Adaptive precision floating-point arithmetic and fast robust geometric predicates",
// 1997), and integers otherwise.
#ifndef MT_PREDICATES_H
#define MT_PREDICATES_H

#include <math.h>
#include <stdint.h>

// A point to triangulate.
typedef struct mt_site {
    double x, y;
    uint32_t id;      // its index in the input
    uint32_t scratch; // for whichever stage is running
} mt_site;

// Added to each error bound, to cover products that underflow.
#define MT_UNDERFLOW 1e-290

// The sign of the area of a, b, c: 1 if counter-clockwise.
int mt_orientation(const mt_site *a, const mt_site *b, const mt_site *c);

// 1 if p is inside the circle through the counter-clockwise a, b, c; 0 if on it; otherwise -1.
int mt_in_circle(const mt_site *a, const mt_site *b, const mt_site *c, const mt_site *p);

// An estimate with the sign of mt_in_circle, if its magnitude is over `*error`.
static inline double mt_in_circle_estimate(const mt_site *a, const mt_site *b, const mt_site *c,
                                           double x, double y, double *error) {
    const double ax = a->x - x, ay = a->y - y;
    const double bx = b->x - x, by = b->y - y;
    const double cx = c->x - x, cy = c->y - y;
    const double a2 = ax * ax + ay * ay, b2 = bx * bx + by * by, c2 = cx * cx + cy * cy;
    // The permanent in Shewchuk's bound is at most a third of this sum squared.
    const double sum = a2 + b2 + c2;
    *error = sum * sum * 4e-16 + MT_UNDERFLOW;
    return a2 * (bx * cy - by * cx) + b2 * (cx * ay - cy * ax) + c2 * (ax * by - ay * bx);
}

#endif
