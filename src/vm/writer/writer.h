// A tool of the build, which writes WGSL functions as C on the vectors of vm/lanes.h. See
// cmake/wgsl_to_c.cmake for what they look like from C.
#ifndef MT_VM_WRITER_H
#define MT_VM_WRITER_H

#include "vm/graph.h"
#include "wgsl/facts.h"

#include <stdio.h>

// A scalar of a parameter or of the result.
typedef struct mt_column {
    char text[160]; // as C reaches it
    mote_scalar scalar;
} mt_column;

typedef struct mt_writer {
    FILE *out;
    const mt_wgsl *module;
    char *const *shared; // each is NAME=TYPE
    size_t shared_count;
    mt_column *columns;
    size_t column_count;
} mt_writer;

// signature.c. It also fills the columns.
void mt_write_signature(mt_writer *w, const mt_graph *g, const mt_declaration *function,
                        const char *linkage);
void mt_write_constants(const mt_writer *w);
// The C type of a parameter that is the same for all lanes, or NULL.
const char *mt_shared_type(const mt_writer *w, uint32_t field);
const char *mt_lanes_type(mote_scalar scalar);

// body.c
void mt_write_body(const mt_writer *w, mt_graph *g);

#endif
