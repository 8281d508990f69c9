// Draws what Dear ImGui lays out, through Mote.
#ifndef APP_PANEL_PAINTER_H
#define APP_PANEL_PAINTER_H

#include <mote/frame.h>

#include <imgui.h>

#include <vector>

// What it makes goes with the renderer.
class Painter {
  public:
    mote_status start(mote_renderer renderer);

    // Before the frame, and then inside it.
    mote_status upload(const ImDrawData &data);
    mote_status draw(const ImDrawData &data, mote_render_pass pass) const;

  private:
    mote_status update_texture(ImTextureData &texture) const;
    mote_status make_room();

    mote_renderer gpu = {};
    mote_shader shader = {};
    mote_mesh mesh = {};
    mote_buffer buffer = {};
    std::vector<ImDrawVert> corners;
};

#endif
