// Keeps a copy of the world's colliders on the GPU, and sends only what has changed.
#include "gpu.h"

#include "particles/model/obstacles.h"

extern const mote_part mt_wgsl_particles_gpu_obstacles;

static mote_status write_items(mote_buffer buffer, uint64_t line, const void *items, size_t first,
                               size_t count, size_t size) {
    return count ? mote_buffer_write(buffer, line * sizeof(mt_line) + first * size,
                                     (const char *)items + first * size, count * size)
                 : MOTE_OK;
}

static mote_status send_still(mt_device *device, const mt_obstacles *from, const mt_grid *grid) {
    mt_sent_obstacles *sent = &device->obstacles;
    const uint64_t size = grid->solid_line * sizeof(mt_line) +
                          (uint64_t)(from->count + from->loose_room) * sizeof(mt_solid);
    MOTE_TRY(mt_need_buffer(device->gpu, device->owner, "world's colliders", size, &sent->buffer));
    MOTE_TRY(write_items(sent->buffer, MT_LINES(sizeof *grid), from->nodes, 0, grid->still_nodes,
                         sizeof(mt_node)));
    MOTE_TRY(write_items(sent->buffer, grid->cells_line, from->cells, 0, mt_cell_count(grid),
                         sizeof *from->cells));
    MOTE_TRY(write_items(sent->buffer, grid->solid_line, from->solids, 0, from->count,
                         sizeof(mt_solid)));
    *sent =
        (mt_sent_obstacles){sent->buffer, from->edition, UINT64_MAX, from->loose_count, UINT32_MAX};
    return MOTE_OK;
}

static mote_status send_loose(mt_sent_obstacles *sent, const mt_obstacles *from,
                              const mt_grid *grid) {
    const uint64_t nodes = MT_LINES(sizeof *grid);
    for (; sent->loose_count < from->loose_count; sent->loose_count++) {
        MOTE_TRY(write_items(sent->buffer, nodes, from->nodes, from->loose[sent->loose_count].leaf,
                             1, sizeof(mt_node)));
    }
    if (sent->nodes != grid->nodes) {
        MOTE_TRY(write_items(sent->buffer, 0, grid, 0, 1, sizeof *grid));
        sent->nodes = grid->nodes;
    }
    MOTE_TRY(write_items(sent->buffer, nodes, from->nodes, grid->still_nodes,
                         grid->nodes - grid->still_nodes, sizeof(mt_node)));
    MOTE_TRY(write_items(sent->buffer, grid->solid_line, from->solids, from->count,
                         from->loose_count, sizeof(mt_solid)));
    sent->loose_edition = from->loose_edition;
    return MOTE_OK;
}

static mote_status send_changes(mt_device *device, const mt_obstacles *from) {
    mt_sent_obstacles *sent = &device->obstacles;
    if (sent->edition == from->edition && sent->loose_edition == from->loose_edition) {
        return MOTE_OK;
    }
    mt_grid grid = from->grid;
    grid.cells_line = (uint32_t)MT_LINES(
        sizeof grid + (grid.still_nodes + 2 * (size_t)from->loose_room) * sizeof(mt_node));
    grid.solid_line =
        grid.cells_line + (uint32_t)MT_LINES(mt_cell_count(&grid) * sizeof *from->cells);
    MOTE_TRY(sent->edition != from->edition ? send_still(device, from, &grid) : MOTE_OK);
    return send_loose(sent, from, &grid);
}

void mt_pools_allow_obstacles(mt_pools *pools) {
    if (pools->renderer) {
        mt_device *device = pools->device;
        device->obstacle_wgsl = &mt_wgsl_particles_gpu_obstacles;
        device->send_obstacles = send_changes;
    }
}
