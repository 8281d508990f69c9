// Reads the "source" of an emitter or a field, and the keys that go with it.
#include "effect/format.h"
#include "effect/sources.h"

#include <stdio.h>
#include <string.h>

#define SOURCE(member, type) #member, MOTE_PARAM_##type, offsetof(mt_file_source, member)

#define SAMPLE_PARAM                                                                               \
    {                                                                                              \
        SOURCE(sample, CHOICE), "alpha", .help = "What gives a pixel more particles",              \
                                         .live = true, .choices = "alpha|brightness"               \
    }
#define TEXT_PARAMS                                                                                \
    {SOURCE(font, FILE), .help = "The text's font: a TrueType or OpenType file", .live = true,     \
     .capacity = MT_PATH_SIZE},                                                                    \
    {                                                                                              \
        SOURCE(align, CHOICE), "center", .help = "How its lines are aligned", .live = true,        \
                                         .choices = "center|left|right"                            \
    }

static const mote_param image_params[] = {{SOURCE(source, FILE),
                                           .help = "The image: a PNG, JPEG, WebP or SVG",
                                           .live = true, .capacity = MT_PATH_SIZE},
                                          SAMPLE_PARAM};

static const mote_param text_params[] = {
    {SOURCE(source, TEXT), .help = "The text", .live = true, .capacity = MT_PATH_SIZE},
    TEXT_PARAMS};

// A field's "text", which is never taken for an image's name.
static const mote_param words_params[] = {{"text", MOTE_PARAM_TEXT,
                                           offsetof(mt_file_source, source), .help = "The text",
                                           .live = true, .capacity = MT_PATH_SIZE},
                                          TEXT_PARAMS};
static const mote_param_table words_table = {"text", sizeof(mt_file_source), words_params,
                                             MOTE_COUNT_OF(words_params)};

static const mote_param either_params[] = {{SOURCE(source, TEXT),
                                            .help = "Text, or the name of an image's file",
                                            .live = true, .capacity = MT_PATH_SIZE},
                                           TEXT_PARAMS,
                                           SAMPLE_PARAM};
static const mote_param_table either_table = {"source", sizeof(mt_file_source), either_params,
                                              MOTE_COUNT_OF(either_params)};

const mote_param_table *mt_file_source_table(mt_source_kind kind) {
    static const mote_param_table tables[] = {
        {"image", sizeof(mt_file_source), image_params, MOTE_COUNT_OF(image_params)},
        {"text", sizeof(mt_file_source), text_params, MOTE_COUNT_OF(text_params)}};
    return &tables[kind];
}

static const mote_param mesh_params[] = {{"sample", MOTE_PARAM_CHOICE,
                                          offsetof(mote_mesh_source_desc, sample),
                                          .choices = "surface|vertices|volume"}};
static const mote_param_table mesh_table = {"mesh", sizeof(mote_mesh_source_desc), mesh_params, 1};

static const mote_param path_params[] = {
    {"smooth", MOTE_PARAM_BOOL, offsetof(mote_path_source_desc, smooth)},
    {"closed", MOTE_PARAM_BOOL, offsetof(mote_path_source_desc, closed)},
    {"steps", MOTE_PARAM_UINT, offsetof(mote_path_source_desc, steps)}};
static const mote_param_table path_table = {"path", sizeof(mote_path_source_desc), path_params,
                                            MOTE_COUNT_OF(path_params)};

// The keys beside "source", into `values`. `table` has those that suit its kind.
static mote_status read_keys(mt_effect *effect, const mote_tree_value *map,
                             const mote_param_table *table, void *values) {
    static const char *const keys[] = {"sample", "font", "align"};
    for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
        const mote_tree_value *value = mote_tree_find(map, keys[i]);
        mote_param_place place;
        if (value && (!table || mote_params_find(table, keys[i], &place) != MOTE_OK)) {
            return mt_effect_refuse(effect, value, "This key is for %s.",
                                    i == 0 ? "a \"source\" that is an image or a mesh"
                                           : "a \"source\" that is text");
        }
        MOTE_TRY(value ? mt_effect_read_value(effect, value, table, values, keys[i]) : MOTE_OK);
    }
    return MOTE_OK;
}

