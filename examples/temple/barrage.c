#include "barrage.h"

#include "../example.h"

#include <mote/io.h>

#include <math.h>

static const float GRAVITY = 6;
static const float ROCKETS_A_SECOND = 40;

static mote_status set_colliders(mote_world world, const scene *temple) {
    mote_collider colliders[MAX_BLOCKS];
    for (uint32_t i = 0; i < temple->block_count; i++) {
        colliders[i] = mote_collider_defaults();
        colliders[i].shape = MOTE_COLLIDER_BOX;
        colliders[i].center = temple->blocks[i].center;
        colliders[i].size = temple->blocks[i].size;
        colliders[i].bounce = 0.45f;
    }
    return mote_world_set_colliders(world, colliders, temple->block_count);
}

mote_status barrage_start(barrage *all, mote_renderer gpu, const scene *temple) {
    all->world = mote_world_create(gpu, MOTE_WORLD(.max_events = 8192));
    all->torch = mote_effect_load(EXAMPLES "/temple/torch.json", NULL);
    all->rocket = mote_effect_load(EXAMPLES "/temple/rocket.json", NULL);
    all->embers = mote_effect_load(EXAMPLES "/temple/embers.json", NULL);
    all->explosion = mote_effect_load(EXAMPLES "/effects/explosion.json", NULL);
    MOTE_TRY(mote_world_preload(all->world, all->rocket, 128));
    MOTE_TRY(mote_world_preload(all->world, all->explosion, 128));
    MOTE_TRY(set_colliders(all->world, temple));

    for (uint32_t i = 0; i < TORCHES; i++) {
        const mote_instance torch = mote_world_play(
            all->world, all->torch,
            MOTE_PLAY(.position = temple->lights[i].position, .scale = 1.3f, .seed = i + 1));
        MOTE_TRY(mote_check(torch.id));
    }

    const mote_override no_births = {mote_effect_find(all->embers, "embers.rate"), MOTE_FLOATS(0)};
    all->marks =
        mote_world_play(all->world, all->embers,
                        MOTE_PLAY(.keep = true, .overrides = &no_births, .override_count = 1));
    return mote_check(all->marks.id);
}

void barrage_destroy(barrage *all) {
    mote_world_destroy(all->world);
    mote_effect_destroy(all->torch);
    mote_effect_destroy(all->rocket);
    mote_effect_destroy(all->embers);
    mote_effect_destroy(all->explosion);
}

static float roll(uint32_t seed, uint32_t purpose, float least, float most) {
    return least + (most - least) * mote_random_unit(mote_random(0, seed, 0, purpose));
}

// The file's rocket points up.
static mote_transform pose_of(const rocket *shot) {
    const mote_quat heading = mote_quat_between((mote_vec3){0, 1, 0}, shot->velocity);
    return mote_transform_of(shot->position, heading,
                             (mote_vec3){shot->size, shot->size, shot->size});
}

static void launch(barrage *all) {
    const uint32_t seed = ++all->launched;
    rocket *shot = &all->rockets[seed % MAX_ROCKETS];
    const float heat = roll(seed, 6, 0.85f, 1.1f);
    *shot =
        (rocket){.position = {roll(seed, 0, -78, -14), 24, roll(seed, 1, -60, 12)},
                 .velocity = {roll(seed, 2, 13, 16), roll(seed, 3, -8, -5), roll(seed, 4, -1, 1)},
                 .size = 0.5f + 1.5f * powf(roll(seed, 5, 0, 1), 5),
                 .tint = {1.1f, heat, heat, 1},
                 .seed = seed};
    const mote_transform pose = pose_of(shot);
    shot->trail = mote_world_play(all->world, all->rocket,
                                  MOTE_PLAY(.transform = &pose, .tint = shot->tint, .seed = seed));
}

static void explode(barrage *all, scene *temple, const rocket *shot) {
    mote_world_play(all->world, all->explosion,
                    MOTE_PLAY(.position = shot->position, .scale = 1.6f * shot->size,
                              .tint = shot->tint, .seed = shot->seed,
                              .speed = 1.2f - shot->size / 4, .report_collisions = true,
                              .report_from = "sparks"));
    const float power = 90 * shot->size * shot->size;
    temple->lights[TORCHES + all->landed++ % FLASHES] =
        (light){shot->position, {power, 0.36f * power, 0.08f * power}};
}

static void fly(barrage *all, scene *temple, rocket *shot, float dt) {
    shot->velocity.y -= GRAVITY * dt;
    const mote_vec3 next = {shot->position.x + shot->velocity.x * dt,
                            shot->position.y + shot->velocity.y * dt,
                            shot->position.z + shot->velocity.z * dt};
    if (scene_is_solid(temple, next)) {
        explode(all, temple, shot);
        mote_instance_stop(shot->trail); // it fades, and then frees itself
        shot->trail = (mote_instance){0};
    } else {
        shot->position = next;
        mote_instance_move(shot->trail, pose_of(shot));
    }
}

// Each spark that hits the stone leaves an ember there.
static void leave_marks(const barrage *all) {
    mote_particle_event hits[256];
    mote_birth embers[256];
    for (size_t count; (count = mote_world_poll_events(all->world, hits, 256)) > 0;) {
        for (size_t i = 0; i < count; i++) {
            const mote_vec3 at = hits[i].position, out = hits[i].normal;
            embers[i] =
                (mote_birth){.position = {at.x + out.x / 25, at.y + out.y / 25, at.z + out.z / 25}};
        }
        mote_instance_emit(all->marks, "embers", MOTE_EMIT(.births = embers, .count = count));
    }
}

void barrage_update(barrage *all, scene *temple, float dt) {
    const float fade = expf(-6 * dt);
    for (int i = TORCHES; i < TORCHES + FLASHES; i++) {
        mote_vec3 *color = &temple->lights[i].color;
        *color = (mote_vec3){color->x * fade, color->y * fade, color->z * fade};
    }
    for (rocket *shot = all->rockets; shot < all->rockets + MAX_ROCKETS; shot++) {
        if (!mote_instance_is_done(shot->trail)) {
            fly(all, temple, shot, dt);
        }
    }
    all->reload -= dt;
    while (all->reload < 0) {
        all->reload += 1 / ROCKETS_A_SECOND;
        launch(all);
    }
    leave_marks(all);
}
