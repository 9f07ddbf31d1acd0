#pragma once

#include "panels/file_actions.hpp"
#include "state/workspace.hpp"

/// The window's share of porting. Each part has its own file, and keeps no state of its own.
namespace argand::ui {

/// The current sketch's original: its name, entry and flags, its editor, and its messages.
void draw_original_pane(Workspace& workspace, FileActions& files, ImVec2 size);

/// The three stages, the counterexample and the causes.
void draw_port_panel(Workspace& workspace, FileActions& files);
/// Its tolerance, on the line of the last item.
void draw_port_choices(Workspace& workspace);

// Each is a window of its own, drawn while its `Choices::show_...` is set.
void draw_layout_window(const Porting& porting, Choices& choices);
void draw_equivalents_window(const Tab& tab, Choices& choices);
void draw_project_export_window(const Porting& porting, Choices& choices);

}  // namespace argand::ui
