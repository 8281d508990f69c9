#include "settings.h"

#include "widgets.h"

#include <algorithm>
#include <cstring>
#include <utility>

static const float LABEL_SHARE = 0.42f;
static const float LEAST_HEIGHT = 50;
static const float TIP_WIDTH = 320;
static const float LAYER_INDENT = 8;
static const ImVec4 ANIMATED = {0.98f, 0.74f, 0.32f, 1};

static void explain(const mote_param_place &place, bool animated) {
    const mote_param &param = *place.param;
    ImGui::PushTextWrapPos(TIP_WIDTH);
    ImGui::TextUnformatted(param.help ? param.help : "");
    ImGui::PopTextWrapPos();
    if (animated) {
        ImGui::TextDisabled("A track sets %s. Edit its keys in the file.", place.name);
        return;
    }
    ImGui::TextDisabled("--set %s%s%s", place.name, param.unit ? ", in " : "",
                        param.unit ? param.unit : "");
    if (!param.live) {
        ImGui::TextDisabled("Changing it starts the scene again.");
    }
    ImGui::TextDisabled("Right-click to reset.");
}

void Settings::lay_out_row(const mote_param_place &place, const char *label) {
    char text[APP_VALUE_SIZE];
    const bool animated = app_show_is_animated(shown, place.name);
    ImGui::PushID(place.name);
    const float controls_at = ImGui::GetWindowWidth() * LABEL_SHARE;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushClipRect(
        corner, {ImGui::GetWindowPos().x + controls_at - 4, corner.y + ImGui::GetFrameHeight()},
        true);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    const bool reset = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    const bool asked = ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip);
    ImGui::PopClipRect();
    if (asked && ImGui::BeginTooltip()) {
        explain(place, animated);
        ImGui::EndTooltip();
    }
    ImGui::SameLine(controls_at);
    if (animated) {
        ImGui::TextColored(ANIMATED, "animated");
        ImGui::PopID();
        return;
    }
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
void Settings::lay_out_rows(const Group &group, size_t prefix_length, Groups &inner) {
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

// Lays out the title of those groups, and gives whether their rows should follow.
bool Settings::open(const std::string &title, const Group *first, const Group *end) const {
    if (!filter.IsActive()) {
        return ImGui::CollapsingHeader(title.c_str());
    }
    const bool found = std::any_of(first, end, [&](const Group &each) { return matches(each); });
    if (found) {
        ImGui::SeparatorText(title.c_str());
    }
    return found;
}

static std::string title_of(const std::string &prefix) {
    std::string words = prefix.substr(0, prefix.find_last_not_of("._") + 1);
    std::replace(words.begin(), words.end(), '.', ' ');
    return words;
}

// One title for all of a layer: its own rows and its content's, and then its other groups.
void Settings::lay_out_layer(const Group *first, const Group *end) {
    if (!open("layer " + title_of(first->prefix), first, end)) {
        return;
    }
    ImGui::PushID(first->prefix.c_str());
    ImGui::Indent(LAYER_INDENT);
    Groups inner;
    for (const Group *each = first; each < end; each++) {
        if (each->prefix == first->prefix) {
            lay_out_rows(*each, first->prefix.size(), inner);
        } else {
            inner.push_back(*each);
        }
    }
    lay_out_groups(inner, first->prefix.size());
    ImGui::Unindent(LAYER_INDENT);
    ImGui::PopID();
}

// Their titles leave out the start of their names, which the layer's gives.
void Settings::lay_out_groups(const Groups &groups, size_t prefix_length) {
    const Group *const end = groups.data() + groups.size();
    for (const Group *each = groups.data(), *next = nullptr; each < end; each = next) {
        next = each + 1;
        if (strcmp(each->table->noun, "layer") == 0) {
            next = std::find_if(next, end, [&](const Group &other) {
                return !other.prefix.starts_with(each->prefix);
            });
            lay_out_layer(each, next);
            continue;
        }
        const std::string words = title_of(each->prefix.substr(prefix_length));
        // A source has the prefix of the emitter or field before it.
        const bool repeats = std::any_of(
            groups.data(), each, [&](const Group &other) { return other.prefix == each->prefix; });
        if (open(repeats ? words + ' ' + each->table->noun : words, each, next)) {
            Groups inner;
            lay_out_rows(*each, each->prefix.size(), inner);
            lay_out_groups(inner, prefix_length);
        }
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
    shown = &show;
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
        Groups inner;
        lay_out_rows({table, 0, ""}, 0, inner);
        lay_out_groups(inner, 0);
    }
    ImGui::EndChild();
    return apply(show);
}
