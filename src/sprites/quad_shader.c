// Joins a user's WGSL to the quad interface, with their per-sprite struct threaded through it.
#include "sprites/batch.h"

#include <mote/text.h>

#include <float.h>
#include <stdio.h>
#include <string.h>

extern const mote_part mt_wgsl_sprites_quad;
extern const mote_part mt_wgsl_sprites_quad_data;

enum {
    OWN_PARTS = 2,
    OWN_ATTRIBUTES = 6,
    OWN_VARYINGS = 5,
    INTERFACE_SIZE = 32768
};

static const mote_buffer_attribute own_attributes[OWN_ATTRIBUTES] = {
    {"engine_axes", MOTE_VERTEX_FLOAT32, 4, offsetof(mt_placed, map.across)},
    {"engine_origin", MOTE_VERTEX_FLOAT32, 2, offsetof(mt_placed, map.origin)},
    {"engine_tint", MOTE_VERTEX_UNORM8, 4, offsetof(mt_placed, tint)},
    {"atlasIndex", MOTE_VERTEX_UINT32, 1, offsetof(mt_placed, layer)},
    {"uvOffsetAndScale", MOTE_VERTEX_FLOAT32, 4, offsetof(mt_custom_instance, uv)},
    {"engine_bounds", MOTE_VERTEX_FLOAT32, 4, offsetof(mt_custom_instance, bounds)},
};

static const mote_kind shader_kind = {"quad shader", NULL};

const mt_quad_shader *mt_quad_shader_state(mote_quad_shader shader) {
    return mote_owner_state(shader.id, &shader_kind);
}

// Such as "tile_count".
static void flat_name(const mote_wgsl_type *type, uint32_t member, char *name, size_t size) {
    snprintf(name, size, "%s_%s", type->name, type->members[member]->name);
    for (size_t i = 0; type->name[i] && name[i]; i++) {
        name[i] = name[i] >= 'A' && name[i] <= 'Z' ? (char)(name[i] - 'A' + 'a') : name[i];
    }
}

static bool is_in_name(char letter) {
    return letter == '_' || (unsigned char)letter >= 128 || (letter >= '0' && letter <= '9') ||
           ((letter | 32) >= 'a' && (letter | 32) <= 'z');
}

// Whether the text has `.name` outside its comments.
static bool reads_member(const char *text, const char *name) {
    const size_t length = strlen(name);
    size_t depth = 0;
    for (const char *at = text; *at; at++) {
        if (at[0] == '/' && at[1] == '*') {
            depth++;
            at++;
        } else if (depth > 0 && at[0] == '*' && at[1] == '/') {
            depth--;
            at++;
        } else if (depth == 0 && at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n") - 1;
        } else if (depth == 0 && at[0] == '.') {
            const char *word = at + 1 + strspn(at + 1, " \t\n");
            if (strncmp(word, name, length) == 0 && !is_in_name(word[length])) {
                return true;
            }
        }
    }
    return false;
}

static bool is_read_flat(const char *text, const mote_wgsl_type *type) {
    char name[2 * MOTE_WGSL_MAX_NAME + 2];
    for (uint32_t i = 0; i < type->member_count; i++) {
        flat_name(type, i, name, sizeof name);
        if (reads_member(text, name)) {
            return true;
        }
    }
    return false;
}

static mote_status find_data(mote_wgsl wgsl, const char *wanted, mt_quad_shader *shader) {
    const mote_reflection *reflection = mote_wgsl_reflection(wgsl);
    mote_names names = {.given = wanted};
    for (uint32_t i = 0; i < reflection->struct_count; i++) {
        const mote_wgsl_type *type = reflection->structs[i];
        mote_names_add(&names, type->name);
        if (wanted ? strcmp(type->name, wanted) != 0 : !is_read_flat(mote_wgsl_text(wgsl), type)) {
            continue;
        }
        if (shader->data) {
            return mote_fail(MOTE_ERROR_SHADER,
                             "Both %s and %s are read as per-sprite data; expected one struct.",
                             shader->data->name, type->name);
        }
        shader->data = type;
    }
    if (wanted && !shader->data) {
        return mote_fail(MOTE_ERROR_NOT_FOUND, "The quad shader has no struct '%s'. %s", wanted,
                         mote_names_hint(&names));
    }
    return MOTE_OK;
}

