// What the comment beside a declaration says of the parameter that it makes.
#ifndef MT_WGSL_ANNOTATION_H
#define MT_WGSL_ANNOTATION_H

#include "wgsl/parameters.h"

// Reads the comment after the tokens `first` to `last`, and any above them that has a tag, into a
// parameter that has its name and type. One of type GROUP, for a struct, takes no tags.
mote_status mt_wgsl_annotate(mt_wgsl *module, uint32_t first, uint32_t last, mt_wgsl_param *param);

#endif
