#include "boids.h"

static const mote_param params[] = {
    {"count", MOTE_PARAM_UINT, offsetof(boids_settings, count), "2000", 1, 200000,
     .help = "How many boids there are"},
    {"speed", MOTE_PARAM_FLOAT, offsetof(boids_settings, speed), "0.5", 0.01, 4, "units/s",
     .help = "How fast they fly, where the picture is 2 high"},
    {"sight", MOTE_PARAM_FLOAT, offsetof(boids_settings, sight), "0.14", 0.01, 1, "units",
     .help = "How far they see"},
};

static const mote_param_table table = {"flock", sizeof(boids_settings), params,
                                       .count = MOTE_COUNT_OF(params)};

const mote_param_table *boids_table(void) {
    return &table;
}

// A boid is its position and its heading. A neighbour grid copies the flock to `was`, so each boid
// steers by where the others were, whatever order the GPU takes them in.
static const char FLY[] =
    "struct Rules { seed: u32, speed: f32, sight: f32 }\n"
    "@group(0) @binding(0) var<uniform> rules: Rules;\n"
    "@group(0) @binding(1) var<storage, read_write> flock: array<vec4f>;\n"
    "@group(0) @binding(2) var<storage, read_write> was: array<vec4f>;\n"
    "@compute @workgroup_size(64) fn scatter(@builtin(global_invocation_id) id: vec3u) {\n"
    "    if id.x >= arrayLength(&flock) { return; }\n"
    "    var luck = random_stream(rules.seed, id.x, 0);\n"
    "    flock[id.x] = vec4f(random_in_disk(&luck) * vec2f(1.7, 1), random_on_circle(&luck));\n"
    "}\n"
    "@compute @workgroup_size(64) fn fly(@builtin(global_invocation_id) id: vec3u) {\n"
    "    if id.x >= arrayLength(&flock) { return; }\n"
    "    let me = was[id.x];\n"
    "    var urge = vec2f();\n"
    "    var seen = 1.0;\n"
    "    var near = neighbours_of(vec3f(me.xy, 0));\n"
    "    while next_neighbour(&near) {\n"
    "        let to = near.offset.xy / rules.sight;\n"
    "        let pull = 0.8 - 0.5 / (dot(to, to) + 0.002);\n"
    "        urge += near.weight * (was[near.index].zw + to * pull);\n"
    "        seen += near.weight;\n"
    "    }\n"
    "    let home = clamp(me.xy, vec2f(-1.45, -0.7), vec2f(1.45, 0.7)) - me.xy;\n"
    "    let heading = normalize(me.zw + 0.14 * urge / seen + 0.6 * home);\n"
    "    flock[neighbour_at(id.x).item] = vec4f(me.xy + heading * rules.speed / 60, heading);\n"
    "}\n";

static const char DARTS[] =
    "struct View { aspect: f32, lead: f32 }\n"
    "@group(0) @binding(0) var<uniform> view: View;\n"
    "@group(0) @binding(1) var<storage> flock: array<vec4f>;\n"
    "struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec3f }\n"
    "@vertex fn corner(@builtin(vertex_index) i: u32, @builtin(instance_index) n: u32) -> Corner "
    "{\n"
    "    let heading = flock[n].zw;\n"
    "    let along = view.lead + f32(i & 1) * 0.04;\n"
    "    let p = flock[n].xy + heading * along + vec2f(heading.y, -heading.x) * (f32(i) - 1) * "
    "0.007;\n"
    "    let color = vec3f(0.62 + 0.38 * heading.x, 0.62 + 0.22 * heading.y, 0.7 - 0.3 * "
    "heading.x);\n"
    "    return Corner(vec4f(p.x / view.aspect, p.y, 0, 1), color);\n"
    "}\n"
    "@fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }\n";

typedef struct flock_state {
    boids_settings settings;
    mote_shader fly, darts;
    mote_neighbour_grid grid;
    bool scattered;
} flock_state;

static const mote_kind flock_kind = {"flock", NULL};

