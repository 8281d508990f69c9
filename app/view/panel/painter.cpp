#include "painter.h"

#include <cmath>

extern "C" const mote_part mt_wgsl_view_panel_painter;

mote_status Painter::start(mote_renderer renderer) {
    ImGui::GetIO().BackendFlags |=
        ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    for (ImTextureData *texture : ImGui::GetPlatformIO().Textures) {
        texture->SetTexID(ImTextureID_Invalid);
        texture->SetStatus(ImTextureStatus_Destroyed);
    }
    gpu = renderer;
    buffer = {};
    mesh = mote_mesh_create(gpu, MOTE_MESH(.name = "panel"));
    shader = mote_shader_create_from(gpu, MOTE_SHADER(.parts = {&mt_wgsl_view_panel_painter, 1}));
    return mote_check(shader.id);
}

// New glyphs are rare, so the whole texture is sent each time.
mote_status Painter::update_texture(ImTextureData &texture) const {
    if (texture.Status == ImTextureStatus_WantDestroy) {
        mote_texture_destroy({texture.TexID});
        texture.SetTexID(ImTextureID_Invalid);
        texture.SetStatus(ImTextureStatus_Destroyed);
    }
    if (texture.Status == ImTextureStatus_WantCreate) {
        const auto width = static_cast<uint32_t>(texture.Width);
        const auto height = static_cast<uint32_t>(texture.Height);
        texture.SetTexID(mote_texture_create(
                             gpu, MOTE_TEXTURE(.name = "glyphs", .width = width, .height = height))
                             .id);
    } else if (texture.Status != ImTextureStatus_WantUpdates) {
        return MOTE_OK;
    }
    texture.SetStatus(ImTextureStatus_OK);
    return mote_texture_write({texture.TexID}, nullptr, texture.GetPixels(),
                              texture.GetSizeInBytes());
}

mote_status Painter::make_room() {
    const size_t size = corners.capacity() * sizeof(ImDrawVert);
    if (buffer.id && mote_buffer_size(buffer) >= size) {
        return MOTE_OK;
    }
    const mote_buffer_attribute attributes[] = {
        {"position", MOTE_VERTEX_FLOAT32, 2, offsetof(ImDrawVert, pos)},
        {"uv", MOTE_VERTEX_FLOAT32, 2, offsetof(ImDrawVert, uv)},
        {"color", MOTE_VERTEX_UNORM8, 4, offsetof(ImDrawVert, col)}};
    mote_buffer_destroy(buffer);
    buffer = mote_buffer_create(gpu, MOTE_BUFFER(.name = "panel", .size = size));
    return mote_mesh_set_buffer(mesh, 0, buffer,
                                MOTE_MESH_LAYOUT(.stride = sizeof(ImDrawVert),
                                                 .attributes = attributes,
                                                 .attribute_count = MOTE_COUNT_OF(attributes)));
}

mote_status Painter::upload(const ImDrawData &data) {
    for (ImTextureData *texture : *data.Textures) {
        MOTE_TRY(update_texture(*texture));
    }
    corners.clear();
    for (const ImDrawList *list : data.CmdLists) {
        for (const ImDrawCmd &command : list->CmdBuffer) {
            const ImDrawIdx *indices = list->IdxBuffer.Data + command.IdxOffset;
            for (unsigned i = 0; i < command.ElemCount; i++) {
                corners.push_back(list->VtxBuffer.Data[command.VtxOffset + indices[i]]);
            }
        }
    }
    if (corners.empty()) {
        return MOTE_OK;
    }
    MOTE_TRY(make_room());
    return mote_buffer_write(buffer, 0, corners.data(), corners.size() * sizeof(ImDrawVert));
}

static mote_rect scissor_of(const ImVec4 &clip, float scale) {
    const float left = std::floor(std::fmax(clip.x * scale, 0.0f));
    const float top = std::floor(std::fmax(clip.y * scale, 0.0f));
    return {left, top, std::fmax(std::ceil(clip.z * scale) - left, 0.0f),
            std::fmax(std::ceil(clip.w * scale) - top, 0.0f)};
}

mote_status Painter::draw(const ImDrawData &data, mote_render_pass pass) const {
    MOTE_TRY(mote_shader_set(shader, "window_size",
                             MOTE_FLOATS(data.DisplaySize.x, data.DisplaySize.y)));
    mote_range range = {.instances = 1};
    for (const ImDrawList *list : data.CmdLists) {
        for (const ImDrawCmd &command : list->CmdBuffer) {
            range.first_vertex += range.vertices;
            range.vertices = command.ElemCount;
            if (range.vertices == 0) {
                continue;
            }
            MOTE_TRY(mote_render_pass_set_scissor(
                pass, scissor_of(command.ClipRect, data.FramebufferScale.x)));
            MOTE_TRY(mote_shader_set_texture(shader, "glyphs", {command.GetTexID()}));
            MOTE_TRY(
                mote_draw(pass, shader,
                          MOTE_DRAW(.mesh = mesh, .range = &range, .blend = MOTE_BLEND_STRAIGHT)));
        }
    }
    return MOTE_OK;
}
