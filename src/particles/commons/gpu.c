// Makes what the commons need on the GPU, and gives it to programs.
#include "gpu.h"

extern const mote_part mt_wgsl_particles_commons_settle, mt_wgsl_particles_commons_snapshot,
    mt_wgsl_particles_commons_sample, mt_wgsl_particles_commons_add,
    mt_wgsl_particles_commons_search, mt_wgsl_compute_neighbours_cells;

void mt_write_commons(mt_writer *out, bool samples, bool deposits, bool searches) {
    mt_print(out, "%s\n%s\n%s\n%s\n", samples ? mt_wgsl_particles_commons_sample.text : "",
             deposits ? mt_wgsl_particles_commons_add.text : "",
             searches ? mt_wgsl_compute_neighbours_cells.text : "",
             searches ? mt_wgsl_particles_commons_search.text : "");
}

mote_status mt_bind_commons(const mt_device *device, mote_shader shader, const mt_program *program,
                            mt_program_stage stage) {
    const mt_gpu_commons *gpu = device->commons;
    if (program && (program->samples & MT_STAGE_BIT(stage))) {
        MOTE_TRY(mote_shader_set_texture(shader, "emitter_deposited", gpu->fields));
    }
    if (!program || stage != MT_UPDATE_STAGE) {
        return MOTE_OK;
    }
    MOTE_TRY(program->deposits ? mote_shader_set_buffer(shader, "emitter_deposits", gpu->sums)
                               : MOTE_OK);
    return program->search_count > 0
               ? mote_shader_set_texture(shader, "emitter_snapshots", gpu->snapshots)
               : MOTE_OK;
}

mote_status mt_need_rows(mote_renderer gpu, mote_owner owner, const char *name, uint32_t width,
                         uint32_t rows, bool copies, mote_texture *texture) {
    const mote_device_info *device = mote_renderer_get_info(gpu);
    const mote_texture_info *old = texture->id ? mote_texture_get_info(*texture) : NULL;
    const uint32_t had = old ? old->height : 0;
    if (!device || rows <= had) {
        return device ? MOTE_OK : mote_error_status();
    }
    const uint32_t spare = (uint32_t)fmin(had * 1.5, device->max_texture_size);
    const mote_texture made = mote_texture_create(
        gpu, MOTE_TEXTURE(.name = name, .width = width, .height = rows > spare ? rows : spare,
                          .format = MOTE_FORMAT_RGBA32_UINT, .storage = true));
    MOTE_TRY(mote_owner_take(owner, made.id));
    const mote_status status =
        copies && had
            ? mote_texture_copy(made, NULL, *texture, MOTE_REGION(.width = width, .height = had))
            : MOTE_OK;
    mote_texture_destroy(status == MOTE_OK ? *texture : made);
    *texture = status == MOTE_OK ? made : *texture;
    return status;
}

static mote_status need_fields(const mt_device *device, mt_gpu_commons *gpu) {
    MOTE_TRY(
        mt_need_rows(device->gpu, device->owner, "deposits", MT_CELL_ROW, 1, true, &gpu->fields));
    const uint64_t rows =
        mt_binding_limit(device->gpu) / (2 * (uint64_t)MT_CELL_SIZE * MT_CELL_ROW);
    gpu->base.most_rows =
        (uint32_t)fmin((double)rows, mote_renderer_get_info(device->gpu)->max_texture_size);
    return gpu->settler.id
               ? MOTE_OK
               : mt_make_shader(device->gpu, device->owner, "deposits",
                                MOTE_PARTS(mt_wgsl_particles_commons_settle), &gpu->settler);
}

static mote_status need_searches(const mt_device *device, mt_gpu_commons *gpu) {
    MOTE_TRY(mt_need_rows(device->gpu, device->owner, "neighbours", MT_SNAPSHOT_ROW, 1, false,
                          &gpu->snapshots));
    MOTE_TRY(mt_need_sorter(device->gpu, device->owner, &gpu->sorter));
    return gpu->snapper.id
               ? MOTE_OK
               : mt_make_shader(device->gpu, device->owner, "neighbours",
                                MOTE_PARTS(mt_wgsl_particles_commons_snapshot), &gpu->snapper);
}

static mote_status load(mt_pools *pools, const mt_design *design) {
    mt_device *device = pools->device;
    mt_gpu_commons *gpu = device->commons = (mt_gpu_commons *)pools->commons;
    if (!gpu->table.name) {
        gpu->table = (mt_table){device->gpu, device->owner, "commons"};
    }
    for (uint32_t i = 0; i < design->count; i++) {
        const mt_program *program = design->recipes[i]->program;
        MOTE_TRY(program && program->deposits ? need_fields(device, gpu) : MOTE_OK);
        MOTE_TRY(program && program->search_count ? need_searches(device, gpu) : MOTE_OK);
    }
    return MOTE_OK;
}

mote_status mt_commons_compile(const mt_device *device) {
    const mt_gpu_commons *gpu = device->commons;
    MOTE_TRY(gpu->settler.id ? mote_compile_dispatch(gpu->settler, NULL) : MOTE_OK);
    MOTE_TRY(gpu->snapper.id ? mote_compile_dispatch(gpu->snapper, NULL) : MOTE_OK);
    return gpu->sorter.id ? mote_sorter_compile(gpu->sorter) : MOTE_OK;
}

static mote_status end_round(mt_pools *pools, mote_id pass) {
    mt_gpu_commons *gpu = (mt_gpu_commons *)pools->commons;
    gpu->search_count = gpu->lines = gpu->items = gpu->key_count = 0;
    return gpu->base.due ? mt_record_settling(gpu, (mote_compute_pass){pass}) : MOTE_OK;
}

// The device's owner has the rest.
static void destroy(mt_pools *pools) {
    const mt_gpu_commons *gpu = (mt_gpu_commons *)pools->commons;
    mt_table_free(&gpu->table, &pools->memory.allocator);
    mote_release(&pools->memory.allocator, gpu->searches);
}

const mt_commons_calls *mt_commons_on_gpu(void) {
    static const mt_commons_calls calls = {sizeof(mt_gpu_commons),
                                           load,
                                           mt_admit_field_on_gpu,
                                           mt_fetch_field,
                                           mt_take_snapshot_on_gpu,
                                           mt_plan_searches,
                                           end_round,
                                           destroy};
    return &calls;
}

mote_status mt_keep_commons(const mt_instance *instance, mote_checkpoint *checkpoint) {
    mt_commons *commons = mt_commons_of(instance);
    const mt_device *device = instance->pools->device;
    MOTE_TRY(MOTE_KEEP(checkpoint, commons->blank));
    return commons->keeper && instance->pools->renderer
               ? mote_checkpoint_texture(checkpoint, device->commons->fields)
               : mote_checkpoint_bytes(checkpoint, commons->amounts,
                                       (size_t)commons->cell_count * MT_CELL_SIZE);
}
