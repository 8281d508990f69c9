#include "settings.h"

#include "widgets.h"

#include <algorithm>
#include <cstring>
#include <utility>

static const float LABEL_SHARE = 0.42f;
static const float LEAST_HEIGHT = 50;
static const float TIP_WIDTH = 320;

static void explain(const mote_param_place &place) {
    const mote_param &param = *place.param;
    ImGui::PushTextWrapPos(TIP_WIDTH);
    ImGui::TextUnformatted(param.help ? param.help : "");
    ImGui::PopTextWrapPos();
    ImGui::TextDisabled("--set %s%s%s", place.name, param.unit ? ", in " : "",
                        param.unit ? param.unit : "");
    if (!param.live) {
        ImGui::TextDisabled("Changing it starts the scene again.");
    }
    ImGui::TextDisabled("Right-click to reset.");
}

void Settings::lay_out_row(const mote_param_place &place, const char *label) {
    char text[APP_VALUE_SIZE];
    ImGui::PushID(place.name);
    const float controls_at = ImGui::GetCursorPosX() + ImGui::GetWindowWidth() * LABEL_SHARE;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushClipRect(
        corner,
        {corner.x + ImGui::GetWindowWidth() * LABEL_SHARE - 4, corner.y + ImGui::GetFrameHeight()},
        true);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    const bool reset = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    const bool asked = ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip);
    ImGui::PopClipRect();
    if (asked && ImGui::BeginTooltip()) {
        explain(place);
        ImGui::EndTooltip();
    }
    ImGui::SameLine(controls_at);
    ImGui::BeginGroup();
    const Edit edit = edit_param(*table, draft.data(), place);
    ImGui::EndGroup();
    ImGui::PopID();

    if (edit.typed) {
        change = {place.name, edit.text, true};
    } else if (reset && app_default_text(table, place.name, text) == MOTE_OK) {
        change = {place.name, text, true};
    } else if (edit.changed &&
               mote_params_format(table, draft.data(), place.name, text, sizeof text) == MOTE_OK) {
        change = {place.name, text, place.param->live};
    }
}

// A group with no name of its own joins the one around it. The others are left in `inner`.
void Settings::lay_out_rows(const Group &group, size_t prefix_length, std::vector<Group> &inner) {
    for (size_t i = 0; i < group.table->count; i++) {
        const mote_param &param = group.table->params[i];
        mote_param_place place = {&param, group.offset + param.offset};
        snprintf(place.name, sizeof place.name, "%s%s", group.prefix.c_str(), param.name);
        const mote_param_table *nested = param.group ? param.group() : param.table;
        if (param.type != MOTE_PARAM_GROUP) {
            if (filter.PassFilter(place.name)) {
                lay_out_row(place, place.name + prefix_length);
            }
        } else if (*param.name) {
            inner.push_back({nested, place.offset, place.name});
        } else {
            lay_out_rows({nested, place.offset, place.name}, prefix_length, inner);
        }
    }
}

bool Settings::matches(const Group &group) const {
    mote_param_place place;
    for (size_t i = 0; mote_params_at(group.table, i, &place); i++) {
        if (filter.PassFilter((group.prefix + place.name).c_str())) {
            return true;
        }
    }
    return false;
}

void Settings::lay_out_group(const Group &group, const std::string &title) {
    if (filter.IsActive() && !title.empty()) {
        if (!matches(group)) {
            return;
        }
        ImGui::SeparatorText(title.c_str());
    } else if (!title.empty() && !ImGui::CollapsingHeader(title.c_str())) {
        return;
    }
    std::vector<Group> inner;
    lay_out_rows(group, group.prefix.size(), inner);
    for (const Group &each : inner) {
        std::string words = each.prefix.substr(0, each.prefix.find_last_not_of("._") + 1);
        std::replace(words.begin(), words.end(), '.', ' ');
        // A source has the prefix of the emitter or field before it.
        const bool repeats = std::any_of(&*inner.cbegin(), &each, [&](const Group &other) {
            return other.prefix == each.prefix;
        });
        lay_out_group(each, repeats ? words + ' ' + each.table->noun : words);
    }
}

// A change that restarts the scene waits until its control is let go, and so does a typed number,
// since "5" on the way to "500" may be far from what is meant. A live one is kept until then too:
// the scene sorts a ramp, and the stop that is being dragged must not change rows.
mote_status Settings::apply(app_show &show) {
    const bool held = ImGui::IsAnyItemActive() && (!change.live || ImGui::GetIO().WantTextInput);
    if (change.name.empty() || held) {
        return MOTE_OK;
    }
    const mote_status status =
        std::exchange(change.applied, true)
            ? MOTE_OK
            : app_show_set(&show, change.name.c_str(), mote_string(change.text.c_str()));
    if (status != MOTE_OK || !ImGui::IsAnyItemActive()) {
        change = {};
    }
    return status;
}

mote_status Settings::lay_out(app_show &show) {
    const mote_scene_context *scene = mote_scene_get_context(show.scene);
    if (!scene) {
        return MOTE_OK;
    }
    table = scene->type->params;
    draft.resize(table->values_size / sizeof(max_align_t) + 1);
    memcpy(draft.data(), scene->values, table->values_size);
    mote_param_place place;
    if (!change.name.empty() && mote_params_find(table, change.name.c_str(), &place) == MOTE_OK) {
        mote_param unsorted = *place.param;
        unsorted.offset = place.offset;
        unsorted.sorted = false;
        const mote_param_table alone = {table->noun, table->values_size, &unsorted, 1};
        mote_params_set(&alone, draft.data(), unsorted.name, mote_string(change.text.c_str()));
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::SetNextItemShortcut(ImGuiMod_Ctrl | ImGuiKey_F, ImGuiInputFlags_RouteGlobal);
    if (ImGui::InputTextWithHint("##filter", "Find a parameter", filter.InputBuf,
                                 sizeof filter.InputBuf, ImGuiInputTextFlags_AutoSelectAll)) {
        filter.Build();
    }
    const float room = ImGui::GetIO().DisplaySize.y - ImGui::GetCursorScreenPos().y -
                       2 * ImGui::GetStyle().WindowPadding.y;
    ImGui::SetNextWindowSizeConstraints({}, {FLT_MAX, std::max(room, LEAST_HEIGHT)});
    if (ImGui::BeginChild("parameters", {},
                          ImGuiChildFlags_NavFlattened | ImGuiChildFlags_AutoResizeY)) {
        lay_out_group({table, 0, ""}, "");
    }
    ImGui::EndChild();
    return apply(show);
}