static mote_status build(mote_renderer gpu, mote_owner owner, const boids_settings *given,
                         uint32_t seed) {
    flock_state *flock = mote_owner_state(owner.id, &flock_kind);
    if (!flock) {
        return mote_error_status();
    }
    const boids_settings *settings = &flock->settings;
    MOTE_TRY(mote_params_read(&table, &flock->settings, given));

    flock->fly = mote_shader_create_from(
        gpu, MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("random/generator"),
                                             mote_neighbour_grid_part(), MOTE_TEXT("boids", FLY))));
    MOTE_TRY(mote_owner_take(owner, flock->fly.id));
    MOTE_TRY(
        mote_shader_set(flock->fly, "rules", MOTE_DOUBLES(seed, settings->speed, settings->sight)));
    MOTE_TRY(mote_shader_set_length(flock->fly, "flock", settings->count));
    MOTE_TRY(mote_shader_set_length(flock->fly, "was", settings->count));
    flock->grid = mote_neighbour_grid_create(gpu);
    MOTE_TRY(mote_owner_take(owner, flock->grid.id));

    flock->darts = mote_shader_create(gpu, DARTS);
    MOTE_TRY(mote_owner_take(owner, flock->darts.id));
    return mote_shader_set_buffer(flock->darts, "flock", mote_shader_buffer(flock->fly, "flock"));
}

boids boids_create(mote_renderer gpu, const boids_settings *settings, uint32_t seed) {
    const mote_owner owner =
        mote_owner_create(gpu, MOTE_OWNER(.kind = &flock_kind, .state_size = sizeof(flock_state)));
    return (boids){mote_object_finish(owner.id, build(gpu, owner, settings, seed))};
}

static mote_status run(const flock_state *flock, mote_compute_pass pass, const char *entry) {
    return mote_dispatch(pass, flock->fly,
                         MOTE_DISPATCH(.entry = entry, .items = flock->settings.count));
}

mote_status boids_step(boids handle, mote_compute_pass pass, uint32_t steps) {
    flock_state *flock = mote_owner_state(handle.id, &flock_kind);
    if (!flock) {
        return mote_error_status();
    }
    if (!flock->scattered) {
        MOTE_TRY(run(flock, pass, "scatter"));
        flock->scattered = true;
    }
    const mote_neighbours_desc *sight =
        MOTE_NEIGHBOURS(.count = flock->settings.count, .stride = sizeof(float[4]), .dimensions = 2,
                        .radius = flock->settings.sight,
                        .from = mote_shader_buffer(flock->fly, "flock"),
                        .to = mote_shader_buffer(flock->fly, "was"));
    for (uint32_t step = 0; step < steps; step++) {
        MOTE_TRY(mote_neighbour_grid_build(flock->grid, pass, sight));
        MOTE_TRY(mote_neighbour_grid_bind(flock->grid, flock->fly));
        MOTE_TRY(run(flock, pass, "fly"));
    }
    return MOTE_OK;
}

mote_status boids_keep(boids handle, mote_checkpoint *checkpoint) {
    flock_state *flock = mote_owner_state(handle.id, &flock_kind);
    if (!flock) {
        return mote_error_status();
    }
    MOTE_KEEP(checkpoint, flock->scattered);
    const mote_buffer places = mote_shader_buffer(flock->fly, "flock");
    return mote_checkpoint_buffer(checkpoint, places, 0, mote_buffer_size(places));
}

mote_status boids_draw(boids handle, mote_render_pass pass, float ahead) {
    const flock_state *flock = mote_owner_state(handle.id, &flock_kind);
    const mote_target_info *size = flock ? mote_render_pass_get_info(pass) : NULL;
    if (!size) {
        return mote_error_status();
    }
    const float aspect = size->height ? (float)size->width / size->height : 1;
    mote_shader_set(flock->darts, "view", MOTE_FLOATS(aspect, ahead * flock->settings.speed));
    return mote_draw(pass, flock->darts, MOTE_DRAW(.range = MOTE_RANGE(3, flock->settings.count)));
}
