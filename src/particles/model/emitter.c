// Makes emitters and changes their settings.
#include "emitter.h"

#include <string.h>

static void destroy_emitter(void *state) {
    mt_emitter *self = state;
    if (self->storage) {
        self->simulator->destroy(self);
    }
    mote_release(&self->allocator, self->waiting.items);
}

static const mote_kind emitter_kind = {"emitter", destroy_emitter};

mt_emitter *mt_emitter_find(mote_emitter emitter) {
    return mote_object_state(emitter.id, &emitter_kind);
}

mt_emitter *mt_emitter_find_root(mote_emitter emitter) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (self && self->parent) {
        mote_fail(MOTE_ERROR_STATE, "The %s is a child: make this call on its parent.",
                  mote_object_label(self->id));
        return NULL;
    }
    return self;
}

mt_emitter *mt_emitter_on_cpu(mt_emitter *self) {
    if (self && self->renderer) {
        mote_fail(MOTE_ERROR_STATE,
                  "The %s is on the GPU, and this call is for the CPU: see mote/emitter_gpu.h.",
                  mote_object_label(self->id));
        return NULL;
    }
    return self;
}

static mote_status check_list(const char *name, const void *items, size_t count, size_t most) {
    if (count > most) {
        return mote_fail(MOTE_ERROR_LIMIT, "An emitter has %zu %s; the limit is %zu.", count, name,
                         most);
    }
    if (count > 0 && !items) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "An emitter has %zu %s, but '%s' is NULL.", count,
                         name, name);
    }
    return MOTE_OK;
}

static mote_status read_setup(mt_setup *setup, const mote_emitter_desc *desc) {
    MOTE_TRY(check_list("fields", desc->fields, desc->field_count, MOTE_EMITTER_MAX_FIELDS));
    MOTE_TRY(
        check_list("colliders", desc->colliders, desc->collider_count, MOTE_EMITTER_MAX_COLLIDERS));
    MOTE_TRY(check_list("children", desc->children, desc->child_count, MOTE_EMITTER_MAX_CHILDREN));
    MOTE_TRY(mt_emitter_settings_read(&setup->settings, desc->settings));
    MOTE_TRY(mote_params_read(mote_trigger_table(), &setup->trigger, desc->trigger));
    for (size_t i = 0; i < desc->field_count; i++) {
        MOTE_TRY(mt_field_read(&setup->fields[i], &desc->fields[i]));
    }
    for (size_t i = 0; i < desc->collider_count; i++) {
        MOTE_TRY(mt_collider_read(&setup->colliders[i], &desc->colliders[i]));
    }
    setup->field_count = (uint32_t)desc->field_count;
    setup->collider_count = (uint32_t)desc->collider_count;
    return MOTE_OK;
}

static void take_pose(mt_emitter *self) {
    self->pose.position = self->setup.settings.position;
    for (uint32_t i = 0; i < self->setup.field_count; i++) {
        self->pose.centers[i] = self->setup.fields[i].center;
    }
    memcpy(self->pose.colliders, self->setup.colliders, sizeof self->pose.colliders);
}

// `like` is the parent, or for a root a stand-in that holds what a family shares.
static mote_status create_family(const mote_emitter_desc *desc, mt_emitter *like, int generation,
                                 mote_id *id) {
    if (generation > MOTE_EMITTER_MAX_GENERATIONS) {
        return mote_fail(MOTE_ERROR_LIMIT, "Child emitters go past the limit of %d generations.",
                         MOTE_EMITTER_MAX_GENERATIONS);
    }
    mt_emitter *self = mote_object_create(
        MOTE_OBJECT(.kind = &emitter_kind, .state_size = sizeof *self, .name = desc->name,
                    .parent = like->id, .allocator = &like->allocator),
        id);
    if (!self) {
        return mote_error_status();
    }
    self->id = *id;
    self->renderer = like->renderer;
    self->parent = generation > 1 ? like : NULL;
    self->simulator = like->simulator;
    self->allocator = like->allocator;
    self->jobs = like->jobs;
    self->kernels = like->kernels;
    MOTE_TRY(read_setup(&self->setup, desc));
    self->setup.key =
        mote_random_key(self->setup.settings.seed, like->setup.key, like->setup.child_count);
    like->children[like->setup.child_count++] = self;
    self->words = !desc->collider_count ? MT_PLAIN_WORDS
                  : desc->child_count   ? MT_PARENT_WORDS
                                        : MT_COLLIDING_WORDS;
    const uint32_t capacity = self->setup.settings.capacity;
    self->capacity = capacity ? capacity : mt_automatic_capacity(self);
    self->version = 1;
    take_pose(self);
    MOTE_TRY(self->simulator->create(self));

    for (size_t i = 0; i < desc->child_count; i++) {
        mote_emitter_desc child = {0};
        mote_id child_id = 0;
        MOTE_TRY(mote_desc_read(&child, sizeof child, &desc->children[i], "mote_emitter_desc"));
        MOTE_TRY(create_family(&child, self, generation + 1, &child_id));
    }
    return MOTE_OK;
}