static mote_status lay_out_data(mt_quad_shader *shader) {
    static const mote_vertex_type vertex_types[] = {[MOTE_SCALAR_F32] = MOTE_VERTEX_FLOAT32,
                                                    [MOTE_SCALAR_I32] = MOTE_VERTEX_SINT32,
                                                    [MOTE_SCALAR_U32] = MOTE_VERTEX_UINT32};
    const mote_wgsl_type *data = shader->data;
    memcpy(shader->attributes, own_attributes, sizeof own_attributes);
    shader->attribute_count = OWN_ATTRIBUTES;
    shader->stride = offsetof(mt_custom_instance, data);
    if (data && data->member_count > MOTE_QUAD_DATA_MAX_MEMBERS) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The per-sprite struct %s has %u members, past the limit of %d.",
                         data->name, data->member_count, MOTE_QUAD_DATA_MAX_MEMBERS);
    }
    for (uint32_t i = 0; data && i < data->member_count; i++) {
        const mote_wgsl_type *type = data->members[i]->type;
        if ((type->kind != MOTE_TYPE_SCALAR && type->kind != MOTE_TYPE_VECTOR) ||
            type->scalar == MOTE_SCALAR_F16 || type->scalar == MOTE_SCALAR_BOOL) {
            return mote_fail(MOTE_ERROR_SHADER,
                             "The per-sprite member %s.%s is %s; expected a scalar or a vector of "
                             "f32, i32 or u32.",
                             data->name, data->members[i]->name, type->name);
        }
        flat_name(data, i, shader->names[i], sizeof shader->names[i]);
        shader->attributes[shader->attribute_count++] = (mote_buffer_attribute){
            shader->names[i], vertex_types[type->scalar], type->rows, shader->stride};
        shader->stride += 4 * type->rows;
    }
    return MOTE_OK;
}

// Fills in quad_data.wgsl. The limits on members and names keep it within INTERFACE_SIZE.
static void write_interface(const mt_quad_shader *shader, char *out) {
    const char *end = out + INTERFACE_SIZE;
    int block = 0;
    for (const char *at = mt_wgsl_sprites_quad_data.text; *at; at++) {
        for (uint32_t i = 0; *at == '}' && i < shader->attribute_count - OWN_ATTRIBUTES; i++) {
            const char *name = shader->names[i];
            const char *type = shader->data->members[i]->type->name;
            const size_t room = (size_t)(end - out);
            if (block == 0) {
                out +=
                    snprintf(out, room, "@location(%u) %s: %s,\n", OWN_ATTRIBUTES + i, name, type);
            } else if (block == 1) {
                out += snprintf(out, room, "@location(%u) @interpolate(flat) %s: %s,\n",
                                OWN_VARYINGS + i, name, type);
            } else {
                out += snprintf(out, room, "(*out).%s = instance.%s;\n", name, name);
            }
        }
        block += *at == '}';
        *out++ = *at;
    }
}

static mote_status find_entries(const mote_reflection *reflection, const char *name,
                                mt_quad_shader *shader) {
    uint32_t vertices = 0;
    uint32_t fragments = 0;
    for (uint32_t i = 0; i < reflection->entry_count; i++) {
        const mote_wgsl_entry *entry = reflection->entries[i];
        fragments += entry->stage == MOTE_STAGE_FRAGMENT;
        if (entry->stage == MOTE_STAGE_VERTEX) {
            shader->vertex_entry = entry->name; // ours comes first, so the user's replaces it
            vertices++;
        }
    }
    if (fragments != 1 || vertices > 2) {
        return mote_fail(MOTE_ERROR_SHADER,
                         "'%s' has %u @fragment and %u @vertex functions; a quad shader needs one "
                         "of the first, and may have one of the second.",
                         name, fragments, vertices - 1);
    }
    return MOTE_OK;
}

// A first parse, with no per-sprite members yet, finds the struct. It is kept for its types.
static mote_status build(mote_owner owner, mt_quad_shader *shader,
                         const mote_quad_shader_desc *desc, mote_part *parts, char *interface) {
    const mote_parts all = {parts, OWN_PARTS + desc->parts.count};
    parts[0] = mt_wgsl_sprites_quad_data;
    parts[1] = mt_wgsl_sprites_quad;
    memcpy(parts + OWN_PARTS, desc->parts.items, desc->parts.count * sizeof *parts);
    const mote_wgsl wgsl = mote_wgsl_create(
        MOTE_WGSL(.parts = all, .allocator = mote_renderer_allocator(shader->gpu)));
    MOTE_TRY(mote_owner_take(owner, wgsl.id));
    MOTE_TRY(find_entries(mote_wgsl_reflection(wgsl), desc->name, shader));
    MOTE_TRY(find_data(wgsl, desc->data, shader));
    MOTE_TRY(lay_out_data(shader));
    write_interface(shader, interface);
    parts[0].text = interface;
    shader->shader =
        mote_shader_create_from(shader->gpu, MOTE_SHADER(.name = desc->name, .parts = all));
    MOTE_TRY(mote_owner_take(owner, shader->shader.id));
    return mote_shader_set_sampler(shader->shader, "nearestSampler",
                                   MOTE_SAMPLER(.filter = MOTE_FILTER_NEAREST));
}

