// Colours as CSS Color 4 writes them.
#include "params/color_spaces.h"
#include "params/scan.h"

#include <math.h>
#include <string.h>

static const char named_colors[] =
    "aliceblue|f0f8ff antiquewhite|faebd7 aqua|00ffff aquamarine|7fffd4 azure|f0ffff "
    "beige|f5f5dc bisque|ffe4c4 black|000000 blanchedalmond|ffebcd blue|0000ff blueviolet|8a2be2 "
    "brown|a52a2a burlywood|deb887 cadetblue|5f9ea0 chartreuse|7fff00 chocolate|d2691e "
    "coral|ff7f50 cornflowerblue|6495ed cornsilk|fff8dc crimson|dc143c cyan|00ffff "
    "darkblue|00008b darkcyan|008b8b darkgoldenrod|b8860b darkgray|a9a9a9 darkgreen|006400 "
    "darkgrey|a9a9a9 darkkhaki|bdb76b darkmagenta|8b008b darkolivegreen|556b2f darkorange|ff8c00 "
    "darkorchid|9932cc darkred|8b0000 darksalmon|e9967a darkseagreen|8fbc8f darkslateblue|483d8b "
    "darkslategray|2f4f4f darkslategrey|2f4f4f darkturquoise|00ced1 darkviolet|9400d3 "
    "deeppink|ff1493 deepskyblue|00bfff dimgray|696969 dimgrey|696969 dodgerblue|1e90ff "
    "firebrick|b22222 floralwhite|fffaf0 forestgreen|228b22 fuchsia|ff00ff gainsboro|dcdcdc "
    "ghostwhite|f8f8ff gold|ffd700 goldenrod|daa520 gray|808080 green|008000 greenyellow|adff2f "
    "grey|808080 honeydew|f0fff0 hotpink|ff69b4 indianred|cd5c5c indigo|4b0082 ivory|fffff0 "
    "khaki|f0e68c lavender|e6e6fa lavenderblush|fff0f5 lawngreen|7cfc00 lemonchiffon|fffacd "
    "lightblue|add8e6 lightcoral|f08080 lightcyan|e0ffff lightgoldenrodyellow|fafad2 "
    "lightgray|d3d3d3 lightgreen|90ee90 lightgrey|d3d3d3 lightpink|ffb6c1 lightsalmon|ffa07a "
    "lightseagreen|20b2aa lightskyblue|87cefa lightslategray|778899 lightslategrey|778899 "
    "lightsteelblue|b0c4de lightyellow|ffffe0 lime|00ff00 limegreen|32cd32 linen|faf0e6 "
    "magenta|ff00ff maroon|800000 mediumaquamarine|66cdaa mediumblue|0000cd mediumorchid|ba55d3 "
    "mediumpurple|9370db mediumseagreen|3cb371 mediumslateblue|7b68ee mediumspringgreen|00fa9a "
    "mediumturquoise|48d1cc mediumvioletred|c71585 midnightblue|191970 mintcream|f5fffa "
    "mistyrose|ffe4e1 moccasin|ffe4b5 navajowhite|ffdead navy|000080 oldlace|fdf5e6 olive|808000 "
    "olivedrab|6b8e23 orange|ffa500 orangered|ff4500 orchid|da70d6 palegoldenrod|eee8aa "
    "palegreen|98fb98 paleturquoise|afeeee palevioletred|db7093 papayawhip|ffefd5 "
    "peachpuff|ffdab9 peru|cd853f pink|ffc0cb plum|dda0dd powderblue|b0e0e6 purple|800080 "
    "rebeccapurple|663399 red|ff0000 rosybrown|bc8f8f royalblue|4169e1 saddlebrown|8b4513 "
    "salmon|fa8072 sandybrown|f4a460 seagreen|2e8b57 seashell|fff5ee sienna|a0522d silver|c0c0c0 "
    "skyblue|87ceeb slateblue|6a5acd slategray|708090 slategrey|708090 snow|fffafa "
    "springgreen|00ff7f steelblue|4682b4 tan|d2b48c teal|008080 thistle|d8bfd8 tomato|ff6347 "
    "transparent|00000000 turquoise|40e0d0 violet|ee82ee wheat|f5deb3 white|ffffff "
    "whitesmoke|f5f5f5 yellow|ffff00 yellowgreen|9acd32 ";

static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