static mote_status create_root(const mote_emitter_desc *given, mt_emitter *like,
                               const mote_allocator *allocator, mote_id *id) {
    mote_emitter_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_emitter_desc"));
    like->allocator = allocator ? *allocator : desc.allocator;
    like->jobs = desc.jobs;
    like->setup.key = desc.seed;
    like->kernels = mt_kernels_find(desc.lanes);
    if (!like->kernels) {
        return mote_error_status();
    }
    return create_family(&desc, like, 1, id);
}

mote_emitter mt_emitter_create(const mote_emitter_desc *desc, const mt_simulator *simulator,
                               mote_id renderer, const mote_allocator *allocator) {
    mt_emitter like = {.id = renderer, .renderer = renderer, .simulator = simulator};
    mote_id id = 0;
    const mote_status status = create_root(desc, &like, allocator, &id);
    return (mote_emitter){mote_object_finish(id, status)};
}

void mote_emitter_destroy(mote_emitter emitter) {
    if (mote_alive(emitter.id) && mt_emitter_find_root(emitter)) {
        mote_object_destroy(emitter.id, &emitter_kind);
    }
}

static mote_status check_index(const mt_emitter *self, const char *what, size_t index,
                               uint32_t count) {
    if (index >= count) {
        return mote_fail(MOTE_ERROR_NOT_FOUND, "The %s has no %s %zu: it has %u, counted from 0.",
                         mote_object_label(self->id), what, index, count);
    }
    return MOTE_OK;
}

mote_emitter mote_emitter_child(mote_emitter emitter, size_t index) {
    const mt_emitter *self = mt_emitter_find(emitter);
    if (!self || check_index(self, "child", index, self->setup.child_count) != MOTE_OK) {
        return (mote_emitter){mote_object_finish(0, mote_error_status())};
    }
    return (mote_emitter){self->children[index]->id};
}

mote_status mt_emitter_rewind(mt_emitter *self) {
    MOTE_TRY(self->simulator->clear(self));
    self->clock = (mt_clock){0};
    self->state.counts = (mote_emitter_counts){0};
    self->state.time = 0;
    self->state.trail_head = 0;
    self->waiting.done = 0;
    self->stage = MT_UNOPENED;
    self->version++;
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        MOTE_TRY(mt_emitter_rewind(self->children[i]));
    }
    return MOTE_OK;
}

static void forget_calls(mt_emitter *self) {
    take_pose(self);
    self->waiting.count = 0;
    for (uint32_t i = 0; i < self->setup.child_count; i++) {
        forget_calls(self->children[i]);
    }
}

mote_status mote_emitter_reset(mote_emitter emitter) {
    mt_emitter *self = mt_emitter_find_root(emitter);
    if (!self) {
        return mote_error_status();
    }
    MOTE_TRY(mt_emitter_rewind(self));
    forget_calls(self);
    return self->watched ? mt_emitter_open(self, 0) : MOTE_OK;
}

// For setters. Gives whether the emitter has yet to take its first step.
static bool note_change(mt_emitter *self) {
    mt_emitter *root = mt_root_of(self);
    root->stage = root->stage == MT_OPENED ? MT_OUTDATED : root->stage;
    return root->stage != MT_RUNNING;
}

