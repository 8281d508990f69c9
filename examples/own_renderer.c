// Plays an effect file with no GPU, and draws its vertices with a renderer of its own: a small
// rasteriser, where yours might be OpenGL, raylib or SDL.
// Usage: own_renderer [OUT.png [EFFECT.json]]
#include <mote/io.h>
#include <mote/vertices.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    DOTS = MOTE_DOT_IMAGE_SIZE
};

static float canvas[HEIGHT][WIDTH][3];
static uint8_t dot_pixels[DOTS * DOTS * 4];

// A vertex on the screen.
typedef struct corner {
    float x, y, nearness; // the last is 1 / w
    float values[6];      // uv and colour
} corner;

static corner project(const mote_camera_matrices *camera, mote_vertex vertex) {
    const float world[4] = {vertex.position.x, vertex.position.y, vertex.position.z, 1};
    float view[4] = {0}, clip[4] = {0};
    for (int i = 0; i < 16; i++) {
        view[i % 4] += camera->view[i] * world[i / 4];
    }
    for (int i = 0; i < 16; i++) {
        clip[i % 4] += camera->projection[i] * view[i / 4];
    }
    const mote_color color = vertex.color;
    return (corner){(1 + clip[0] / clip[3]) * WIDTH / 2,
                    (1 - clip[1] / clip[3]) * HEIGHT / 2,
                    1 / clip[3],
                    {vertex.uv.x, vertex.uv.y, color.r, color.g, color.b, color.a}};
}

static int clamp(float value, int count) {
    return (int)fminf(fmaxf(value, 0), (float)count - 1);
}

// The texel times the colour, over what is there.
static void blend(float pixel[3], const mote_image *image, const float values[6]) {
    const size_t column = clamp(values[0] * (float)image->width, (int)image->width);
    const size_t row = clamp(values[1] * (float)image->height, (int)image->height);
    const uint8_t *texel = image->pixels + 4 * (row * image->width + column);
    const float *color = values + 2, alpha = color[3] * (float)texel[3] / 255;
    for (int i = 0; i < 3; i++) {
        pixel[i] = color[i] * (float)texel[i] / 255 + pixel[i] * (1 - alpha);
    }
}

static float area(corner a, corner b, float x, float y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

static void draw_triangle(corner a, corner b, corner c, const mote_image *image) {
    const float whole = area(a, b, c.x, c.y);
    if (whole == 0 || !(a.nearness > 0 && b.nearness > 0 && c.nearness > 0)) {
        return;
    }
    const int left = clamp(fminf(a.x, fminf(b.x, c.x)), WIDTH),
              right = clamp(fmaxf(a.x, fmaxf(b.x, c.x)), WIDTH);
    const int top = clamp(fminf(a.y, fminf(b.y, c.y)), HEIGHT),
              bottom = clamp(fmaxf(a.y, fmaxf(b.y, c.y)), HEIGHT);
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            const float x = (float)column + 0.5f, y = (float)row + 0.5f;
            const float of_a = area(b, c, x, y) / whole * a.nearness;
            const float of_b = area(c, a, x, y) / whole * b.nearness;
            const float of_c = area(a, b, x, y) / whole * c.nearness;
            // Two triangles share the edge from b to c, or that from a to b, so one leaves it out.
            if (of_a > 0 && of_b >= 0 && of_c >= 0) {
                float values[6];
                for (int i = 0; i < 6; i++) {
                    values[i] = (a.values[i] * of_a + b.values[i] * of_b + c.values[i] * of_c) /
                                (of_a + of_b + of_c);
                }
                blend(canvas[row][column], image, values);
            }
        }
    }
}

// The picture of a material. A game would keep these by their paths, from frame to frame.
static mote_status load_material(const mote_vertex_material *material, mote_image *image) {
    if (material->dots) {
        *image = (mote_image){DOTS, DOTS, dot_pixels};
        return mote_dot_image_fill(dot_pixels, sizeof dot_pixels);
    }
    MOTE_TRY(mote_image_read(material->path, NULL, image));
    mote_image_premultiply(image);
    return MOTE_OK;
}

static mote_status draw_world(mote_world world, const mote_camera_matrices *camera) {
    mote_vertices mesh;
    MOTE_TRY(mote_world_vertices(
        world, MOTE_VERTICES(.camera = camera, .width = WIDTH, .height = HEIGHT), &mesh));
    mote_image *images = mote_allocate(NULL, mesh.material_count + 1, sizeof *images);
    mote_status status = images ? MOTE_OK : MOTE_ERROR_MEMORY;
    for (uint32_t i = 0; i < mesh.material_count && status == MOTE_OK; i++) {
        status = load_material(&mesh.materials[i], &images[i]);
    }
    for (uint32_t i = 0; i < mesh.draw_count && status == MOTE_OK; i++) {
        const mote_vertex_draw draw = mesh.draws[i];
        for (uint32_t at = draw.first_index; at < draw.first_index + draw.index_count; at += 3) {
            draw_triangle(project(camera, mesh.vertices[mesh.indices[at]]),
                          project(camera, mesh.vertices[mesh.indices[at + 1]]),
                          project(camera, mesh.vertices[mesh.indices[at + 2]]),
                          &images[draw.material]);
        }
    }
    for (uint32_t i = 0; images && i < mesh.material_count; i++) {
        mote_release(NULL, mesh.materials[i].dots ? NULL : images[i].pixels);
    }
    mote_release(NULL, images);
    return status;
}

static mote_status save_canvas(const char *path) {
    static uint8_t bytes[HEIGHT][WIDTH][4];
    memset(bytes, 255, sizeof bytes);
    for (int i = 0; i < HEIGHT * WIDTH * 3; i++) {
        const int row = i / 3 / WIDTH, column = i / 3 % WIDTH;
        bytes[row][column][i % 3] = (uint8_t)clamp(canvas[row][column][i % 3] * 255 + 0.5f, 256);
    }
    return mote_image_write_png(path, &(mote_image){WIDTH, HEIGHT, (uint8_t *)bytes});
}

static mote_status run(mote_world world, mote_effect effect, const char *out) {
    MOTE_TRY(mote_check(mote_world_play(world, effect, NULL).id));
    for (int frame = 0; frame < 60; frame++) {
        MOTE_TRY(mote_world_step(world, (mote_compute_pass){0}, 1.0 / 60));
    }
    mote_orbit_camera orbit = mote_orbit_camera_defaults();
    orbit.look_at.y = 1.8f;
    orbit.pitch = 0.15f;
    orbit.distance = 10.5f;
    mote_camera_matrices camera;
    MOTE_TRY(mote_orbit_camera_get_matrices(&orbit, WIDTH, HEIGHT, &camera));
    MOTE_TRY(draw_world(world, &camera));
    return save_canvas(out);
}

int main(int argc, char **argv) {
    const mote_effect effect =
        argc > 2 ? mote_effect_load(argv[2], NULL) : mote_effect_ready("smoke");
    const mote_world world = mote_world_create_cpu(NULL);
    const mote_status status = run(world, effect, argc > 1 ? argv[1] : "own_renderer.png");
    if (status != MOTE_OK) {
        fprintf(stderr, "%s\n", mote_error());
    }
    mote_world_destroy(world);
    mote_effect_destroy(effect);
    return status != MOTE_OK;
}