// What a list holds: three numbers for each item, or a colour.
typedef enum item_kind {
    PLACES,
    CORNERS,
    COLORS
} item_kind;

static mote_status read_color(mt_effect *effect, const mote_tree_value *item, mote_color *color) {
    struct one {
        size_t struct_size;
        mote_color color;
    } one = {sizeof one};
    static const mote_param param = {"color", MOTE_PARAM_COLOR, offsetof(struct one, color)};
    MOTE_TRY(mt_effect_read_value(effect, item, &(mote_param_table){"mesh", sizeof one, &param, 1},
                                  &one, "color"));
    *color = one.color;
    return MOTE_OK;
}

// Into the word at `at`, which it moves on.
static mote_status read_number(const mt_effect *effect, const mote_tree_value *value, bool whole,
                               char **at) {
    MOTE_TRY(mt_effect_expect(effect, value, MOTE_TREE_NUMBER));
    const double number = value->number;
    if (whole ? !(number >= 0 && number <= UINT32_MAX && number == floor(number))
              : fabs(number) > 1e30) {
        return mt_effect_refuse(effect, value, "This is %g; expected %s.", number,
                                whole ? "a whole number from 0" : "a nearer place");
    }
    const uint32_t index = whole ? (uint32_t)number : 0;
    const float place = (float)number;
    memcpy(*at, whole ? (const void *)&index : &place, 4);
    *at += 4;
    return MOTE_OK;
}

// Items are lists, or their numbers are all in one. A place may leave out its z.
static mote_status read_items(mt_effect *effect, const mote_tree_value *list, item_kind kind,
                              void **items, size_t *count) {
    MOTE_TRY(mt_effect_expect(effect, list, MOTE_TREE_LIST));
    if (!list) {
        return MOTE_OK;
    }
    const bool flat = kind != COLORS && list->first && list->first->type == MOTE_TREE_NUMBER;
    if (flat && list->count % 3) {
        return mt_effect_refuse(effect, list, "This has %u numbers; expected three for each item.",
                                list->count);
    }
    *count = flat ? list->count / 3 : list->count;
    char *at = *items = mote_allocate(&effect->allocator, *count + 1, sizeof(mote_color));
    for (const mote_tree_value *item = list->first; at && item; item = item->next) {
        if (kind == COLORS || flat) {
            MOTE_TRY(flat ? read_number(effect, item, kind == CORNERS, &at)
                          : read_color(effect, item, (mote_color *)at + item->index));
            continue;
        }
        if (item->type != MOTE_TREE_LIST || item->count > 3 ||
            item->count < 2U + (kind == CORNERS)) {
            return mt_effect_refuse(effect, item, "Expected a list of three numbers.");
        }
        for (const mote_tree_value *number = item->first; number; number = number->next) {
            MOTE_TRY(read_number(effect, number, kind == CORNERS, &at));
        }
        at += item->count == 2 ? 4 : 0;
    }
    return at ? MOTE_OK : MOTE_ERROR_MEMORY;
}

// The caller frees the four `arrays`.
static mote_status read_mesh(mt_effect *effect, const mote_tree_value *map,
                             const mote_tree_value *value, void **arrays, mote_source *made) {
    static const char *const keys[] = {"positions", "triangles", "colors", "normals"};
    if (value->type != MOTE_TREE_MAP) {
        return mt_effect_refuse(effect, value,
                                "Expected an object with \"positions\" and \"triangles\".");
    }
    MOTE_TRY(mt_effect_read_map(
        effect, value, &(mt_section){.others = "positions|triangles|colors|normals"}, NULL));
    size_t counts[4] = {0};
    for (int i = 0; i < 4; i++) {
        const mote_tree_value *list = mote_tree_find(value, keys[i]);
        MOTE_TRY(read_items(effect, list, i % 3, &arrays[i], &counts[i]));
        if (i >= 2 && list && counts[i] != counts[0]) {
            return mt_effect_refuse(effect, list, "There are %zu, for %zu positions.", counts[i],
                                    counts[0]);
        }
    }
    mote_mesh_source_desc desc =
        *MOTE_MESH_SOURCE(.positions = arrays[0], .colors = arrays[2], .normals = arrays[3],
                          .vertex_count = counts[0], .triangles = arrays[1],
                          .triangle_count = counts[1], .allocator = effect->allocator);
    MOTE_TRY(read_keys(effect, map, &mesh_table, &desc));
    *made = mote_source_from_mesh(&desc);
    return MOTE_OK;
}