static unsigned hex_value(char digit) {
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

static const char *scan_hex(const char *text, mote_color *color) {
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (length != 3 && length != 4 && length != 6 && length != 8) {
        return NULL;
    }
    const size_t width = length <= 4 ? 1 : 2;
    float channels[] = {0, 0, 0, 1};
    for (size_t i = 0; i < length / width; i++) {
        const char *digits = text + i * width;
        channels[i] = (hex_value(digits[0]) * 16 + hex_value(digits[width - 1])) / 255.0f;
    }
    *color = (mote_color){channels[0], channels[1], channels[2], channels[3]};
    return text + length;
}

static double clamp_unit(double value) {
    return fmin(fmax(value, 0), 1);
}

// What a plain number is divided by, and what 100% stands for. A hue has zeros.
typedef struct channel {
    float divisor, full;
} channel;

typedef struct color_function {
    const char *name;
    void (*to_srgb)(double color[3]); // may be NULL
    channel channels[3];
} color_function;

static const color_function functions[] = {
    {"rgb", NULL, {{255, 1}, {255, 1}, {255, 1}}},
    {"rgba", NULL, {{255, 1}, {255, 1}, {255, 1}}},
    {"hsl", mt_color_from_hsl, {{0, 0}, {100, 1}, {100, 1}}},
    {"hsla", mt_color_from_hsl, {{0, 0}, {100, 1}, {100, 1}}},
    {"hwb", mt_color_from_hwb, {{0, 0}, {100, 1}, {100, 1}}},
    {"lab", mt_color_from_lab, {{1, 100}, {1, 125}, {1, 125}}},
    {"lch", mt_color_from_lch, {{1, 100}, {1, 150}, {0, 0}}},
    {"oklab", mt_color_from_oklab, {{1, 1}, {1, 0.4f}, {1, 0.4f}}},
    {"oklch", mt_color_from_oklch, {{1, 1}, {1, 0.4f}, {0, 0}}},
    {"color", NULL, {{1, 1}, {1, 1}, {1, 1}}},
};

static const char *scan_channel(const char *text, channel scale, double *value) {
    *value = 0;
    if (mt_is_word(text, strspn(text, letters), "none")) {
        return text + strlen("none");
    }
    text = mt_scan_number(text, value);
    if (!text) {
        return NULL;
    }
    *value = fmin(fmax(*value, -1e30), 1e30); // so that its cube is finite
    if (*text == '%') {
        *value = *value * (scale.full != 0 ? scale.full : 1) / 100;
        return text + 1;
    }
    double divisor = scale.divisor != 0 ? scale.divisor : 360;
    text = scale.divisor != 0 ? text : mt_scan_angle_unit(text, &divisor);
    *value /= divisor;
    return strspn(text, letters) == 0 ? text : NULL;
}

// Three channels, perhaps an alpha, and the closing bracket.
static const char *scan_arguments(const char *text, const channel scales[3], double values[4]) {
    size_t count = 0;
    values[3] = 1;
    for (text = mt_skip_spaces(text); *text != ')'; count++) {
        text = *text == '/' && count == 3 ? mt_skip_spaces(text + 1) : text;
        text = count < 4
                   ? scan_channel(text, count < 3 ? scales[count] : (channel){1, 1}, &values[count])
                   : NULL;
        if (!text) {
            return NULL;
        }
        text = mt_skip_separator(text);
    }
    return count >= 3 ? text + 1 : NULL;
}

static const char *scan_function(const char *text, const color_function *function,
                                 mote_color *color) {
    const bool names_space = strcmp(function->name, "color") == 0;
    const char *space = mt_skip_spaces(text);
    const size_t length = names_space ? strcspn(space, " \t\r\n)") : 0;
    double values[4];
    text = scan_arguments(space + length, function->channels, values);
    if (!text || (names_space && !mt_color_from_space(space, length, values))) {
        return NULL;
    }
    if (function->to_srgb) {
        function->to_srgb(values);
    }
    // Browsers clip what a screen cannot show. Only these two can be meant as brighter than white.
    if (!mt_is_word(space, length, "srgb") && !mt_is_word(space, length, "srgb-linear")) {
        for (size_t i = 0; i < 3; i++) {
            values[i] = clamp_unit(values[i]);
        }
    }
    *color = (mote_color){values[0], values[1], values[2], clamp_unit(values[3])};
    return text;
}

const char *mt_scan_color(const char *text, mote_color *color) {
    if (*text == '#') {
        return scan_hex(text + 1, color);
    }
    const size_t length = strspn(text, letters);
    if (text[length] != '(') {
        for (const char *entry = named_colors; *entry; entry = strchr(entry, ' ') + 1) {
            if (mt_is_word(text, length, entry)) {
                scan_hex(entry + length + 1, color);
                return text + length;
            }
        }
        return NULL;
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(functions); i++) {
        if (mt_is_word(text, length, functions[i].name)) {
            return scan_function(text + length + 1, &functions[i], color);
        }
    }
    return NULL;
}

mote_status mote_parse_color(const char *text, mote_color *color) {
    mote_color read;
    const char *end = text && color ? mt_scan_color(mt_skip_spaces(text), &read) : NULL;
    if (!end || *mt_skip_spaces(end)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'%.60s' is not a CSS colour, such as #f80, rgb(255 128 0), oklch(0.7 0.2 "
                         "40) or orange.",
                         text ? text : "");
    }
    *color = read;
    return MOTE_OK;
}
