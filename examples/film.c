// Two passes: a landscape is drawn to a texture, and that is drawn again as if on old film.
#include "example.h"

static const char HILLS[] =
    "@group(0) @binding(0) var<uniform> time: f32;\n"
    "@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {\n"
    "    let sun = length((uv - vec2f(0.62, 0.36)) / fwidth(uv) * fwidth(uv.y));\n"
    "    let haze = vec3f(1, 0.62, 0.42) + 0.25 * exp(-4 * sun);\n"
    "    var color = mix(vec3f(0.2, 0.25, 0.5), haze, uv.y * 2) + 0.5 * exp(-7 * sun);\n"
    "    color += 1 - smoothstep(0.068, 0.072, sun);\n"
    "    for (var near = 0.2; near < 1.1; near += 0.2) {\n"
    "        let x = uv.x * (5 - 2.6 * near) + time * near * near * 0.1;\n"
    "        let below = uv.y - 0.25 - 0.45 * near - 0.26 * fbm2(vec2f(x, near * 37), 6);\n"
    "        let hill = mix(haze, vec3f(0.06, 0.05, 0.16), saturate(near * 1.05 - below * 0.6));\n"
    "        color = mix(color, hill, saturate(below / fwidth(uv.y)));\n"
    "    }\n"
    "    return vec4f(color, 1);\n"
    "}\n";

static const char FILM[] = "@group(0) @binding(0) var<uniform> time: f32;\n"
                           "@group(0) @binding(1) var scene: texture_2d<f32>;\n"
                           "@group(0) @binding(2) var scene_sampler: sampler;\n"
                           "@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {\n"
                           "    let at = chromatic_offsets(uv, 0.004);\n"
                           "    let color = vec3f(textureSample(scene, scene_sampler, at[0]).r,\n"
                           "                      textureSample(scene, scene_sampler, at[1]).g,\n"
                           "                      textureSample(scene, scene_sampler, at[2]).b);\n"
                           "    let grain = 0.05 * film_grain(uv, floor(time * 24));\n"
                           "    return vec4f(color * vignette(uv, 0.3, 0.7) + grain, 1);\n"
                           "}\n";

int main(int argc, char **argv) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    const mote_window window = example_window(gpu, argc, argv, "film.png", 1);
    const mote_shader hills = mote_shader_create_from(
        gpu,
        MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("noise/fbm2"), MOTE_TEXT("hills", HILLS))));
    const mote_shader film = mote_shader_create_from(
        gpu,
        MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("postfx/chromatic_offsets"),
                                        MOTE_LIBRARY("postfx/film_grain"),
                                        MOTE_LIBRARY("postfx/vignette"), MOTE_TEXT("film", FILM))));

    const mote_target scene = mote_target_create(gpu, MOTE_TARGET(.name = "scene"));
    const mote_pass first =
        mote_pass_create(gpu, MOTE_RENDER_PASS(.name = "hills", .target = scene));
    const mote_pass second = mote_pass_create(gpu, MOTE_RENDER_PASS(.name = "film"));
    mote_pass_add_draw(first, hills, NULL);
    mote_pass_add_draw(second, film, NULL);
    mote_pass_require(second, first);
    mote_shader_set_texture(film, "scene", mote_target_texture(scene));

    for (const mote_window_frame *frame; (frame = mote_window_next(window));) {
        mote_target_resize(scene, frame->width, frame->height);
        mote_shader_set(hills, "time", MOTE_DOUBLES(frame->time));
        mote_shader_set(film, "time", MOTE_DOUBLES(frame->time));
        mote_pass_render(second, frame->target);
    }
    return example_finish(gpu, window);
}
