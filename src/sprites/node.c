// The scene graph. Nothing here recurses, so a tree may be of any depth.
#include "sprites/batch.h"

#include <mote/node.h>

#include <string.h>

typedef enum content {
    NOTHING,
    QUAD,
    SHAPE,
    LABEL
} content;

typedef struct tree_node {
    mote_id id;
    mt_atlas *atlas;
    struct tree_node *parent, *first_child, *last_child, *previous, *next;
    mote_node_properties properties;
    mt_context world; // as of the last walk that reached it
    content shows;
    union {
        mote_quad quad;
        mote_shape shape;
        mote_label label;
    };
    uint32_t tenant; // of the quad's sprite
    char *extra;     // the label's text, or the quad's packed data
    size_t extra_capacity;
} tree_node;

static void detach(tree_node *node) {
    if (node->parent) {
        *(node->previous ? &node->previous->next : &node->parent->first_child) = node->next;
        *(node->next ? &node->next->previous : &node->parent->last_child) = node->previous;
    }
    node->parent = node->previous = node->next = NULL;
}

static void show(tree_node *node, content shows) {
    if (node->shows == QUAD) {
        mt_atlas_let_go(node->atlas, node->tenant);
    }
    node->shows = shows;
}

static void destroy(void *state) {
    tree_node *node = state;
    for (tree_node *at = node; node->first_child;) {
        while (at->first_child) {
            at = at->first_child;
        }
        const mote_id leaf = at->id;
        at = at->parent;
        mote_destroy(leaf);
    }
    detach(node);
    show(node, NOTHING);
    mote_release(&node->atlas->allocator, node->extra);
}

static const mote_kind node_kind = {"node", destroy};

static tree_node *state_of(mote_node node) {
    return mote_object_state(node.id, &node_kind);
}

mote_node mote_node_create(mote_atlas atlas, const mote_node_desc *desc) {
    mt_atlas *home = mt_atlas_state(atlas);
    mote_node_desc given = {0};
    if (!home || mote_desc_read(&given, sizeof given, desc, "mote_node_desc") != MOTE_OK) {
        return (mote_node){mote_object_finish(0, mote_error_status())};
    }
    mote_node node;
    tree_node *state = mote_object_create(
        MOTE_OBJECT(.kind = &node_kind, .state_size = sizeof *state, .name = given.name,
                    .parent = atlas.id, .allocator = &home->allocator),
        &node.id);
    if (!state) {
        return node;
    }
    state->id = node.id;
    state->atlas = home;
    state->properties = (mote_node_properties){.scale = {1, 1}, .opacity = 1, .visible = true};
    return (mote_node){mote_object_finish(node.id, mote_node_set_parent(node, given.parent))};
}

void mote_node_destroy(mote_node node) {
    mote_object_destroy(node.id, &node_kind);
}

static bool is_within(const tree_node *node, const tree_node *top) {
    while (node && node != top && top->first_child) {
        node = node->parent;
    }
    return node == top;
}

mote_status mote_node_set_parent(mote_node node, mote_node parent) {
    tree_node *child = state_of(node);
    tree_node *above = child && parent.id ? state_of(parent) : NULL;
    if (!child || (parent.id && !above)) {
        return mote_error_status();
    }
    if (above && (above->atlas != child->atlas || is_within(above, child))) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s cannot be the parent of the %s: %s.",
                         mote_object_label(parent.id), mote_object_label(node.id),
                         above->atlas == child->atlas ? "that makes a cycle"
                                                      : "they are of different atlases");
    }
    detach(child);
    if (above) {
        child->parent = above;
        child->previous = above->last_child;
        *(above->last_child ? &above->last_child->next : &above->first_child) = child;
        above->last_child = child;
    }
    return MOTE_OK;
}

mote_node_properties *mote_node_edit(mote_node node) {
    tree_node *state = state_of(node);
    return state ? &state->properties : NULL;
}

