#pragma once

#include <string>

namespace argand::ui {

/// Hands an http or https address to the desktop. Throws Error for anything else, which might be a
/// program.
void open_in_browser(const std::string& address);

}  // namespace argand::ui
