// A layer that is an image, a video or a solid colour.
#include "effect/shot/shot.h"

#include <math.h>
#include <string.h>

#define DRAWING_SIDE 4096 // pixels along the longer side of an SVG

typedef struct footage_layer {
    mt_picture picture;
    mote_video_source video;
} footage_layer;

static size_t state_size(const mt_effect *effect, const mt_layer *layer) {
    (void)effect;
    (void)layer;
    return sizeof(footage_layer);
}

static mote_status read_large(const char *path, const mote_allocator *allocator, mote_image *image,
                              void *user) {
    const mote_files *files = user;
    return files->read_image_at
               ? files->read_image_at(path, DRAWING_SIDE, allocator, image, files->user)
               : files->read_image(path, allocator, image, files->user);
}

static mote_status changed(mt_shot *shot, mt_running_layer *self, size_t offset) {
    (void)offset;
    const mt_footage *footage = mt_shot_part(shot, self->layer->content_row);
    if (!*footage->path) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s%s' cannot be empty; expected a file.",
                         self->layer->prefix, mt_content_table(self->layer->kind)->noun);
    }
    mote_scene_context scene = shot->scene;
    const bool lent = mt_host_texture(scene.files, footage->path).id;
    const mote_files *large =
        MOTE_DESC(mote_files, .user = (void *)scene.files, .read_image = read_large);
    scene.files = lent ? scene.files : large;
    return lent || self->layer->kind == MT_LAYER_IMAGE
               ? mt_picture_follow(&((footage_layer *)self->state)->picture, &scene, footage->path)
               : MOTE_OK;
}

static mote_status open_video(const mote_scene_context *scene, footage_layer *state,
                              const char *path) {
    if (!scene->files->open_video) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "'%s' cannot be read: the scene was given no way to read video.", path);
    }
    mote_video_source *video = &state->video;
    MOTE_TRY(scene->files->open_video(path, mote_renderer_allocator(scene->gpu), video,
                                      scene->files->user));
    MOTE_TRY(video->close ? mote_owner_defer(scene->owner, video->close, video->user) : MOTE_OK);
    state->picture.texture = mote_texture_create(
        scene->gpu, MOTE_TEXTURE(.name = path, .width = video->width, .height = video->height));
    return mote_owner_take(scene->owner, state->picture.texture.id);
}

static mote_status create(mt_shot *shot, mt_running_layer *self) {
    const mt_footage *footage = mt_shot_part(shot, self->layer->content_row);
    footage_layer *state = self->state;
    MOTE_TRY(changed(shot, self, 0));
    return self->layer->kind == MT_LAYER_VIDEO && !state->picture.lent
               ? open_video(&shot->scene, state, footage->path)
               : MOTE_OK;
}

// A video has its own motion blur, so all moments of a frame show one picture of it.
static mote_status draw(mt_shot *shot, mt_running_layer *self, const mt_moment *now,
                        mt_canvas *canvas, mt_placed *placed) {
    (void)canvas;
    const footage_layer *state = self->state;
    const mt_footage *footage = mt_shot_part(shot, self->layer->content_row);
    const double played = fmax(mt_shot_time(shot, now->frame->time) - footage->start, 0);
    MOTE_TRY(state->video.show ? state->video.show(played + footage->trim, shot->scene.offline,
                                                   state->picture.texture, state->video.user)
                               : MOTE_OK);
    const mote_texture_info *own = mote_texture_get_info(state->picture.texture);
    if (!own) {
        return mote_error_status();
    }
    const double across = placed->size.x / (double)own->width;
    const double down = placed->size.y / (double)own->height;
    const double scale = footage->fit == MT_FIT_COVER ? fmax(across, down) : fmin(across, down);
    if (footage->fit != MT_FIT_STRETCH) {
        placed->size = (mote_vec2){(float)(own->width * scale), (float)(own->height * scale)};
    }
    placed->texture = state->picture.texture;
    placed->encoding = MT_ENCODED_PAINT;
    return MOTE_OK;
}

const mt_layer_calls mt_footage_calls = {state_size, create, changed, .draw = draw};

static mote_status draw_solid(mt_shot *shot, mt_running_layer *self, const mt_moment *now,
                              mt_canvas *canvas, mt_placed *placed) {
    (void)now;
    canvas->background = ((const mt_fill *)mt_shot_part(shot, self->layer->content_row))->solid;
    placed->encoding = MT_ENCODED_PAINT;
    const mote_render_pass_desc pass = mt_canvas_pass(canvas, "solid");
    return mote_render_pass_end(mote_render_pass_begin(shot->scene.gpu, &pass));
}

const mt_layer_calls mt_solid_calls = {state_size, .draw = draw_solid};

const mt_footage *mt_shot_clip_of_sound(const mt_shot *shot) {
    const mt_exposure *exposure = mt_shot_part(shot, shot->effect->exposure_row);
    for (size_t i = 0; i < shot->effect->layer_count; i++) {
        const mt_layer *layer = &shot->effect->layers[i];
        const mt_footage *footage = mt_shot_part(shot, layer->content_row);
        if (layer->kind == MT_LAYER_VIDEO && strcmp(footage->path, exposure->audio) == 0) {
            return footage;
        }
    }
    return NULL;
}

double mt_shot_end_of_videos(const mt_shot *shot) {
    double end = 0;
    for (size_t i = 0; i < shot->effect->layer_count; i++) {
        const mt_running_layer *self = &shot->layers[i];
        if (self->layer->kind == MT_LAYER_VIDEO) {
            const mt_footage *footage = mt_shot_part(shot, self->layer->content_row);
            const double length = ((const footage_layer *)self->state)->video.duration;
            end = fmax(end, length > footage->trim ? footage->start + length - footage->trim : 0);
        }
    }
    return end;
}
