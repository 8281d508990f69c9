// The panel's window, its buttons and keys, and the messages over the picture.
#include "app.h"
#include "input.h"
#include "painter.h"
#include "settings.h"
#include "stats.h"
#include "timeline.h"

#include <SDL3/SDL.h>
#include <imgui.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>

struct app_panel {
    app_show *show;
    Painter painter;
    mote_status uploaded = MOTE_OK;
    Settings settings;
    Timeline timeline;
    bool hidden = false;
    std::string name; // of what is shown, with no folder or extension
    char save_as[1024] = "";
    std::string saved_as; // which Save may write over without being asked twice
    std::string notice;
    double notice_until = 0;
    // Asked for in this round. They wait for the next, when a value being typed has landed.
    bool saving = false, closing = false;
    bool closed = false;
};

namespace {

const float WIDTH = 340;
const float MARGIN = 10;
const double NOTICE_SECONDS = 5;
const ImVec4 ACCENT = {0.36f, 0.62f, 0.95f, 1};
const ImVec4 ERROR_BACKGROUND = {0.45f, 0.08f, 0.10f, 1};
const char *const QUESTION = "unsaved";
const ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove;

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.FontSizeBase = 13;
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowPadding = {MARGIN, MARGIN};
    style.ItemSpacing = {4, 4};
    style.ItemInnerSpacing = {3, 4};
    style.GrabMinSize = 6;
    style.ScrollbarSize = 10;
    style.Colors[ImGuiCol_WindowBg] = {0.09f, 0.10f, 0.12f, 0.94f};
    style.Colors[ImGuiCol_PopupBg] = {0.13f, 0.14f, 0.17f, 1};
    style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5f};
    style.Colors[ImGuiCol_ScrollbarBg] = {};
    style.Colors[ImGuiCol_FrameBg] = {1, 1, 1, 0.07f};
    style.Colors[ImGuiCol_Header] = {1, 1, 1, 0.12f};
    style.Colors[ImGuiCol_Button] = {1, 1, 1, 0.15f};
    style.Colors[ImGuiCol_SliderGrab] = {ACCENT.x, ACCENT.y, ACCENT.z, 0.6f};
    style.Colors[ImGuiCol_CheckMark] = ACCENT;
}

