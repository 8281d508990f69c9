// The panel's list of parameters, made from the scene's table.
#ifndef APP_PANEL_SETTINGS_H
#define APP_PANEL_SETTINGS_H

#include "app.h"

#include <imgui.h>

#include <string>
#include <vector>

class Settings {
  public:
    // Fails if the user gave a value that the scene refuses.
    mote_status lay_out(app_show &show);

  private:
    struct Group {
        const mote_param_table *table;
        size_t offset;
        std::string prefix;
    };

    using Groups = std::vector<Group>;

    bool open(const std::string &title, const Group *first, const Group *end) const;
    void lay_out_groups(const Groups &groups, size_t prefix_length);
    void lay_out_layer(const Group *first, const Group *end);
    void lay_out_rows(const Group &group, size_t prefix_length, Groups &inner);
    void lay_out_row(const mote_param_place &place, const char *label);
    bool matches(const Group &group) const;
    mote_status apply(app_show &show);

    const app_show *shown = nullptr;
    const mote_param_table *table = nullptr;
    ImGuiTextFilter filter;
    // The controls write to a copy of the scene's values, which goes through the scene's checks.
    std::vector<max_align_t> draft;
    struct Change {
        std::string name, text;
        bool live, applied;
    } change = {};
};

#endif
