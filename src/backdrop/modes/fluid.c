// The fluid takes one step for every two of the backdrop's, which halves its cost and its blur.
#include "backdrop/modes/modes.h"

extern const mote_part mt_wgsl_backdrop_modes_fluid, mt_wgsl_backdrop_modes_fluid_solver;

enum {
    GRID_SIDE = 64, // as in fluid_solver.wgsl
    DYE_SIDE = 512
};

typedef struct fluid {
    mote_shader solver, picture;
    mote_texture dye, next_dye;
    uint32_t waiting_steps;
    bool is_seeded;
} fluid;

static mote_status create(const mote_backdrop_mode_context *mode) {
    fluid *self = mode->state;
    const mote_texture_desc *dye =
        MOTE_TEXTURE(.name = "backdrop dye", .width = DYE_SIDE, .height = DYE_SIDE,
                     .format = MOTE_FORMAT_RGBA16_FLOAT, .storage = true);
    self->dye = mote_texture_create(mode->gpu, dye);
    MOTE_TRY(mote_owner_take(mode->owner, self->dye.id));
    self->next_dye = mote_texture_create(mode->gpu, dye);
    MOTE_TRY(mote_owner_take(mode->owner, self->next_dye.id));
    self->solver = mote_backdrop_mode_shader(mode, mt_wgsl_backdrop_modes_fluid_solver);
    MOTE_TRY(mote_shader_set_texture(self->solver, "dye", self->dye));
    MOTE_TRY(mote_compile_dispatch(self->solver, NULL));
    self->picture = mote_backdrop_mode_shader(mode, mt_wgsl_backdrop_modes_fluid);
    MOTE_TRY(mote_shader_set_texture(self->picture, "dye", self->dye));
    return mote_pass_add_draw(mode->pass, self->picture, NULL);
}

static void write_dye(fluid *self, mote_compute_pass pass, const char *entry) {
    const mote_texture written = self->next_dye;
    mote_shader_set_texture(self->solver, "dye", self->dye);
    mote_shader_set_texture(self->solver, "next_dye", written);
    mote_dispatch(pass, self->solver, MOTE_DISPATCH(.entry = entry, .grid = {DYE_SIDE, DYE_SIDE}));
    self->next_dye = self->dye;
    self->dye = written;
}

static mote_status update(const mote_backdrop_mode_context *mode, uint32_t steps) {
    fluid *self = mode->state;
    self->waiting_steps += steps;
    if (!self->is_seeded || self->waiting_steps >= 2) {
        const mote_compute_pass pass = mote_compute_pass_begin(mode->gpu, "backdrop fluid");
        if (!self->is_seeded) {
            write_dye(self, pass, "seed_dye");
            self->is_seeded = true;
        }
        for (; self->waiting_steps >= 2; self->waiting_steps -= 2) {
            mote_dispatch(pass, self->solver,
                          MOTE_DISPATCH(.entry = "advect", .grid = {GRID_SIDE, GRID_SIDE}));
            mote_dispatch(pass, self->solver, MOTE_DISPATCH(.entry = "project", .workgroups = {1}));
            write_dye(self, pass, "carry_dye");
        }
        MOTE_TRY(mote_compute_pass_end(pass));
    }
    MOTE_TRY(mote_shader_set_texture(self->picture, "dye", self->dye));
    return mote_shader_set(self->picture, "odd_step", MOTE_UINTS(self->waiting_steps));
}

const mote_backdrop_mode_type mt_fluid_mode = {sizeof(mote_backdrop_mode_type), "fluid",
                                               .state_size = sizeof(fluid), .create = create,
                                               .update = update};
