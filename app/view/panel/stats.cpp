#include "stats.h"

#include <algorithm>

namespace {

const float INDENT = 10;
const float LEAST_HEIGHT = 60;
const float ROOM_FOR_PARAMETERS = 120;

void lay_out_cell(const char *text) {
    ImGui::TableNextColumn();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                         ImGui::CalcTextSize(text).x);
    ImGui::TextUnformatted(text);
}

void lay_out_row(const app_stats_row *row, void *heading_color) {
    ImGui::PushStyleColor(
        ImGuiCol_Text,
        row->depth == 0
            ? *static_cast<ImVec4 *>(heading_color)
            : ImGui::GetStyleColorVec4(row->depth == 1 ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    ImGui::TableNextColumn();
    if (row->depth == 0) {
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, ImGui::GetColorU32(ImGuiCol_FrameBg));
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + INDENT * static_cast<float>(row->depth));
    if (row->mean[0]) {
        ImGui::TextUnformatted(row->label);
    } else {
        ImGui::TextWrapped("%s", row->label);
    }
    lay_out_cell(row->mean);
    lay_out_cell(row->most);
    ImGui::PopStyleColor();
}

void widen(const app_stats_row *row, void *width) {
    float &widest = *static_cast<float *>(width);
    widest = std::max(widest, ImGui::CalcTextSize(row->most).x);
}

} // namespace

void lay_out_stats(const app_stats &stats, bool timed, ImVec4 heading_color) {
    // Wide enough for most figures, so that the columns keep still.
    float width = ImGui::CalcTextSize("0,000,000").x;
    app_stats_list(&stats, timed, widen, &width);
    const float room =
        ImGui::GetIO().DisplaySize.y - ImGui::GetCursorScreenPos().y - ROOM_FOR_PARAMETERS;
    ImGui::SetNextWindowSizeConstraints({}, {FLT_MAX, std::max(room, LEAST_HEIGHT)});
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {4, 1});
    if (ImGui::BeginChild("stats", {}, ImGuiChildFlags_AutoResizeY, ImGuiWindowFlags_NoNav) &&
        ImGui::BeginTable("figures", 3, ImGuiTableFlags_PadOuterX)) {
        ImGui::TableSetupColumn("label", ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn("mean", ImGuiTableColumnFlags_WidthFixed, width);
        ImGui::TableSetupColumn("most", ImGuiTableColumnFlags_WidthFixed, width);
        app_stats_list(&stats, timed, lay_out_row, &heading_color);
        ImGui::EndTable();
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
}
