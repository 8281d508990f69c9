// The shaders that draw: one for each job, number of images, kind of depth and group of programs.
#include "drawer.h"

#include "particles/commons/gpu.h"

extern const mote_part mt_wgsl_particles_draw_quads, mt_wgsl_particles_draw_listing,
    mt_wgsl_particles_draw_sheet_leftovers, mt_wgsl_particles_draw_sheet_dots,
    mt_wgsl_particles_draw_sheet_marking, mt_wgsl_particles_draw_sheet_add,
    mt_wgsl_particles_draw_sheet_blend, mt_wgsl_particles_draw_sheet_cover,
    mt_wgsl_particles_draw_surface_splat, mt_wgsl_particles_draw_surface_smooth,
    mt_wgsl_particles_draw_surface_shade, mt_wgsl_particles_draw_depth,
    mt_wgsl_particles_draw_depth_none, mt_wgsl_particles_draw_programs,
    mt_wgsl_particles_draw_programs_none, mt_wgsl_particles_gpu_table_shared,
    mt_wgsl_particles_gpu_table_alone;

static const struct {
    const char *name;
    const mote_part *part;
    bool splats;
} jobs[] = {
    [MT_QUADS] = {"emitter quads", &mt_wgsl_particles_draw_quads},
    [MT_DEPTHS] = {"particle depths", &mt_wgsl_particles_draw_listing},
    [MT_LEFTOVERS] = {"large particles", &mt_wgsl_particles_draw_sheet_leftovers},
    [MT_DOTS] = {"emitter dots", &mt_wgsl_particles_draw_sheet_dots, true},
    [MT_MARKING] = {"particle marks", &mt_wgsl_particles_draw_sheet_marking},
    [MT_ADDING] = {"added tiles", &mt_wgsl_particles_draw_sheet_add, true},
    [MT_BLENDING] = {"blended tiles", &mt_wgsl_particles_draw_sheet_blend},
    [MT_COVER] = {"particle layers", &mt_wgsl_particles_draw_sheet_cover},
    [MT_SURFACE_SPLATS] = {"liquid particles", &mt_wgsl_particles_draw_surface_splat},
    [MT_SURFACE_SMOOTHING] = {"liquid smoothing", &mt_wgsl_particles_draw_surface_smooth},
    [MT_SURFACE_SHADING] = {"liquid surface", &mt_wgsl_particles_draw_surface_shade},
};

static bool draws_quads(uint32_t job) {
    return job == MT_QUADS || job == MT_LEFTOVERS;
}

static uint32_t stages_of(mt_variant variant) {
    return draws_quads(variant.job) ? MT_DRAW_STAGES : MT_STAGE_BIT(MT_APPEAR);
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
    mt_print(out, "const HAS_LENS = %d == 1;\nconst DEPTH_SAMPLES = %du;\n", variant.lens,
             variant.depth == MT_DEPTH_MULTISAMPLED ? 4 : 1);
    if (variant.job != MT_DEPTHS && variant.job != MT_SURFACE_SPLATS && variant.job < MT_COVER) {
        mt_write_images(out, variant);
    }
}

static mote_status make_shader(const mt_drawer *drawer, mt_variant variant,
                               mt_program *const *members, mote_shader *shader) {
    mt_writer own = {&drawer->allocator};
    write_own_part(&own, variant, members);
    mote_part parts[6] = {
        variant.alone ? mt_wgsl_particles_gpu_table_alone : mt_wgsl_particles_gpu_table_shared,
        MOTE_TEXT("images and programs", own.text),
        variant.depth ? mt_wgsl_particles_draw_depth : mt_wgsl_particles_draw_depth_none,
        *jobs[variant.job].part};
    size_t count = 4;
    if (variant.job < MT_ADDING) {
        parts[count++] =
            variant.group ? mt_wgsl_particles_draw_programs : mt_wgsl_particles_draw_programs_none;
    }
    if (jobs[variant.job].splats) {
        parts[count++] = mote_splatter_part();
    }
    const mote_status status =
        own.status == MOTE_OK ? mt_make_shader(drawer->gpu, drawer->owner, jobs[variant.job].name,
                                               mote_parts_of(parts, count), shader)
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
        if (members[i] && (members[i]->samples & stages_of(variant))) {
            MOTE_TRY(mote_shader_set_texture(*shader, "emitter_deposited",
                                             pools->renderer
                                                 ? ((mt_gpu_commons *)pools->commons)->fields
                                                 : drawer->mirror.fields));
        }
    }
    return MOTE_OK;
}

mt_variant mt_variant_of(const mt_drawer *drawer, const mt_batch *batch, mt_shader_job job,
                         mt_depth_kind depth) {
    if (job == MT_SURFACE_SPLATS || job == MT_SURFACE_SMOOTHING) {
        return (mt_variant){job, .group = job == MT_SURFACE_SPLATS ? (uint16_t)batch->group : 0};
    }
    const uint32_t *counts = batch->alone ? batch->images.counts : drawer->image_slots;
    mt_variant variant = {job,
                          batch->alone,
                          depth,
                          drawer->has_lens && job != MT_DOTS,
                          .images = {counts[0], counts[1]},
                          (uint16_t)batch->group};
    if (batch->group) {
        variant.images[0] = (uint8_t)fmin(counts[0], MT_FLAT_IMAGES_WITH_PROGRAMS);
        variant.images[1] = (uint8_t)fmin(counts[1], MT_ARRAY_IMAGES_WITH_PROGRAMS);
    }
    // A mark says only whether it has an image, and what paints it knows no particles.
    if (job == MT_MARKING) {
        return (mt_variant){job, variant.alone, .lens = variant.lens,
                            .images = {counts[0] || counts[1]}, variant.group};
    }
    if (job >= MT_ADDING) {
        variant.alone = variant.group = 0;
    }
    return job >= MT_COVER ? (mt_variant){job, .depth = depth} : variant;
}

mote_status mt_bind_batch(const mt_drawing *drawing, mt_shader_job job, uint32_t section,
                          float height, mote_shader *shader) {
    mt_drawer *drawer = drawing->drawer;
    const mt_view *view = drawing->view;
    const mt_batch *batch = drawing->batch;
    const mt_variant variant = mt_variant_of(drawer, batch, job, view->depth_kind);
    MOTE_TRY(mt_need_shader(drawer, drawing->pools, variant, true, shader));
    if (job < MT_ADDING) {
        const mt_store *store =
            mt_drawn_store(drawer, drawing->pools, view->sections[section].store);
        const mt_listing *listing = &view->listings[batch->listing];
        const bool listed = listing->work.job_count > 0;
        MOTE_TRY(mt_bind_store(*shader, store));
        MOTE_TRY(mote_shader_set_buffer(*shader, "order", listed ? listing->order : store->tags));
        MOTE_TRY(mote_shader_set_buffer(*shader, "notes", listed ? listing->notes : store->tags));
    }
    MOTE_TRY(job == MT_MARKING
                 ? MOTE_OK
                 : mt_bind_images(drawer, *shader, variant, &batch->images, view->depth));
    return variant.alone ? mt_table_bind_alone(view->alone.lines + batch->lines, batch->line_count,
                                               *shader, height)
                         : mt_table_bind(&view->table, *shader, section, height);
}