static mote_status read_path(mt_effect *effect, const mote_tree_value *map,
                             const mote_tree_value *value, void **arrays, mote_source *made) {
    mote_path_source_desc desc = *MOTE_PATH_SOURCE(.allocator = effect->allocator);
    MOTE_TRY(read_keys(effect, map, NULL, NULL));
    if (value->type == MOTE_TREE_MAP) {
        MOTE_TRY(mt_effect_read_map(effect, value, &(mt_section){&path_table, .others = "points"},
                                    &desc));
        value = mote_tree_find(value, "points");
    }
    MOTE_TRY(read_items(effect, value, PLACES, arrays, &desc.point_count));
    desc.points = *arrays;
    *made = mote_source_from_path(&desc);
    return MOTE_OK;
}

// Those that Mote cannot read count too, so that they are refused and not spelled out.
bool mt_names_image(const char *text) {
    char ending[8] = "";
    const char *dot = strrchr(text, '.');
    snprintf(ending, sizeof ending, "%.6s|", dot ? dot : "?");
    for (char *at = ending; *at; at++) {
        *at = *at >= 'A' && *at <= 'Z' ? (char)(*at - 'A' + 'a') : *at;
    }
    return strstr(".png|.jpg|.jpeg|.webp|.svg|.gif|.bmp|.tif|.tiff|.tga|.avif|.heic|.jxl|.ico|"
                  ".psd|.exr|.hdr|.dds|.ktx|.ktx2|",
                  ending) ||
           strncmp(text, "data:image/", 11) == 0;
}

bool mt_is_image_value(const mote_param *param, const char *text) {
    return param == either_params && mt_names_image(text);
}

// What it looks like, or else the first of `kinds`.
static mt_source_kind kind_of(const mote_tree_value *value, uint32_t kinds) {
    const mt_source_kind seen = value->type == MOTE_TREE_TEXT
                                    ? mt_names_image(value->text) ? MT_SOURCE_IMAGE : MT_SOURCE_TEXT
                                : mote_tree_find(value, "positions") ? MT_SOURCE_MESH
                                                                     : MT_SOURCE_PATH;
    return !kinds || kinds >> seen & 1 ? seen : (mt_source_kind)__builtin_ctz(kinds);
}

// Then its parameters are named as the emitter's own: "title.text", or "text" for short.
static bool is_first_text(const mote_tree_value *field) {
    const mote_tree_value *first = field->parent->first;
    while (!mote_tree_find(first, "text")) {
        first = first->next;
    }
    return first == field && !mote_tree_find(field->parent->parent, "source");
}

static mote_status read_source(mt_effect *effect, const mote_tree_value *map, uint32_t index,
                               uint32_t kinds) {
    const uint32_t owner = (uint32_t)effect->emitter_count - 1;
    const mote_tree_value *words = mote_tree_find(map, "text");
    const mote_tree_value *value = words ? words : mote_tree_find(map, "source");
    if (words && mote_tree_find(map, "source")) {
        return mt_effect_refuse(effect, words, "Expected \"text\" or \"source\", not both.");
    }
    kinds = words ? 1U << MT_SOURCE_TEXT : kinds;
    if (!value) {
        return kinds ? mt_effect_require(effect, map, "source")
                     : read_keys(effect, map, NULL, NULL);
    }
    const mt_source_kind kind = kind_of(value, kinds);
    if (kind <= MT_SOURCE_TEXT) {
        const uint32_t *rows = effect->emitters[owner].rows;
        mote_param row =
            effect->rows[index ? rows[MT_PART_FIELD] + index - 1 : rows[MT_PART_SETTINGS]];
        row.name =
            words && is_first_text(map) ? effect->rows[rows[MT_PART_SETTINGS]].name : row.name;
        const bool either = kinds >> MT_SOURCE_IMAGE & kinds >> MT_SOURCE_TEXT & 1;
        row.table = words ? &words_table : either ? &either_table : mt_file_source_table(kind);
        MOTE_TRY(mt_effect_add_part(effect, (mt_part){MT_PART_SOURCE, owner, index}, row));
        mt_file_source *part = mt_effect_newest_part(effect);
        part->effect = effect->id;
        part->kind = kind;
        part->either = either;
        MOTE_TRY(mt_effect_read_value(effect, value, row.table, part, value->key));
        if (!part->source[strspn(part->source, " \t\r\n")]) {
            return mt_effect_refuse(effect, value, "This is empty; expected %s.",
                                    kind == MT_SOURCE_TEXT ? "some text" : "an image's file");
        }
        return read_keys(effect, map, row.table, part);
    }
    void *arrays[4] = {0};
    mote_source made = {0};
    const mote_status status =
        (kind == MT_SOURCE_MESH ? read_mesh : read_path)(effect, map, value, arrays, &made);
    for (size_t i = 0; i < MOTE_COUNT_OF(arrays); i++) {
        mote_release(&effect->allocator, arrays[i]);
    }
    MOTE_TRY(status);
    mote_source *kept = (void *)(effect->values + mt_effect_source_offset(effect, owner, index));
    *kept = made;
    const mote_status keeping =
        mt_effect_locate(effect, value, mt_effect_keep_source(effect, kept));
    mote_source_destroy(made);
    return keeping;
}

