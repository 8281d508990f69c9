// The shaders that draw: one for each number of images, kind of depth and group of programs.
#include "drawer.h"

extern const mote_part mt_wgsl_particles_draw_quads, mt_wgsl_particles_draw_dots,
    mt_wgsl_particles_draw_listing, mt_wgsl_particles_draw_depth, mt_wgsl_particles_draw_depth_none,
    mt_wgsl_particles_draw_programs, mt_wgsl_particles_draw_programs_none,
    mt_wgsl_particles_gpu_table_shared, mt_wgsl_particles_gpu_table_alone;

static uint32_t stages_of(mt_variant variant) {
    return variant.job == MT_QUADS ? MT_DRAW_STAGES : MT_STAGE_BIT(MT_APPEAR);
}

static void write_own_part(mt_writer *out, mt_variant variant, mt_program *const *members) {
    size_t program_lines = 0;
    if (variant.group) {
        mt_write_group(out, members, variant.group, stages_of(variant));
        for (size_t i = 0; i < MT_GROUP_SIZE; i++) {
            program_lines = mt_program_lines(members[i]) > program_lines
                                ? mt_program_lines(members[i])
                                : program_lines;
        }
    }
    mt_print(out, "const EMITTER_TABLE_LINES = %zu;\n", MT_LINES_TO_DRAW + program_lines);
    if (variant.depth) {
        mt_print(out, "@group(0) @binding(8) var depth: texture_depth%s_2d;\n",
                 variant.depth == MT_DEPTH_MULTISAMPLED ? "_multisampled" : "");
    }
    if (variant.job == MT_QUADS) {
        mt_write_images(out, variant);
    }
}

static mote_status make_shader(const mt_drawer *drawer, mt_variant variant,
                               mt_program *const *members, mote_shader *shader) {
    static const char *const names[] = {"emitter quads", "emitter dots", "particle depths"};
    static const mote_part *const jobs[] = {&mt_wgsl_particles_draw_quads,
                                            &mt_wgsl_particles_draw_dots,
                                            &mt_wgsl_particles_draw_listing};
    mt_writer own = {&drawer->allocator};
    write_own_part(&own, variant, members);
    const mote_part parts[] = {
        variant.alone ? mt_wgsl_particles_gpu_table_alone : mt_wgsl_particles_gpu_table_shared,
        MOTE_TEXT("images and programs", own.text),
        variant.group ? mt_wgsl_particles_draw_programs : mt_wgsl_particles_draw_programs_none,
        variant.depth ? mt_wgsl_particles_draw_depth : mt_wgsl_particles_draw_depth_none,
        *jobs[variant.job],
        mote_splatter_part()};
    const mote_status status =
        own.status == MOTE_OK
            ? mt_make_shader(
                  drawer->gpu, drawer->owner, names[variant.job],
                  mote_parts_of(parts, MOTE_COUNT_OF(parts) - (variant.job != MT_SPLATS)), shader)
            : own.status;
    mote_release(&drawer->allocator, own.text);
    return status;
}

// A member that has left does no harm, unless its textures are gone.
static bool serves(const mt_drawing_shader *made, mt_program *const *members) {
    bool serves = made->shader.id;
    for (uint32_t i = 0; made->variant.group && i < MT_GROUP_SIZE; i++) {
        serves = serves &&
                 (members[i] ? members[i]->hash == made->hashes[i] : !(made->textured >> i & 1));
    }
    return serves;
}

static mote_status remake(const mt_drawer *drawer, mt_drawing_shader *made,
                          mt_program *const *members) {
    mt_drawing_shader fresh = {made->variant};
    MOTE_TRY(make_shader(drawer, made->variant, members, &fresh.shader));
    for (uint32_t i = 0; made->variant.group && i < MT_GROUP_SIZE; i++) {
        fresh.hashes[i] = members[i] ? members[i]->hash : 0;
        fresh.textured |= (uint32_t)(members[i] && members[i]->drawn_bindings) << i;
    }
    mote_shader_destroy(made->shader);
    *made = fresh;
    return MOTE_OK;
}

mote_status mt_need_shader(mt_drawer *drawer, const mt_pools *pools, mt_variant variant, bool bound,
                           mote_shader *shader) {
    size_t index = 0;
    while (index < drawer->shader_count &&
           memcmp(&drawer->shaders[index].variant, &variant, sizeof variant) != 0) {
        index++;
    }
    if (index == drawer->shader_count) {
        MOTE_TRY(mote_reserve(&drawer->allocator, &drawer->shaders, &drawer->shader_capacity,
                              index + 1, sizeof *drawer->shaders));
        drawer->shaders[drawer->shader_count++] = (mt_drawing_shader){variant};
    }
    mt_drawing_shader *made = &drawer->shaders[index];
    mt_program *members[MT_GROUP_SIZE] = {0};
    if (variant.group) {
        mt_find_group(pools, variant.group, members);
    }
    MOTE_TRY(serves(made, members) ? MOTE_OK : remake(drawer, made, members));
    *shader = made->shader;
    for (uint32_t i = 0; bound && i < MT_GROUP_SIZE; i++) {
        MOTE_TRY(members[i]
                     ? mt_bind_program(&drawer->loops, *shader, members[i], stages_of(variant))
                     : MOTE_OK);
    }
    return MOTE_OK;
}