static mote_status keep_extra(tree_node *node, const void *bytes, size_t size) {
    MOTE_TRY(mote_reserve(&node->atlas->allocator, &node->extra, &node->extra_capacity, size, 1));
    memcpy(node->extra, bytes, size);
    return MOTE_OK;
}

static mote_status set_quad(tree_node *node, const mote_quad *given) {
    mote_quad quad = {0};
    mt_affine outline;
    MOTE_TRY(mote_desc_read(&quad, sizeof quad, given, "mote_quad"));
    MOTE_TRY(mt_quad_outline(node->atlas, &quad, &outline));
    if (quad.shader.id || quad.data_count) {
        uint32_t words[4 * MOTE_QUAD_DATA_MAX_MEMBERS];
        MOTE_TRY(mt_quad_shader_pack(&quad, words));
        MOTE_TRY(keep_extra(node, words, sizeof words));
    }
    show(node, QUAD);
    node->quad = quad;
    node->tenant = mt_sprite_state(quad.sprite)->tenant;
    mt_atlas_hold(node->atlas, node->tenant);
    return MOTE_OK;
}

static mote_status set_shape(tree_node *node, const mote_shape *given) {
    mote_shape shape = {0};
    mt_affine outline;
    MOTE_TRY(mote_desc_read(&shape, sizeof shape, given, "mote_shape"));
    MOTE_TRY(mt_shape_outline(&shape, &outline));
    show(node, SHAPE);
    node->shape = shape;
    return MOTE_OK;
}

static mote_status set_label(tree_node *node, const mote_label *given) {
    mote_label label = {0};
    mt_affine outline;
    MOTE_TRY(mote_desc_read(&label, sizeof label, given, "mote_label"));
    MOTE_TRY(mt_label_outline(node->atlas, &label, &outline));
    MOTE_TRY(keep_extra(node, label.text, strlen(label.text) + 1));
    show(node, LABEL);
    node->label = label;
    node->label.text = node->extra;
    return MOTE_OK;
}

static mote_status set_content(mote_node node, content shows, const void *given) {
    tree_node *state = state_of(node);
    if (!state) {
        return mote_error_status();
    }
    if (!given) {
        show(state, NOTHING);
        return MOTE_OK;
    }
    if (shows == QUAD) {
        return mote_object_remember(node.id, set_quad(state, given));
    }
    return mote_object_remember(node.id,
                                shows == SHAPE ? set_shape(state, given) : set_label(state, given));
}

mote_status mote_node_set_quad(mote_node node, const mote_quad *quad) {
    return set_content(node, QUAD, quad);
}

mote_status mote_node_set_shape(mote_node node, const mote_shape *shape) {
    return set_content(node, SHAPE, shape);
}

mote_status mote_node_set_label(mote_node node, const mote_label *label) {
    return set_content(node, LABEL, label);
}

static mt_context own_context(const tree_node *node) {
    const mote_node_properties *own = &node->properties;
    return (mt_context){mt_affine_of(own->position, own->rotation, own->scale), own->layer,
                        own->opacity};
}

static mt_context nest(mt_context outer, mt_context inner) {
    return (mt_context){mt_affine_chain(outer.map, inner.map), outer.layer + inner.layer,
                        outer.opacity * inner.opacity};
}

// Sets its `world`, and says whether it and all above it are visible.
static bool locate(tree_node *node) {
    bool visible = node->properties.visible;
    node->world = own_context(node);
    for (const tree_node *above = node->parent; above; above = above->parent) {
        node->world = nest(own_context(above), node->world);
        visible &= above->properties.visible;
    }
    return visible;
}

// The visible node that is painted after `node`, below `top`; with its `world` set.
static tree_node *next_visible(tree_node *node, const tree_node *top) {
    do {
        if (node->first_child && node->properties.visible) {
            node = node->first_child;
            continue;
        }
        while (node != top && !node->next) {
            node = node->parent;
        }
        if (node == top) {
            return NULL;
        }
        node = node->next;
    } while (!node->properties.visible);
    node->world = nest(node->parent->world, own_context(node));
    return node;
}

