// Settles the fields of all instances on the GPU: one dispatch takes in their deposits, and one
// more does each one's next blur.
#include "gpu.h"

// Laid out as settle.wgsl reads it.
typedef struct packed_pass {
    uint32_t cells[3], first_cell;
    uint32_t axis, stride, taps, flags;
    float weights[MT_MOST_TAPS]; // or what is kept and gained
} packed_pass;

enum {
    FROM_SECOND_HALF = 1 << 0,
    IS_LAST = 1 << 1,
    WRAPS = 1 << 2
};

mote_status mt_admit_field_on_gpu(mt_pools *pools, mt_commons *commons) {
    (void)commons;
    const mt_device *device = pools->device;
    mt_gpu_commons *gpu = device->commons;
    const uint32_t rows = gpu->base.rows.end;
    const uint64_t size = 2 * (uint64_t)rows * MT_CELL_ROW * MT_CELL_SIZE;
    // Between rounds, the sums are zeros.
    MOTE_TRY(mt_need_buffer(device->gpu, device->owner, "sums of deposits", size, &gpu->sums));
    MOTE_TRY(mt_need_buffer(device->gpu, device->owner, "blurred deposits", size, &gpu->halves));
    return mt_need_rows(device->gpu, device->owner, "deposits", MT_CELL_ROW, rows, true,
                        &gpu->fields);
}

static size_t size_of(const mt_commons *commons) {
    return (size_t)commons->rows * MT_CELL_ROW * MT_CELL_SIZE;
}

static mote_region region_of(const mt_commons *commons) {
    return *MOTE_REGION(.y = commons->row, .width = MT_CELL_ROW, .height = commons->rows);
}

mote_status mt_fetch_field(mt_pools *pools, mt_commons *commons) {
    if (!commons->amounts) {
        commons->amounts = mote_allocate(&pools->memory.allocator, 1, size_of(commons));
    }
    const mote_region region = region_of(commons);
    return commons->amounts ? mote_texture_read_wait(((mt_gpu_commons *)pools->commons)->fields,
                                                     &region, commons->amounts, size_of(commons))
                            : MOTE_ERROR_MEMORY;
}

static bool is_drawn_with(const mt_design *design) {
    bool is = false;
    for (uint32_t i = 0; i < design->count; i++) {
        const mt_program *program = design->recipes[i]->program;
        is = is || (program && (program->samples & MT_DRAW_STAGES));
    }
    return is;
}

mote_status mt_mirror_fields(const mt_pools *pools, mote_renderer gpu, mote_owner owner,
                             mote_texture *texture) {
    MOTE_TRY(mt_need_rows(gpu, owner, "deposits", MT_CELL_ROW, 1, false, texture));
    for (const mt_instance *at = pools->first; at; at = at->later) {
        if (is_drawn_with(at->design)) {
            const mote_region region = region_of(mt_commons_of(at));
            MOTE_TRY(mt_need_rows(gpu, owner, "deposits", MT_CELL_ROW, pools->commons->rows.end,
                                  false, texture));
            MOTE_TRY(mote_texture_write(*texture, &region, mt_commons_of(at)->amounts,
                                        size_of(mt_commons_of(at))));
        }
    }
    return MOTE_OK;
}

// Adds a field's passes to the table, and a job for each to its work.
static mote_status add_passes(mt_table *table, const mt_commons *commons, mt_work *works) {
    mt_settling plan;
    mt_plan_settling(commons, &plan);
    if (plan.blur_count == 0) {
        plan.blurs[plan.blur_count++] = (mt_blur){0}; // only a blur writes the texture
    }
    MOTE_TRY(mt_table_reserve(table, (1 + plan.blur_count) * MT_LINES(sizeof(packed_pass))));
    packed_pass pass = {{commons->cells[0], commons->cells[1], commons->cells[2]},
                        commons->row * MT_CELL_ROW,
                        .weights = {plan.kept, plan.gained}};
    mt_table_add(table, &pass, sizeof pass);
    for (uint32_t i = 0; i < plan.blur_count; i++) {
        const mt_blur *blur = &plan.blurs[i];
        pass.axis = blur->axis;
        pass.stride = blur->stride;
        pass.taps = blur->taps;
        pass.flags = (i % 2 ? FROM_SECOND_HALF : 0) | (i + 1 == plan.blur_count ? IS_LAST : 0) |
                     (commons->keeper->recipe->settings.deposit_wrap ? WRAPS : 0);
        memcpy(pass.weights, blur->weights, sizeof pass.weights);
        mt_table_add(table, &pass, sizeof pass);
    }
    for (uint32_t i = 0; i <= plan.blur_count; i++) {
        works[i].job_count++;
    }
    return MOTE_OK;
}

// Each field's passes lie in a row, from line 1 to `end`.
static void add_jobs(mt_table *table, uint32_t end, mt_work *works) {
    for (uint32_t line = 1, number = 0; line < end; line += MT_LINES(sizeof(packed_pass))) {
        packed_pass pass;
        memcpy(&pass, table->lines + line, sizeof pass);
        mt_work *work = &works[number];
        table->lines[work->first_job + work->job_count++] = (mt_line){{work->items, line}};
        work->items += pass.cells[0] * pass.cells[1] * pass.cells[2];
        number = pass.flags & IS_LAST ? 0 : number + 1;
    }
}

mote_status mt_record_settling(mt_gpu_commons *gpu, mote_compute_pass pass) {
    mt_table *table = &gpu->table;
    mt_work works[1 + MT_MOST_BLURS + 1] = {0}; // the last stays empty
    mt_table_begin(table, 0);
    for (const mt_commons *commons = gpu->base.due; commons; commons = commons->next_due) {
        MOTE_TRY(add_passes(table, commons, works));
    }
    const uint32_t end = (uint32_t)table->count;
    MOTE_TRY(mt_table_reserve(table, end + MT_LINES(sizeof works)));
    uint32_t count = 0;
    for (; works[count].job_count > 0; count++) {
        const uint32_t jobs = works[count].job_count;
        works[count] =
            (mt_work){(uint32_t)table->count, .details = {gpu->base.rows.end * MT_CELL_ROW}};
        table->count += jobs;
    }
    add_jobs(table, end, works);
    MOTE_TRY(mt_table_upload(table, mt_table_add(table, works, count * sizeof *works)));
    MOTE_TRY(mote_shader_set_buffer(gpu->settler, "sums", gpu->sums));
    MOTE_TRY(mote_shader_set_buffer(gpu->settler, "halves", gpu->halves));
    MOTE_TRY(mote_shader_set_texture(gpu->settler, "fields", gpu->fields));
    MOTE_TRY(mote_shader_set_texture(gpu->settler, "settled", gpu->fields));
    for (uint32_t i = 0; i < count; i++) {
        MOTE_TRY(mt_table_bind(table, gpu->settler, i, 0));
        MOTE_TRY(
            mote_dispatch(pass, gpu->settler,
                          MOTE_DISPATCH(.entry = i ? "blur" : "gather", .items = works[i].items)));
    }
    return MOTE_OK;
}
