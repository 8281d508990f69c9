#include "widgets.h"

#include "app.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace {

const uint32_t MOST_ROWS = 32;     // a longer list is edited as text
const double WIDEST_SLIDER = 16;   // a wider range is a limit, not a scale to choose from
const double DRAG_A_PIXEL = 0.005; // of the value, so that small and large ones both move well
const ImGuiColorEditFlags COLOR_FLAGS = ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_Float |
                                        ImGuiColorEditFlags_AlphaBar |
                                        ImGuiColorEditFlags_AlphaPreviewHalf;

uint32_t width_of(const mote_param &param) {
    return param.type == MOTE_PARAM_COLORS ? 4 : std::max(param.width, 1U);
}

bool has_range(const mote_param &param) {
    return param.min != 0 || param.max != 0;
}

// WGSL has no type for colours, so the name has to tell.
bool names_color(const mote_param &param) {
    return strstr(param.name, "color") || strstr(param.name, "colour") ||
           strstr(param.name, "tint");
}

template <typename Number> bool edit_number(const mote_param &param, Number &field) {
    constexpr bool whole = std::is_integral_v<Number>;
    const double most = std::numeric_limits<Number>::max();
    const double least = std::numeric_limits<Number>::lowest();
    const double low = has_range(param) ? std::max(param.min, least) : least;
    const double high = has_range(param) ? std::min(param.max, most) : most;
    const char *format = whole ? "%.0f" : "%.4g";
    const auto speed = static_cast<float>(
        std::max(std::fabs(static_cast<double>(field)), whole ? 20.0 : 0.2) * DRAG_A_PIXEL);
    double number = field;
    format = !whole && std::fabs(number) >= 1000 && std::fabs(number) < 1e9 ? "%.0f" : format;
    const bool changed =
        high - low <= WIDEST_SLIDER && width_of(param) == 1
            ? ImGui::SliderScalar("", ImGuiDataType_Double, &number, &low, &high, format)
            : ImGui::DragScalar("", ImGuiDataType_Double, &number, speed, &low, &high, format);
    if (changed && std::isfinite(number)) {
        field = static_cast<Number>(std::clamp(whole ? std::round(number) : number, low, high));
    }
    return changed;
}

// Side by side; a matrix gets a line for each column.
template <typename Number>
bool edit_numbers(const mote_param &param, void *field, uint32_t count, float spare = 0) {
    const uint32_t across = count <= 5 ? count : count % 4 == 0 ? 4 : 3;
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float each = (ImGui::GetContentRegionAvail().x - spare + gap) / across - gap;
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) {
        if (i % across > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::PushID(static_cast<int>(i));
        ImGui::SetNextItemWidth(each);
        changed |= edit_number(param, static_cast<Number *>(field)[i]);
        ImGui::PopID();
    }
    return changed;
}

bool edit_swatch(float *channels, uint32_t count) {
    const bool changed = count == 3 ? ImGui::ColorEdit3("##color", channels, COLOR_FLAGS)
                                    : ImGui::ColorEdit4("##color", channels, COLOR_FLAGS);
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    return changed;
}

bool edit_floats(const mote_param &param, float *numbers, float spare = 0) {
    const uint32_t count = width_of(param);
    if (param.type == MOTE_PARAM_LIST && count == 5 && names_color(param)) {
        const bool changed = edit_swatch(numbers + 1, 4);
        return edit_numbers<float>(param, numbers, 1, spare) || changed;
    }
    const bool changed =
        (count == 3 || count == 4) && names_color(param) && edit_swatch(numbers, count);
    return edit_numbers<float>(param, numbers, count, spare) || changed;
}

bool edit_auto(const mote_param &param, float &number) {
    bool automatic = number == MOTE_AUTO;
    const bool changed = ImGui::Checkbox("auto", &automatic);
    if (changed) {
        number = automatic ? MOTE_AUTO : static_cast<float>(std::clamp(1.0, param.min, param.max));
    }
    if (automatic) {
        return changed;
    }
    ImGui::SameLine();
    return edit_numbers<float>(param, &number, 1) || changed;
}

