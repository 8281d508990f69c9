// Makes a source from a mesh: its triangles, its vertices, or the columns that fill it.
#include "source.h"

#include "particles/model/vec3.h"

#include <string.h>

#define PIECE_LINES (sizeof(mt_source_piece) / 16)

static uint32_t pack_normal(mote_vec3 normal) {
    const mote_vec3 unit = vec3_unit(normal);
    uint32_t bits = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        bits |= (uint32_t)(vec3_part(unit, axis) * 511 + 511.5f) << 10 * axis;
    }
    return bits;
}

static uint32_t vertex_of(const mote_mesh_source_desc *mesh, size_t corner) {
    return mesh->triangles ? mesh->triangles[corner] : (uint32_t)corner;
}

// It is twice as long as the triangle's area.
static mote_vec3 normal_of(const mote_mesh_source_desc *mesh, size_t triangle) {
    const mote_vec3 from = mesh->positions[vertex_of(mesh, 3 * triangle)];
    const mote_vec3 a = vec3_subtract(mesh->positions[vertex_of(mesh, 3 * triangle + 1)], from);
    const mote_vec3 b = vec3_subtract(mesh->positions[vertex_of(mesh, 3 * triangle + 2)], from);
    return (mote_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static void set_corner(mt_source_piece *piece, size_t corner, const mote_mesh_source_desc *mesh,
                       uint32_t vertex, mote_vec3 normal) {
    piece->corners[corner].position = mesh->positions[vertex];
    piece->corners[corner].color = mesh->colors ? color_pack(mesh->colors[vertex]) : UINT32_MAX;
    piece->normals[corner] = pack_normal(mesh->normals ? mesh->normals[vertex] : normal);
}

static float size_of(const mt_source_piece *piece) {
    float size;
    memcpy(&size, &piece->before, sizeof size);
    return size;
}

// Keeps those pieces that have a size, which `before` holds until now.
static mote_status keep_by_size(mt_source *source, uint32_t form, const mt_source_piece *pieces,
                                size_t count) {
    double total = 0, before = 0;
    uint32_t sized = 0;
    for (size_t i = 0; i < count; i++) {
        total += size_of(&pieces[i]);
        sized += size_of(&pieces[i]) > 0;
    }
    if (sized == 0) {
        return mt_source_refuse(source, MOTE_ERROR_ARGUMENT,
                                "%s, so there is nowhere to put a particle.",
                                form == MT_SOURCE_COLUMNS ? "encloses no volume" : "has no area");
    }
    mt_source_piece *kept =
        mt_source_add_lines(source, (mt_source_head){form, sized}, sized * PIECE_LINES);
    for (size_t i = 0; kept && i < count; i++) {
        if (size_of(&pieces[i]) > 0) {
            *kept = pieces[i];
            kept++->before = (uint32_t)(before / total * UINT32_MAX);
            before += size_of(&pieces[i]);
        }
    }
    return kept ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static mote_status fill_from_triangles(mt_source *source, const mote_mesh_source_desc *mesh) {
    mt_source_piece *columns = NULL,
                    *triangles = mote_allocate(&source->allocator, mesh->triangle_count + 1,
                                               sizeof *triangles);
    if (!triangles) {
        return MOTE_ERROR_MEMORY;
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const mote_vec3 normal = normal_of(mesh, i);
        const float area = (float)vec3_length(normal);
        memcpy(&triangles[i].before, &area, sizeof area);
        for (size_t corner = 0; corner < 3; corner++) {
            set_corner(&triangles[i], corner, mesh, vertex_of(mesh, 3 * i + corner), normal);
        }
    }
    const bool solid = mesh->sample == MOTE_SAMPLE_VOLUME;
    size_t count = mesh->triangle_count;
    mote_status status =
        solid ? mt_source_find_columns(source, triangles, count, &columns, &count) : MOTE_OK;
    if (status == MOTE_OK) {
        status = keep_by_size(source, MT_SOURCE_TRIANGLES + mesh->sample,
                              solid ? columns : triangles, count);
    }
    source->reach *= solid ? 1.01f : 1; // a column can stick out
    mote_release(&source->allocator, columns);
    mote_release(&source->allocator, triangles);
    return status;
}

static bool share_a_factor(uint32_t a, uint32_t b) {
    return b ? share_a_factor(b, a % b) : a != 1;
}

// In strides of the golden ratio, so that fewer particles than vertices still reach all parts.
static mote_status fill_from_vertices(mt_source *source, const mote_mesh_source_desc *mesh) {
    const uint32_t count = (uint32_t)mesh->vertex_count;
    mt_source_piece *pieces = mt_source_add_lines(
        source, (mt_source_head){MT_SOURCE_VERTICES, count}, count * PIECE_LINES);
    mote_vec3 *normals = pieces ? mote_allocate(&source->allocator, count, sizeof *normals) : NULL;
    if (!normals) {
        return MOTE_ERROR_MEMORY;
    }
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        mote_vec3 *sum = &normals[vertex_of(mesh, corner)];
        *sum = vec3_add(*sum, normal_of(mesh, corner / 3));
    }
    uint32_t stride = (uint32_t)(count * 0.618034);
    while (share_a_factor(stride, count)) {
        stride++;
    }
    for (uint32_t i = 0, vertex = 0; i < count; i++, vertex = (vertex + stride) % count) {
        set_corner(&pieces[i], 0, mesh, vertex, normals[vertex]);
    }
    mote_release(&source->allocator, normals);
    return MOTE_OK;
}

static mote_status check_triangles(const mt_source *source, mote_mesh_source_desc *mesh) {
    if (mesh->triangle_count > MOTE_SOURCE_MAX_TRIANGLES) {
        return mt_source_refuse(source, MOTE_ERROR_LIMIT, "has %zu triangles; the limit is %d.",
                                mesh->triangle_count, MOTE_SOURCE_MAX_TRIANGLES);
    }
    // A cloud of points has none.
    if (!mesh->triangles && !mesh->triangle_count && mesh->sample != MOTE_SAMPLE_VERTICES) {
        mesh->triangle_count = (mesh->vertex_count + 2) / 3;
    }
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        if (vertex_of(mesh, corner) >= mesh->vertex_count) {
            return mt_source_refuse(source, MOTE_ERROR_ARGUMENT,
                                    "has %zu positions, counted from 0, but triangle %zu uses %u.",
                                    mesh->vertex_count, corner / 3, vertex_of(mesh, corner));
        }
    }
    return MOTE_OK;
}

static mote_status make(const mote_mesh_source_desc *given, mt_source **made) {
    mote_mesh_source_desc mesh = {0};
    MOTE_TRY(mote_desc_read(&mesh, sizeof mesh, given, "mote_mesh_source_desc"));
    mt_source *source = *made = mt_source_begin(MT_SOURCE_MESH, mesh.name, &mesh.allocator);
    if (!source) {
        return MOTE_ERROR_MEMORY;
    }
    if ((unsigned)mesh.sample > MOTE_SAMPLE_VOLUME) {
        return mt_source_refuse(source, MOTE_ERROR_ARGUMENT,
                                "has a 'sample' of %d; expected surface, vertices or volume.",
                                (int)mesh.sample);
    }
    MOTE_TRY(mesh.normals ? mt_source_check_places(source, "normals", mesh.normals,
                                                   mesh.vertex_count, MOTE_SOURCE_MAX_TRIANGLES)
                          : MOTE_OK);
    source->reach = 0;
    MOTE_TRY(mt_source_check_places(source, "positions", mesh.positions, mesh.vertex_count,
                                    MOTE_SOURCE_MAX_TRIANGLES));
    MOTE_TRY(check_triangles(source, &mesh));
    return mesh.sample == MOTE_SAMPLE_VERTICES ? fill_from_vertices(source, &mesh)
                                               : fill_from_triangles(source, &mesh);
}

mote_source mote_source_from_mesh(const mote_mesh_source_desc *desc) {
    mt_source *source = NULL;
    const mote_status status = make(desc, &source);
    return mt_source_finish(source, status);
}