mote_status mote_emitter_move(mote_emitter emitter, mote_vec3 position) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (!self) {
        return mote_error_status();
    }
    MOTE_TRY(mote_params_set(mote_emitter_table(), &self->setup.settings, "position",
                             MOTE_FLOATS(position.x, position.y, position.z)));
    note_change(self);
    return MOTE_OK;
}

mote_status mote_emitter_teleport(mote_emitter emitter, mote_vec3 position) {
    MOTE_TRY(mote_emitter_move(emitter, position));
    mt_emitter_find(emitter)->pose.position = position;
    return MOTE_OK;
}

const mote_emitter_settings *mote_emitter_get_settings(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_find(emitter);
    return self ? &self->setup.settings : NULL;
}

uint32_t mote_emitter_capacity(mote_emitter emitter) {
    const mt_emitter *self = mt_emitter_find(emitter);
    return self ? self->capacity : 0;
}

mote_status mote_emitter_set_settings(mote_emitter emitter, const mote_emitter_settings *given) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (!self) {
        return mote_error_status();
    }
    mote_emitter_settings settings;
    MOTE_TRY(mt_emitter_settings_read(&settings, given));
    MOTE_TRY(mote_params_check_live(mote_emitter_table(), &self->setup.settings, &settings));
    const mote_vec3 shift = vec3_subtract(settings.position, self->setup.settings.position);
    if (note_change(self) && vec3_length(shift) > 0) {
        self->pose.position = settings.position;
    }
    self->setup.settings = settings;
    return MOTE_OK;
}

mote_status mote_emitter_set(mote_emitter emitter, const char *name, mote_value value) {
    const mt_emitter *self = mt_emitter_find(emitter);
    if (!self) {
        return mote_error_status();
    }
    mote_emitter_settings settings = self->setup.settings;
    MOTE_TRY(mote_params_set(mote_emitter_table(), &settings, name, value));
    return mote_emitter_set_settings(emitter, &settings);
}

mote_status mote_emitter_set_field(mote_emitter emitter, size_t index, const mote_field *given) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (!self) {
        return mote_error_status();
    }
    MOTE_TRY(check_index(self, "field", index, self->setup.field_count));
    mote_field field;
    MOTE_TRY(mt_field_read(&field, given));
    mote_field *old = &self->setup.fields[index];
    if (field.type != old->type || field.sample != old->sample ||
        field.sample_all != old->sample_all) {
        return mote_fail(MOTE_ERROR_STATE,
                         "Field %zu of the %s is '%s'. Its type and functions cannot change, as "
                         "they would to those of '%s'.",
                         index, mote_object_label(self->id), old->name, field.name);
    }
    MOTE_TRY(mote_params_check_live(mote_field_table(field.type), old, &field));
    *old = field;
    if (note_change(self)) {
        self->pose.centers[index] = field.center;
    }
    return MOTE_OK;
}

mote_status mote_emitter_set_collider(mote_emitter emitter, size_t index,
                                      const mote_collider *given) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (!self) {
        return mote_error_status();
    }
    MOTE_TRY(check_index(self, "collider", index, self->setup.collider_count));
    mote_collider collider;
    MOTE_TRY(mt_collider_read(&collider, given));
    self->setup.colliders[index] = collider;
    if (note_change(self) && !mt_emitter_has_waiting(mt_root_of(self))) {
        self->pose.colliders[index] = collider;
    }
    return MOTE_OK;
}

mote_status mote_emitter_teleport_collider(mote_emitter emitter, size_t index,
                                           const mote_collider *collider) {
    MOTE_TRY(mote_emitter_set_collider(emitter, index, collider));
    mt_emitter *self = mt_emitter_find(emitter);
    self->pose.colliders[index] = self->setup.colliders[index];
    return MOTE_OK;
}

mote_status mote_emitter_set_trigger(mote_emitter emitter, const mote_trigger *given) {
    mt_emitter *self = mt_emitter_find(emitter);
    if (!self) {
        return mote_error_status();
    }
    mote_trigger trigger;
    MOTE_TRY(mote_params_read(mote_trigger_table(), &trigger, given));
    self->setup.trigger = trigger;
    note_change(self);
    return MOTE_OK;
}