bool edit_choice(const mote_param &param, int &index) {
    std::string words = std::string(param.choices) + '|';
    std::replace(words.begin(), words.end(), '|', '\0');
    return ImGui::Combo("##choice", &index, words.c_str());
}

bool square_button(const char *label) {
    return ImGui::Button(label, {ImGui::GetFrameHeight(), 0});
}

// A new item starts as a copy of the last, so that stops stay in order.
bool add_item(const mote_param &param, uint32_t &count, float *items) {
    if (count == param.capacity || !square_button("+")) {
        return false;
    }
    const uint32_t width = width_of(param);
    float *added = items + count * width;
    for (uint32_t i = 0; i < width; i++) {
        added[i] = count > 0 ? (added - width)[i] : i > 0 || param.type == MOTE_PARAM_COLORS;
    }
    count++;
    return true;
}

bool edit_list(const mote_param &param, uint32_t &count, float *items) {
    const uint32_t width = width_of(param);
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) {
        float *item = items + i * width;
        ImGui::PushID(static_cast<int>(i));
        changed |= edit_floats(param, item, ImGui::GetFrameHeight() + gap);
        ImGui::SameLine(0, gap);
        if (square_button("-")) {
            std::copy(item + width, items + count-- * width, item);
            changed = true;
        }
        ImGui::PopID();
    }
    return add_item(param, count, items) || changed;
}

bool edit_colors(const mote_param &param, uint32_t &count, float *channels) {
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) {
        ImGui::PushID(static_cast<int>(i));
        changed |= edit_swatch(channels + 4 * i, 4);
        ImGui::PopID();
        if (ImGui::GetContentRegionAvail().x < 2.5f * ImGui::GetFrameHeight()) {
            ImGui::NewLine();
        }
    }
    if (count > 0 && square_button("-")) {
        count--;
        changed = true;
    }
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    return add_item(param, count, channels) || changed;
}

Edit edit_text(const mote_param_table &table, const void *values, const mote_param_place &place) {
    char text[APP_VALUE_SIZE] = "";
    mote_params_format(&table, values, place.name, text, sizeof text);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputText("##text", text, sizeof text, ImGuiInputTextFlags_AutoSelectAll);
    return ImGui::IsItemDeactivatedAfterEdit() ? Edit{false, text, true} : Edit{};
}

} // namespace

Edit edit_param(const mote_param_table &table, void *values, const mote_param_place &place) {
    const mote_param &param = *place.param;
    void *field = static_cast<char *>(values) + place.offset;
    float *floats = static_cast<float *>(field);
    uint32_t *count = static_cast<uint32_t *>(field);
    switch (param.type) {
    case MOTE_PARAM_FLOAT:
        return {param.choices ? edit_auto(param, *floats) : edit_floats(param, floats)};
    case MOTE_PARAM_DOUBLE:
        return {edit_numbers<double>(param, field, width_of(param))};
    case MOTE_PARAM_INT:
        return {edit_numbers<int32_t>(param, field, width_of(param))};
    case MOTE_PARAM_UINT:
        return {edit_numbers<uint32_t>(param, field, width_of(param))};
    case MOTE_PARAM_BOOL:
        return {ImGui::Checkbox("##bool", static_cast<bool *>(field))};
    case MOTE_PARAM_CHOICE:
        ImGui::SetNextItemWidth(-FLT_MIN);
        return {edit_choice(param, *static_cast<int *>(field))};
    case MOTE_PARAM_COLOR:
        return edit_swatch(floats, 4) ? Edit{true} : edit_text(table, values, place);
    case MOTE_PARAM_COLORS:
        return {edit_colors(param, *count, floats + 1)};
    case MOTE_PARAM_LIST:
        return *count <= MOST_ROWS ? Edit{edit_list(param, *count, floats + 1)}
                                   : edit_text(table, values, place);
    default:
        return edit_text(table, values, place);
    }
}
