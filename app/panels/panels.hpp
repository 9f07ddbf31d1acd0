#pragma once

#include "state/workspace.hpp"

/// The panels that keep no state of their own. Each has its own file.
namespace argand::ui {

/// The current sketch's messages, parameters and switches, under the editor.
void draw_sketch_controls(Workspace& workspace);

/// The device, and what the current picture cost.
void draw_timing_strip(Workspace& workspace);
/// Picks the CPU, one of several GPUs, or a remote one.
void draw_device_window(Workspace& workspace);

void draw_errors_panel(Workspace& workspace);
void draw_compare_panel(const Workspace& workspace);
void draw_probe_panel(Workspace& workspace);

}  // namespace argand::ui
