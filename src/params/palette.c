#include "params/palette.h"

#include "params/scan.h"

#include <math.h>
#include <string.h>

static const float NEAR_GREY = 0.15f; // a saturation
static const float ONE_HUE = 0.03f;   // turns

typedef struct hsv {
    float hue, saturation, brightness;
} hsv;

static float mix(float from, float to, float part) {
    return from + (to - from) * part;
}

static float unit(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static hsv hsv_of(mote_color color) {
    const float most = fmaxf(color.r, fmaxf(color.g, color.b));
    const float chroma = fmaxf(most - fminf(color.r, fminf(color.g, color.b)), 1e-9f);
    const float sixths = most == color.r   ? (color.g - color.b) / chroma
                         : most == color.g ? (color.b - color.r) / chroma + 2
                                           : (color.r - color.g) / chroma + 4;
    return (hsv){sixths / 6 - floorf(sixths / 6), chroma / fmaxf(most, 1e-6f), most};
}

static mote_color blend(const mote_color *colors, uint32_t count, float along) {
    const uint32_t index = (uint32_t)along;
    const mote_color a = colors[index], b = colors[index + 1 < count ? index + 1 : index];
    const float part = along - (float)index;
    return (mote_color){mix(a.r, b.r, part), mix(a.g, b.g, part), mix(a.b, b.b, part), 1};
}

mote_color mt_palette_at(const mt_palette *palette, float place) {
    return blend(palette->colors, palette->count, unit(place) * (float)(palette->count - 1));
}

bool mt_is_same_palette(const mt_palette *a, const mt_palette *b) {
    return a->count == b->count && memcmp((const char *)a->colors, (const char *)b->colors,
                                          a->count * sizeof(mote_color)) == 0;
}

bool mt_is_named_palette(const char *name) {
    const char *word = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    return mt_is_word(word, strlen(word), "palette");
}

void mt_survey_color(mt_color_survey *survey, mote_color color) {
    const hsv own = hsv_of(color);
    survey->brightness = fmaxf(survey->brightness, own.brightness);
    if (own.saturation >= NEAR_GREY && own.brightness >= 0.05f && own.hue >= 0) {
        const uint32_t i = (uint32_t)fminf(own.hue * MT_HUE_SECTORS, MT_HUE_SECTORS - 1);
        survey->hues[i].least =
            survey->hues[i].used ? fminf(survey->hues[i].least, own.hue) : own.hue;
        survey->hues[i].most = fmaxf(survey->hues[i].most, own.hue);
        survey->hues[i].used = true;
        survey->saturation = fmaxf(survey->saturation, own.saturation);
    }
}

// The hues run from the end of the widest gap between them, round to its start.
static void find_hues(const mt_color_survey *survey, mt_recoloring *how) {
    float widest = 0, last = NAN;
    for (uint32_t i = 0; i < 2 * MT_HUE_SECTORS; i++) {
        const uint32_t sector = i % MT_HUE_SECTORS;
        const float lap = i < MT_HUE_SECTORS ? 0 : 1;
        if (!survey->hues[sector].used) {
            continue;
        }
        if (survey->hues[sector].least + lap - last > widest) {
            widest = survey->hues[sector].least + lap - last;
            how->first_hue = survey->hues[sector].least;
        }
        last = survey->hues[sector].most + lap;
    }
    how->hue_span = widest > 0 && 1 - widest > ONE_HUE ? 1 - widest : 0;
}

mt_recoloring mt_recoloring_of(const mt_palette *palette, const mt_color_survey *survey,
                               bool is_light) {
    if (palette->count == 0) {
        return (mt_recoloring){0};
    }
    const bool is_grey = survey->saturation == 0;
    mt_recoloring how = {.saturation = is_grey ? 1 : survey->saturation,
                         .brightness =
                             is_light || survey->brightness <= 0 ? 1 : unit(survey->brightness),
                         .count = (float)palette->count,
                         .least_share = is_grey    ? 1
                                        : is_light ? 0.35f
                                                   : 0.6f};
    find_hues(survey, &how);
    for (uint32_t i = 0; i < palette->count; i++) {
        const mote_color color = palette->colors[i];
        const float scale = is_light ? 1 / fmaxf(hsv_of(color).brightness, 1e-6f) : 1;
        how.colors[i] = (mote_color){color.r * scale, color.g * scale, color.b * scale, 1};
    }
    return how;
}

mote_color mt_recolored(const mt_recoloring *how, mote_color color, float chance) {
    const hsv own = hsv_of(color);
    // Across the gap it runs back to the start, so that near hues stay near.
    const float turned = own.hue - how->first_hue - floorf(own.hue - how->first_hue);
    const float by_hue =
        fminf(turned / fmaxf(how->hue_span, 1e-6f), (1 - turned) / (1 - how->hue_span));
    const float place =
        unit(mix(chance, by_hue, how->hue_span > 0 ? unit(own.saturation / NEAR_GREY) : 0));
    const float last = how->count - 1;
    const mote_color picked =
        blend(how->colors, (uint32_t)how->count,
              how->distinct > 0 ? fminf(floorf(place * how->count), last) : place * last);
    const float share = mix(how->least_share, 1, unit(own.saturation / how->saturation));
    const float scale = own.brightness / how->brightness;
    return (mote_color){mix(1, picked.r, share) * scale, mix(1, picked.g, share) * scale,
                        mix(1, picked.b, share) * scale, color.a};
}
