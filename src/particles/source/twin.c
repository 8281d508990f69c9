// emitter_source_point of sample.wgsl, for the CPU.
#include "source.h"

#include "particles/model/vec3.h"

#include <string.h>

static uint32_t search(const mt_source *source, uint32_t at, uint32_t stride, uint32_t left,
                       uint32_t value) {
    for (; left > 1; left -= left / 2) {
        at += source->lines[at + left / 2 * stride][3] <= value ? left / 2 * stride : 0;
    }
    return at;
}

static mote_vec3 normal_of(uint32_t bits) {
    return (mote_vec3){(bits & 1023) - 511.0f, (bits >> 10 & 1023) - 511.0f,
                       (bits >> 20 & 1023) - 511.0f};
}

static mote_vec3 blend(mote_vec3 a, mote_vec3 b, mote_vec3 c, float s, float t) {
    return vec3_add(vec3_add(a, vec3_scale(vec3_subtract(b, a), s)),
                    vec3_scale(vec3_subtract(c, a), t));
}

mt_source_sample mt_source_point(const mt_source *source, uint32_t id, uint32_t key,
                                 mote_vec3 size) {
    static const uint32_t steps[] = {0x9e3779b9, 0xc13fa9a9, 0x91e10da5, 0x6a09e667};
    const mt_source_head *head = source->head;
    const uint32_t *words = (const uint32_t *)source->lines, pick = steps[0] * id + steps[1] * key;
    float even[4];
    for (int i = 0; i < 4; i++) {
        even[i] = (float)((steps[i] * id + steps[(i + 1) % 4] * key) >> 8) * 0x1p-24f;
    }
    if (head->form == MT_SOURCE_SPOTS) {
        const uint32_t spot =
            head->count ? words[4 * head->first + ((uint64_t)pick * head->count >> 32)] : 0;
        float uv[2];
        uint32_t texel[2];
        for (int i = 0; i < 2; i++) {
            const float cell = (float)(spot >> 16 * i & 0xffff), cells = (float)head->cells[i];
            uv[i] = head->count ? (cell + even[i + 1]) / cells : even[i + 1];
            texel[i] = (uint32_t)((head->count ? (cell + 0.5f) / cells : uv[i]) * head->texels[i]);
            texel[i] -= texel[i] == head->texels[i];
        }
        return (mt_source_sample){
            {(uv[0] - 0.5f) * size.x, (0.5f - uv[1]) * size.y, (even[3] - 0.5f) * size.z},
            .color = color_unpack(words[8 + texel[1] * head->texels[0] + texel[0]] | 0xff000000)};
    }
    if (head->form == MT_SOURCE_NODES) {
        const uint32_t gaps = head->steps - !head->closed;
        const float along =
            head->length * (head->steps ? (float)(id % head->steps) / (gaps ? gaps : 1) : even[0]);
        uint32_t bits;
        float n[8];
        memcpy(&bits, &along, 4);
        memcpy(n, source->lines + search(source, 2, 1, head->count - 1, bits), sizeof n);
        const mote_vec3 from = {n[0], n[1], n[2]}, way = {n[4] - n[0], n[5] - n[1], n[6] - n[2]};
        return (mt_source_sample){
            vec3_add(from, vec3_scale(way, (along - n[3]) / (n[7] - n[3]))), way, {1, 1, 1, 1}};
    }
    const bool vertex = head->form == MT_SOURCE_VERTICES;
    const uint32_t last = vertex ? head->first + 3 + 4 * (id % head->count)
                                 : search(source, head->first + 3, 4, head->count, pick);
    const mt_source_piece *piece = (const void *)(source->lines + last - 3);
    const mote_vec3 a = piece->corners[0].position, b = piece->corners[1].position;
    const mote_color ca = color_unpack(piece->corners[0].color),
                     cb = color_unpack(piece->corners[1].color),
                     cc = color_unpack(piece->corners[2].color);
    if (head->form == MT_SOURCE_COLUMNS) {
        return (mt_source_sample){
            {lerp(a.x, b.x, even[1]), lerp(a.y, b.y, even[2]), lerp(a.z, b.z, even[3])},
            .color = color_lerp(ca, cb, even[3])};
    }
    const float s = vertex ? 0 : even[1] - 0.5f * fminf(even[1], even[2]);
    const float t = vertex ? 0 : even[2] - 0.5f * fminf(even[1], even[2]);
    const mote_color ab = color_lerp(ca, cb, s);
    return (mt_source_sample){blend(a, b, piece->corners[2].position, s, t),
                              blend(normal_of(piece->normals[0]), normal_of(piece->normals[1]),
                                    normal_of(piece->normals[2]), s, t),
                              {ab.r + (cc.r - ca.r) * t, ab.g + (cc.g - ca.g) * t,
                               ab.b + (cc.b - ca.b) * t, ab.a + (cc.a - ca.a) * t}};
}
