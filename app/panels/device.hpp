#pragma once

#include "state/workspace.hpp"

namespace argand::ui {

/// The device in use, and what the current picture cost there.
void draw_timing_strip(Workspace& workspace);
/// Picks the CPU, one of several GPUs, or a remote one.
void draw_device_window(Workspace& workspace);

}  // namespace argand::ui