static mote_status read_desc(const mote_quad_shader_desc *given, mote_quad_shader_desc *desc) {
    MOTE_TRY(mote_desc_read(desc, sizeof *desc, given, "mote_quad_shader_desc"));
    if (!desc->parts.items || desc->parts.count == 0 || desc->parts.count > MOTE_WGSL_MAX_ITEMS) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A quad shader needs 1 to %d parts of WGSL.",
                         MOTE_WGSL_MAX_ITEMS);
    }
    desc->name = desc->name ? desc->name : desc->parts.items[desc->parts.count - 1].name;
    desc->name = desc->name ? desc->name : "shader";
    return MOTE_OK;
}

mote_quad_shader mote_quad_shader_create(mote_renderer gpu, const mote_quad_shader_desc *desc) {
    mote_quad_shader_desc whole = {0};
    if (read_desc(desc, &whole) != MOTE_OK) {
        return (mote_quad_shader){mote_object_finish(0, mote_error_status())};
    }
    const mote_owner owner = mote_owner_create(
        gpu,
        MOTE_OWNER(.kind = &shader_kind, .state_size = sizeof(mt_quad_shader), .name = whole.name));
    mt_quad_shader *shader = mote_owner_state(owner.id, &shader_kind);
    if (!shader) {
        return (mote_quad_shader){owner.id};
    }
    shader->gpu = gpu;
    const mote_allocator *allocator = mote_renderer_allocator(gpu);
    mote_part *parts = mote_allocate(allocator, OWN_PARTS + whole.parts.count, sizeof *parts);
    char *interface = mote_allocate(allocator, INTERFACE_SIZE, 1);
    const mote_status status =
        parts && interface ? build(owner, shader, &whole, parts, interface) : MOTE_ERROR_MEMORY;
    mote_release(allocator, parts);
    mote_release(allocator, interface);
    return (mote_quad_shader){mote_object_finish(owner.id, status)};
}

void mote_quad_shader_destroy(mote_quad_shader shader) {
    mote_object_destroy(shader.id, &shader_kind);
}

mote_shader mote_quad_shader_get_shader(mote_quad_shader shader) {
    const mt_quad_shader *state = mt_quad_shader_state(shader);
    return state ? state->shader : (mote_shader){mote_object_finish(0, mote_error_status())};
}

const mote_wgsl_type *mote_quad_shader_get_data(mote_quad_shader shader) {
    const mt_quad_shader *state = mt_quad_shader_state(shader);
    return state ? state->data : NULL;
}

static mote_status pack_member(const mote_wgsl_member *member, mote_value value, uint32_t *words) {
    const mote_wgsl_type *type = member->type;
    if (!mote_value_is_numbers(value) || !value.data || value.count != type->rows) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'%s' is %s: expected %u number%s, but was given %zu.", member->name,
                         type->name, type->rows, type->rows == 1 ? "" : "s",
                         mote_value_is_numbers(value) && value.data ? value.count : 0);
    }
    const bool is_signed = type->scalar == MOTE_SCALAR_I32;
    for (size_t i = 0; i < value.count; i++) {
        const double number = mote_value_number(value, i);
        if (type->scalar == MOTE_SCALAR_F32 && fabs(number) <= FLT_MAX) {
            memcpy(&words[i], &(float){(float)number}, sizeof(float));
        } else if (number == floor(number) && number >= (is_signed ? INT32_MIN : 0) &&
                   number <= (is_signed ? INT32_MAX : (double)UINT32_MAX)) {
            words[i] = (uint32_t)(int64_t)number;
        } else {
            return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is %s, which cannot hold %.10g.",
                             member->name, type->name, number);
        }
    }
    return MOTE_OK;
}

static mote_status pack_named(const mt_quad_shader *shader, mote_id id, const mote_attribute *given,
                              uint32_t *words) {
    const char *name = given->name ? given->name : "";
    const uint32_t count = shader->attribute_count - OWN_ATTRIBUTES;
    for (uint32_t i = 0; i < count; i++) {
        const mote_wgsl_member *member = shader->data->members[i];
        if (strcmp(member->name, name) == 0 || strcmp(shader->names[i], name) == 0) {
            return pack_member(member, given->value, words);
        }
        words += member->type->rows;
    }
    mote_names names = {.given = name};
    for (uint32_t i = 0; i < count; i++) {
        mote_names_add(&names, shader->data->members[i]->name);
    }
    return mote_fail(MOTE_ERROR_NOT_FOUND, "The %s has no per-sprite data '%s'. %s",
                     mote_object_label(id), name, mote_names_hint(&names));
}

mote_status mt_quad_shader_pack(const mote_quad *quad, uint32_t *words) {
    if (!quad->shader.id || (!quad->data && quad->data_count > 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A quad with a data_count needs data and a shader.");
    }
    const mt_quad_shader *shader = mt_quad_shader_state(quad->shader);
    if (!shader) {
        return mote_error_status();
    }
    memset(words, 0, sizeof(uint32_t[4 * MOTE_QUAD_DATA_MAX_MEMBERS]));
    for (size_t i = 0; i < quad->data_count; i++) {
        MOTE_TRY(pack_named(shader, quad->shader.id, &quad->data[i], words));
    }
    return MOTE_OK;
}