bool exists(const std::string &path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

std::string unused_name(const app_panel &panel, const char *extension) {
    for (int number = 1;; number++) {
        std::string name = panel.name + "-" + std::to_string(number) + extension;
        if (!exists(name)) {
            return name;
        }
    }
}

void tell(app_panel &panel, mote_status status, const std::string &success = "") {
    if (status != MOTE_OK || !success.empty()) {
        panel.notice = status == MOTE_OK ? success : mote_error();
        panel.notice_until = ImGui::GetTime() + NOTICE_SECONDS;
        fprintf(stderr, "mote: %s\n", panel.notice.c_str());
    }
}

void take_screenshot(app_panel &panel) {
    const std::string path = unused_name(panel, ".png");
    tell(panel, app_write_screenshot(panel.show, path.c_str()), "Wrote " + path);
}

std::string effect_path(const app_panel &panel) {
    return std::string(panel.save_as) + (app_names_effect(panel.save_as) ? "" : ".json");
}

bool would_replace(const app_panel &panel) {
    return effect_path(panel) != panel.saved_as && exists(effect_path(panel));
}

void save(app_panel &panel) {
    const std::string path = effect_path(panel);
    const mote_status status =
        panel.show->scene.id
            ? app_show_save(panel.show, path.c_str())
            : mote_fail(MOTE_ERROR_STATE, "Nothing has loaded, so there is nothing to save.");
    panel.saved_as = status == MOTE_OK ? path : panel.saved_as;
    tell(panel, status, "Wrote " + path);
}

uint32_t seed_of(const app_show &show) {
    const mote_scene_context *scene = mote_scene_get_context(show.scene);
    return scene ? scene->seed : 0;
}

// What a button and its key both do.
struct Action {
    const char *label, *key_name;
    ImGuiKeyChord key;
    void (*run)(app_panel &panel);
};

const Action PAUSE = {"Pause", "Space", ImGuiKey_Space,
                      [](app_panel &panel) { panel.show->paused = !panel.show->paused; }};
const Action STEP = {"Step", "Right arrow", ImGuiKey_RightArrow,
                     [](app_panel &panel) { tell(panel, app_show_step(panel.show)); }};
const Action BACK = {"Back", "Left arrow", ImGuiKey_LeftArrow,
                     [](app_panel &panel) { tell(panel, app_show_step_back(panel.show)); }};
const Action RESTART = {"Restart", "Home", ImGuiKey_Home,
                        [](app_panel &panel) { tell(panel, app_show_seek(panel.show, 0)); }};
const Action RESEED = {"Reseed", "R", ImGuiKey_R, [](app_panel &panel) {
                           tell(panel, app_show_restart(panel.show, seed_of(*panel.show) + 1));
                       }};
const Action SCREENSHOT = {"Screenshot", "P", ImGuiKey_P, take_screenshot};
const Action STATS = {"Stats", "T", ImGuiKey_T,
                      [](app_panel &panel) { panel.show->options.stats ^= true; }};
const Action SAVE = {"Save", "Ctrl+S", KEY_SAVE, save};

void button(app_panel &panel, const Action &action, float width, const char *label = nullptr) {
    const std::string text = std::string(label ? label : action.label) + "###" + action.label;
    if (ImGui::Button(text.c_str(), {width, 0})) {
        action.run(panel);
    }
    ImGui::SetItemTooltip("%s", action.key_name);
}

bool keys_are_taken() {
    return ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void follow_keys(app_panel &panel, SDL_Window *window) {
    if (keys_are_taken()) {
        return;
    }
    for (const Action *action : {&PAUSE, &STEP, &BACK, &RESTART, &RESEED, &SCREENSHOT, &STATS}) {
        const ImGuiInputFlags repeat =
            action == &STEP || action == &BACK ? ImGuiInputFlags_Repeat : 0;
        if (panel.show->scene.id &&
            ImGui::Shortcut(action->key, ImGuiInputFlags_RouteAlways | repeat)) {
            action->run(panel);
        }
    }
    panel.hidden ^= ImGui::IsKeyPressed(ImGuiKey_H, false);
    if (ImGui::IsKeyPressed(ImGuiKey_F11, false)) {
        SDL_SetWindowFullscreen(window, !(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN));
    }
}

void lay_out_question(app_panel &panel) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({size.x / 2, size.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::min(WIDTH, size.x), 0});
    if (!ImGui::BeginPopupModal(QUESTION, nullptr, FIXED)) {
        return;
    }
    ImGui::TextColored(ACCENT, "Save your changes before closing?");
    ImGui::TextWrapped(would_replace(panel) ? "They will replace %s." : "They will go to %s.",
                       effect_path(panel).c_str());
    ImGui::Spacing();
    const float third =
        (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    const auto chosen = [&](const char *label, ImGuiKey key) {
        const bool clicked = ImGui::Button(label, {third, 0});
        ImGui::SameLine();
        return clicked || ImGui::IsKeyPressed(key, false);
    };
    const bool saves =
        chosen("Save (Enter)", ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
    const bool discards = chosen("Discard (D)", ImGuiKey_D);
    if (saves) {
        save(panel);
    }
    panel.closed = discards || !app_show_is_unsaved(panel.show);
    if (chosen("Cancel (Esc)", ImGuiKey_Escape) || saves) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

// At the end of a round. `escaped` is for an Escape that no field or popup took.
void follow_requests(app_panel &panel, bool escaped) {
    if (std::exchange(panel.saving, ImGui::IsKeyPressed(KEY_SAVE, false))) {
        save(panel);
    }
    if (std::exchange(panel.closing, escaped || ImGui::IsKeyPressed(KEY_CLOSE, false))) {
        panel.closed = !app_show_is_unsaved(panel.show);
        ImGui::OpenPopup(QUESTION);
    }
    if (panel.saving || panel.closing) {
        leave_field();
    }
    lay_out_question(panel);
}

void follow_pointer(app_show &show) {
    const ImGuiIO &io = ImGui::GetIO();
    app_gesture gesture = {.zoom = io.WantCaptureMouse ? 0 : io.MouseWheel,
                           .height = io.DisplaySize.y};
    for (const int each :
         {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
        const bool held = ImGui::IsMouseDown(each) && !ImGui::IsMouseClicked(each);
        if ((held || ImGui::IsMouseReleased(each)) && !io.MouseDownOwned[each]) {
            const bool turns = each == ImGuiMouseButton_Left && !io.KeyShift;
            (turns ? gesture.turn : gesture.pan) = {io.MouseDelta.x, io.MouseDelta.y};
        }
    }
    app_orbit(&show, &gesture);
}

void lay_out_times(const app_times &times) {
    ImGui::Text("%3.0f fps   CPU %5.2f ms  ", times.frame > 0 ? 1000 / times.frame : 0, times.cpu);
    ImGui::SameLine();
    if (times.gpu >= 0) {
        ImGui::Text("GPU %5.2f ms", times.gpu);
    } else {
        ImGui::TextDisabled("GPU not timed");
    }
}

void lay_out_controls(app_panel &panel) {
    app_show &show = *panel.show;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float quarter = (ImGui::GetContentRegionAvail().x - 3 * gap) / 4;
    button(panel, PAUSE, quarter, show.paused ? "Play" : nullptr);
    for (const Action *action : {&STEP, &RESTART, &RESEED}) {
        ImGui::SameLine();
        button(panel, *action, quarter);
    }

    ImGui::SetNextItemWidth(2 * quarter + gap);
    ImGui::SliderFloat("##speed", &show.speed, 0.02f, 4, "speed %.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(2 * quarter + gap);
    uint32_t seed = seed_of(show);
    if (ImGui::DragScalar("##seed", ImGuiDataType_U32, &seed, 0.1f, nullptr, nullptr, "seed %u")) {
        tell(panel, app_show_restart(&show, seed));
    }

    ImGui::SetNextItemWidth(2 * quarter + gap);
    ImGui::InputText("##file", panel.save_as, sizeof panel.save_as,
                     ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SetItemTooltip("The effect file to save");
    ImGui::SameLine();
    button(panel, SAVE, quarter, would_replace(panel) ? "Replace" : nullptr);
    ImGui::SameLine();
    if (ImGui::Button("Revert", {quarter, 0})) {
        app_show_revert(&show);
    }
    ImGui::SetItemTooltip("Load the files again, without the values set here");
    button(panel, SCREENSHOT, 2 * quarter + gap);
    ImGui::SameLine();
    button(panel, STATS, 2 * quarter + gap, show.options.stats ? "Hide stats" : "Show stats");
}

void lay_out_panel(app_panel &panel, const app_times &times) {
    ImGui::SetNextWindowPos({MARGIN, MARGIN});
    ImGui::SetNextWindowSize({WIDTH, 0});
    ImGui::Begin("panel", nullptr, FIXED);
    ImGui::TextColored(ACCENT, "%s", panel.name.c_str());
    lay_out_times(times);
    ImGui::BeginDisabled(!panel.show->scene.id);
    lay_out_controls(panel);
    ImGui::EndDisabled();
    ImGui::TextDisabled(app_can_orbit(panel.show) ? "H hides this. Drag to orbit, scroll to zoom."
                                                  : "H hides this.");
    ImGui::Separator();
    if (panel.show->options.stats) {
        lay_out_stats(times.stats, mote_renderer_get_info(panel.show->gpu)->has_timestamps, ACCENT);
        ImGui::Separator();
    }
    tell(panel, panel.settings.lay_out(*panel.show));
    ImGui::End();
}

// Of what lies beside the panel.
float left_edge(const app_panel &panel) {
    const bool narrow = ImGui::GetIO().DisplaySize.x < 1.5f * WIDTH;
    return panel.hidden || narrow ? MARGIN : WIDTH + 2 * MARGIN;
}

// Beside the panel, along the top or the bottom.
void lay_out_message(const app_panel &panel, const char *text, bool error) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float left = left_edge(panel);
    const float bottom = size.y - MARGIN - (panel.hidden ? 0 : Timeline::height() + MARGIN);
    ImGui::SetNextWindowPos({left, error ? MARGIN : bottom}, 0, {0, error ? 0.0f : 1.0f});
    ImGui::SetNextWindowSize({size.x - left - MARGIN, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg,
                          error ? ERROR_BACKGROUND : ImGui::GetStyleColorVec4(ImGuiCol_WindowBg));
    ImGui::Begin(error ? "error" : "notice", nullptr,
                 FIXED | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::TextWrapped("%s", text);
    ImGui::End();
    ImGui::PopStyleColor();
}

void lay_out(app_panel &panel, const app_times &times) {
    app_show &show = *panel.show;
    show.scrubbing = false;
    if (!panel.hidden) {
        lay_out_panel(panel, times);
    }
    if (!panel.hidden && show.scene.id) {
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        const float left = left_edge(panel);
        tell(panel, panel.timeline.lay_out(show, left, size.y - MARGIN, size.x - left - MARGIN));
    }
    if (*show.error || *show.fault) {
        lay_out_message(panel, *show.error ? show.error : show.fault, true);
    }
    if (ImGui::GetTime() < panel.notice_until) {
        lay_out_message(panel, panel.notice.c_str(), false);
    } else if (show.dropped.births > 0 && !panel.hidden) {
        lay_out_message(panel, app_describe_dropped(&show.dropped).text, false);
    }
}

} // namespace

app_panel *app_panel_create(app_show *show) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.Fonts->AddFontDefaultVector();
    set_style();
    connect_clipboard();
    auto *panel = new app_panel{show};
    const app_options &options = show->options;
    panel->name = std::filesystem::path(options.words[options.word_count - 1]).stem().string();
    SDL_strlcpy(panel->save_as, unused_name(*panel, ".json").c_str(), sizeof panel->save_as);
    return panel;
}

void app_panel_destroy(app_panel *panel) {
    if (panel) {
        delete panel;
        ImGui::DestroyContext();
    }
}

mote_status app_panel_start(app_panel *panel) {
    return panel->painter.start(panel->show->gpu);
}

bool app_panel_take_event(const SDL_Event *event, void *) {
    return forward_event(*event);
}

// Dear ImGui takes one change of a key or button in a round, so that it sees a quick click. Running
// rounds until none waits keeps the panel from falling behind a slow scene.
bool app_panel_update(app_panel *panel, mote_window window, const mote_window_frame *frame,
                      const app_times *times) {
    mote_window_frame round = *frame;
    do {
        begin_gui_frame(mote_window_sdl(window), round);
        const bool escaped = !keys_are_taken() && ImGui::IsKeyPressed(ImGuiKey_Escape, false);
        follow_keys(*panel, mote_window_sdl(window));
        follow_pointer(*panel->show);
        lay_out(*panel, *times);
        follow_requests(*panel, escaped);
        ImGui::Render();
        round.dt = 0;
    } while (!panel->closed && (events_are_waiting() || panel->saving || panel->closing));
    panel->uploaded = panel->painter.upload(*ImGui::GetDrawData());
    return !panel->closed;
}

bool app_panel_wait(app_panel *panel, mote_window window) {
    if (close_is_waiting() && app_show_is_unsaved(panel->show)) {
        SDL_RestoreWindow(mote_window_sdl(window)); // to ask
        return true;
    }
    return !close_is_waiting();
}

mote_status app_panel_draw(app_panel *panel, mote_render_pass pass) {
    MOTE_TRY(panel->uploaded);
    return panel->painter.draw(*ImGui::GetDrawData(), pass);
}