static mote_status check_finite(const tree_node *node) {
    if (!mt_affine_is_finite(node->world.map)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The %s, or one above it, has a position, rotation or scale that is not "
                         "finite.",
                         mote_object_label(node->id));
    }
    return MOTE_OK;
}

static mote_status add_content(mt_batch *batch, const tree_node *node) {
    MOTE_TRY(check_finite(node));
    switch (node->shows) {
    case QUAD:
        return mt_add_quad(batch, &node->world, &node->quad, (const uint32_t *)node->extra);
    case SHAPE:
        return mt_add_shape(batch, &node->world, &node->shape);
    case LABEL:
        return mt_add_label(batch, &node->world, &node->label);
    default:
        return MOTE_OK;
    }
}

mote_status mote_batch_add_node(mote_batch batch, mote_node node) {
    mt_batch *state = mt_batch_state(batch);
    tree_node *top = state ? state_of(node) : NULL;
    if (!top) {
        return mote_object_remember(batch.id, mote_error_status());
    }
    bool failed = false;
    for (tree_node *at = locate(top) ? top : NULL; at; at = next_visible(at, top)) {
        failed |= mote_object_remember(batch.id, mote_object_recall(at->id)) != MOTE_OK;
        failed |= mote_object_remember(batch.id, add_content(state, at)) != MOTE_OK;
    }
    return failed ? mote_error_status() : MOTE_OK;
}

static mote_status outline_of(const tree_node *node, mt_affine *map) {
    if (node->shows == QUAD) {
        return mt_quad_outline(node->atlas, &node->quad, map);
    }
    return node->shows == SHAPE ? mt_shape_outline(&node->shape, map)
                                : mt_label_outline(node->atlas, &node->label, map);
}

static tree_node *state_with_result(mote_node node, const void *result) {
    if (!result) {
        mote_fail(MOTE_ERROR_ARGUMENT, "The point or the bounds given for a node is NULL.");
    }
    return result ? state_of(node) : NULL;
}

mote_status mote_node_bounds(mote_node node, mote_rect *bounds) {
    tree_node *top = state_with_result(node, bounds);
    if (!top) {
        return mote_error_status();
    }
    mote_vec2 low = {INFINITY, INFINITY};
    mote_vec2 high = {-INFINITY, -INFINITY};
    for (tree_node *at = locate(top) ? top : NULL; at; at = next_visible(at, top)) {
        MOTE_TRY(check_finite(at));
        if (at->shows == NOTHING) {
            continue;
        }
        mt_affine map;
        MOTE_TRY(outline_of(at, &map));
        map = mt_affine_chain(at->world.map, map);
        for (int i = 0; i < 4; i++) {
            const mote_vec2 corner = mt_affine_point(map, (mote_vec2){i & 1, i >> 1});
            low = (mote_vec2){fminf(low.x, corner.x), fminf(low.y, corner.y)};
            high = (mote_vec2){fmaxf(high.x, corner.x), fmaxf(high.y, corner.y)};
        }
    }
    if (low.x > high.x) {
        low = high = top->world.map.origin;
    }
    *bounds = (mote_rect){low.x, low.y, high.x - low.x, high.y - low.y};
    return MOTE_OK;
}

static mote_status convert(mote_node node, mote_vec2 *point,
                           mote_vec2 (*apply)(mt_affine map, mote_vec2 point)) {
    tree_node *state = state_with_result(node, point);
    if (!state) {
        return mote_error_status();
    }
    locate(state);
    const mote_vec2 result = apply(state->world.map, *point);
    if (!isfinite(result.x + result.y)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The point %g, %g cannot be converted for the %s: a scale is 0, or a "
                         "number is not finite.",
                         point->x, point->y, mote_object_label(node.id));
    }
    *point = result;
    return MOTE_OK;
}

mote_status mote_node_to_world(mote_node node, mote_vec2 *point) {
    return convert(node, point, mt_affine_point);
}

mote_status mote_node_to_local(mote_node node, mote_vec2 *point) {
    return convert(node, point, mt_affine_undo);
}
