// The control for each type of parameter.
#ifndef APP_PANEL_WIDGETS_H
#define APP_PANEL_WIDGETS_H

#include <mote/params.h>

#include <string>

struct Edit {
    bool changed;     // the field was written to
    std::string text; // or this was typed for it
    bool typed;
};

// Fills the width that is left. `values` is a struct of the table, which may be left out of range.
Edit edit_param(const mote_param_table &table, void *values, const mote_param_place &place);

#endif
