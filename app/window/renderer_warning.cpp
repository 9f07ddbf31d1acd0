#include "window/renderer_warning.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace argand {

// The window can't mend this. The driver reports no reset, reading a pixel back to find out can
// hang too, and a new context in the same process soon fails again.
std::string renderer_warning(std::string_view renderer) {
  if (!renderer.starts_with("NVIDIA")) return "";
  if (!contains(renderer, "H100") && !contains(renderer, "H200")) return "";
  return formatted(
      "{} draws the window, and stops drawing once any CUDA program on it uses a bad pointer. "
      "Draw with Mesa (set __GLX_VENDOR_LIBRARY_NAME=mesa), or on another computer with --remote.",
      renderer.substr(0, renderer.find('/')));
}

}  // namespace argand
