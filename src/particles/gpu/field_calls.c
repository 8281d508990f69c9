#include "field_calls.h"

#include "particles/model/field_kinds.h"

#include <stdarg.h>
#include <stdio.h>

// For each built-in field: its name, its file, and emitter_own_NAME.
#include "field_parts.h"

extern const mote_part mt_wgsl_particles_gpu_sources;

MOTE_PRINTF(2) static void append(mt_field_calls *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    out->length +=
        vsnprintf(out->text + out->length, sizeof out->text - out->length, format, arguments);
    va_end(arguments);
}

// So that emitters with different fields can share a dispatch. `types` has a bit for each.
static void write_loop(mt_field_calls *out, uint32_t types) {
    append(out, "for (var i = 0u; i < emitter_motion.force_count; i++) {\n"
                "var own = EmitterAir(vec3f(), 0.0, EMITTER_ANY_ROOM);\n"
                "let kind = emitter_force(i).kind;\n");
    for (uint32_t type = MOTE_FIELD_CUSTOM; type-- > 0;) {
        const char *name = field_parts[type].name;
        if (types >> type & 1) {
            append(out,
                   "if kind == %uu { own = emitter_field_%s(emitter_own_%s(i), emitter_leg, "
                   "emitter_air); } else\n",
                   type, name, name);
        }
    }
    append(out, "{} emitter_air = emitter_add(emitter_air, i, emitter_leg, own); }\n");
}

static void write_call(mt_field_calls *out, const mote_field *field, uint32_t index) {
    if (field->type == MOTE_FIELD_CUSTOM) {
        append(out,
               "emitter_air = emitter_custom(emitter_air, %uu, emitter_leg,\n"
               "%s(emitter_leg.middle, emitter_v, emitter_motion.time));\n",
               index, field->name);
        return;
    }
    // Those that may be costly are passed over outside their time.
    if (!mt_field_is(field->type, MT_FIELD_EVEN | MT_FIELD_PUSHES)) {
        append(out, "if emitter_force(%uu).strength != 0.0 ", index);
    }
    append(out,
           "{ emitter_air = emitter_add(emitter_air, %uu, emitter_leg, "
           "emitter_field_%s(emitter_own_%s(%uu), emitter_leg, emitter_air)); }\n",
           index, field->name, field->name, index);
}

static void write_paint(mt_field_calls *out, const mt_recipe *recipe) {
    append(out, "fn emitter_paint(slot: u32, leg: EmitterLeg) {\n");
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        const mote_field *field = &recipe->fields[i];
        if (mt_field_is(field->type, MT_FIELD_HAS_COLOR)) {
            append(out,
                   "{ let weight = emitter_weight(%uu, leg.start); if weight > 0.0 { "
                   "emitter_repaint(slot, emitter_field_%s_color(emitter_own_%s(%uu), leg, weight, "
                   "emitter_tags[slot].y)); } }\n",
                   i, field->name, field->name, i);
        }
    }
    append(out, "}\n");
}

mote_part mt_field_part(mote_field_type type) {
    return field_parts[type];
}

void mt_write_field_calls(const mt_recipe *recipe, uint32_t called, mt_field_calls *out) {
    const uint32_t radial = 1U << MOTE_FIELD_RADIAL, custom = 1U << MOTE_FIELD_CUSTOM;
    uint32_t types = 0, common = 0, sources = 0;
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        types |= (1U << recipe->fields[i].type) & ~recipe->crowd_types;
        sources |= mt_field_kinds[recipe->fields[i].type].sources;
    }
    for (uint32_t type = 0; type < MOTE_FIELD_CUSTOM; type++) {
        common |= (uint32_t)mt_field_is(type, MT_FIELD_COMMON) << type;
    }
    const bool rare = types & ~(common | radial | custom);
    const bool general = !recipe->large && !rare && !(types & custom);
    types |= general ? common : 0;
    out->part_count = out->length = 0;
    if (sources) {
        out->parts[out->part_count++] = mt_wgsl_particles_gpu_sources;
    }
    for (uint32_t type = 0; type < MOTE_FIELD_CUSTOM; type++) {
        if ((types | radial) >> type & 1) { // orbits.wgsl names it in any case
            out->parts[out->part_count++] = field_parts[type];
        }
    }
    append(out, "fn emitter_fields(emitter_leg: EmitterLeg, emitter_v: vec3f) -> EmitterAir {\n"
                "var emitter_air = emitter_still_air();\n");
    uint32_t order[MOTE_EMITTER_MAX_FIELDS];
    mt_fields_order(recipe->fields, recipe->field_count, order);
    for (uint32_t i = 0; !general && i < recipe->field_count; i++) {
        const mote_field *field = &recipe->fields[order[i]];
        if (field->type == MOTE_FIELD_CUSTOM ? order[i] < called : types >> field->type & 1) {
            write_call(out, field, order[i]);
        }
    }
    if (general) {
        write_loop(out, types);
    }
    append(out,
           "return %s(emitter_air);\n}\n"
           "const EMITTER_ATTRACTS = %d == 1;\n"
           "const EMITTER_HAS_CUSTOM = %d == 1;\n"
           "const EMITTER_HAS_RARE = %d == 1;\n",
           general || recipe->settings.planar ? "emitter_kept_to_plane" : "", (types & radial) != 0,
           (types & custom) != 0, rare);
    write_paint(out, recipe);
}
