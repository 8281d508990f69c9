// The look's parameter table, and the checks that need no GPU.
#include "recipe.h"

#define LOOK(member, type) #member, MOTE_PARAM_##type, offsetof(mote_look, member)

static const mote_param look_params[] = {
    {LOOK(blend, CHOICE), "add", .help = "Add light, or cover what is behind",
     .choices = "add|alpha"},
    {LOOK(method, CHOICE), "auto", .help = "Whether small particles are drawn in compute",
     .choices = "auto|quads|splat"},
    {LOOK(brightness, FLOAT), "1", 0, 1e4, .help = "Multiplies the colour", .live = true},
    {LOOK(opacity, FLOAT), "1", 0, 1, .help = "Multiplies the alpha", .live = true},
    {LOOK(size, FLOAT), "1", 0, 1e4, .help = "Of a billboard, times its particle's; 0 draws none",
     .live = true},
    {LOOK(softness, FLOAT), "1", 0, 1, .help = "The part of a dot's radius over which it fades",
     .live = true},
    {LOOK(stretch, FLOAT), "0", 0, 100, "s", "How much of its motion a billboard covers", true},
    {LOOK(ribbon_width, FLOAT), "1", 0, 1e4,
     .help = "Of a trail, times its particle's size; 0 draws none", .live = true},
    {LOOK(soft_depth, FLOAT), "0.25", 0, 1e9, "units", "The fade in front of solid things", true},
    {LOOK(layer, UINT), .help = "The layer of the image", .live = true},
    {LOOK(uv, FLOAT), "0,0,1,1", 0, 1, .help = "The left, top, width and height to use of it",
     .live = true, .width = 4},
    {LOOK(kept, FLOAT), "0,0,1,1", 0, 1, .help = "The part of a frame that a cropped image fills",
     .live = true, .width = 4},
    {LOOK(premultiplied, BOOL), .help = "Its colours are already multiplied by its alpha",
     .live = true},
    {LOOK(frames, UINT), "1", 1, 1024, .help = "The columns and rows of a flipbook", .live = true,
     .width = 2},
    {LOOK(frame_rate, FLOAT), "0", 0, 1e4, "1/s", "0 plays the frames once through each life",
     true},
    {LOOK(random_frame, BOOL), .help = "Keep, or start from, a random frame", .live = true},
    {LOOK(blend_frames, BOOL), .help = "Fade each frame into the next", .live = true},
    {LOOK(textured_ribbons, BOOL), .help = "Show the image along trails too", .live = true},
    {LOOK(ribbon_repeat, FLOAT), "0", 0, 1e9, "s",
     "How much of a trail each copy of the image covers; 0 stretches one", true},
    {LOOK(half_resolution, BOOL), .help = "Draw large particles at half size, and enlarge them",
     .live = true},
    {LOOK(surface, BOOL), .help = "Merge the particles into the surface of a liquid"},
    {LOOK(clarity, FLOAT), "1", 1e-4, 1e9, "units",
     "The thickness of liquid that gives white the particles' colour", true},
    {LOOK(refraction, FLOAT), "1.33", 1, 3, .help = "The liquid's index of refraction",
     .live = true},
};

const mote_param_table *mote_look_table(void) {
    static const mote_param_table table = {"look", sizeof(mote_look), look_params,
                                           MOTE_COUNT_OF(look_params)};
    return &table;
}

float mt_frame_tallness(const mote_look *look, uint32_t width, uint32_t height) {
    if (look->uv.width == 0 || look->kept.height == 0) {
        return 1;
    }
    return (float)height * look->uv.height * (float)look->frames[0] * look->kept.width /
           ((float)width * look->uv.width * (float)look->frames[1] * look->kept.height);
}
