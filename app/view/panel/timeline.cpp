#include "timeline.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace {

const ImVec2 PADDING = {10, 6};
const float KNOB_RADIUS = 6;
const float TRACK_RADIUS = 2;
const float LEAST_TICK_GAP = 14;

// Seconds between ticks: 1, 5, 10, 50 and so on.
double tick_interval(double span, float width) {
    double interval = 1;
    for (int i = 0; interval / span * width < LEAST_TICK_GAP; i++) {
        interval *= i % 2 ? 2 : 5;
    }
    return interval;
}

void draw_track(ImVec2 start, float width, double time, double span, bool lit) {
    ImDrawList &list = *ImGui::GetWindowDrawList();
    const ImU32 accent = ImGui::GetColorU32(ImGuiCol_CheckMark);
    const ImU32 faint = ImGui::GetColorU32(ImGuiCol_Button);
    const auto x_at = [&](double seconds) {
        return start.x + (span > 0 ? static_cast<float>(seconds / span) * width : 0);
    };
    const double interval = span > 0 ? tick_interval(span, width) : 1;
    for (int tick = 1; tick * interval < span; tick++) {
        const float x = std::round(x_at(tick * interval));
        list.AddRectFilled({x, start.y + 5}, {x + 1, start.y + 9}, faint);
    }
    const ImVec2 corner = {start.x, start.y - TRACK_RADIUS};
    list.AddRectFilled(corner, {start.x + width, start.y + TRACK_RADIUS}, faint, TRACK_RADIUS);
    list.AddRectFilled(corner, {x_at(time), start.y + TRACK_RADIUS}, accent, TRACK_RADIUS);
    list.AddCircleFilled({x_at(time), start.y}, KNOB_RADIUS,
                         lit ? ImGui::GetColorU32(ImGuiCol_Text) : accent);
}

} // namespace

float Timeline::height() {
    return ImGui::GetFrameHeight() + 2 * PADDING.y;
}

mote_status Timeline::lay_out(app_show &show, float left, float bottom, float width) {
    ImGui::SetNextWindowPos({left, bottom - height()});
    ImGui::SetNextWindowSize({width, height()});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, PADDING);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin("timeline", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    const double span = app_show_span(&show);
    char longest[64];
    snprintf(longest, sizeof longest, "%.0f.00 / %.0f.00 s", std::floor(span), std::floor(span));
    std::replace_if(
        longest, longest + strlen(longest), [](char each) { return each >= '1' && each <= '9'; },
        '0');
    const float room = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(longest).x;
    const float length = std::max(room - PADDING.x - 2 * KNOB_RADIUS, 1.0f);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 start = {corner.x + KNOB_RADIUS, corner.y + ImGui::GetFrameHeight() / 2};
    ImGui::InvisibleButton("time", {length + 2 * KNOB_RADIUS, ImGui::GetFrameHeight()});
    show.scrubbing = ImGui::IsItemActive();

    mote_status status = MOTE_OK;
    if (show.scrubbing || ImGui::IsItemDeactivated()) {
        const double before = held;
        held = span * std::clamp((ImGui::GetIO().MousePos.x - start.x) / length, 0.0f, 1.0f);
        const bool moved = held != before || ImGui::IsItemActivated();
        // A scene that would start again at each move waits until the slider is let go.
        if (app_show_seeks_quickly(&show) ? moved : !show.scrubbing) {
            status = app_show_seek(&show, held);
        }
    }
    const double time = show.scrubbing ? held : app_show_time(&show);
    draw_track(start, length, time, span, show.scrubbing || ImGui::IsItemHovered());
    ImGui::SameLine(0, PADDING.x);
    ImGui::AlignTextToFramePadding();
    ImGui::Text("%.2f", time);
    ImGui::SameLine(0, 0);
    ImGui::TextDisabled(" / %.2f s", span);
    ImGui::End();
    return status;
}