// A source shows its form only if many particles stay on it.
mote_status mt_effect_suit_shape(mt_effect *effect, const mote_tree_value *emitter) {
    const size_t owner = effect->emitter_count - 1;
    mote_emitter_settings *settings =
        (void *)(effect->values + mt_effect_offset(effect, owner, MT_PART_SETTINGS));
    const mote_tree_value *shape = mote_tree_find(emitter, "shape");
    MOTE_TRY(shape ? mt_effect_read_value(effect, shape, mote_emitter_table(), settings, "shape")
                   : MOTE_OK);
    if (settings->shape < MOTE_EMIT_IMAGE) {
        return MOTE_OK;
    }
    const bool image = settings->shape == MOTE_EMIT_IMAGE;
    settings->extent = (mote_vec3){6, 6, 6};
    settings->size = image ? (mote_interval){0.1f, 0.1f} : (mote_interval){0.05f, 0.05f};
    if (!mote_tree_find(emitter, "bursts") && !mote_tree_find(emitter, "distance_rate") &&
        !effect->emitters[owner].generation) {
        settings->rate = image ? 20000 : 5000;
    }
    if (!mote_tree_find(emitter, "direction") && !mote_tree_find(emitter, "outward") &&
        !mote_tree_find(emitter, "spread")) {
        settings->speed = (mote_interval){0, 0};
    }
    if (image) {
        mote_look *look = (void *)(effect->values + mt_effect_offset(effect, owner, MT_PART_LOOK));
        look->blend = MOTE_LOOK_ALPHA;
    }
    return MOTE_OK;
}

mote_status mt_effect_read_sources(mt_effect *effect, const mote_tree_value *emitter) {
    const size_t owner = effect->emitter_count - 1;
    const mote_emitter_settings *settings =
        (void *)(effect->values + mt_effect_offset(effect, owner, MT_PART_SETTINGS));
    const mote_tree_value *source = mote_tree_find(emitter, "source");
    if (source && !mote_tree_find(emitter, "shape")) {
        return mt_effect_refuse(
            effect, source, "This needs a \"shape\": \"image\", \"text\", \"mesh\" or \"path\".");
    }
    MOTE_TRY(read_source(
        effect, emitter, 0,
        settings->shape >= MOTE_EMIT_IMAGE ? 1U << (settings->shape - MOTE_EMIT_IMAGE) : 0));
    const mote_tree_value *fields = mote_tree_find(emitter, "fields");
    for (const mote_tree_value *map = fields ? fields->first : NULL; map; map = map->next) {
        const mote_field *field =
            (mote_field *)(effect->values + mt_effect_offset(effect, owner, MT_PART_FIELD));
        const uint32_t kinds = mt_field_source_kinds(field[map->index].type);
        MOTE_TRY(kinds ? read_source(effect, map, map->index + 1, kinds) : MOTE_OK);
    }
    return MOTE_OK;
}
