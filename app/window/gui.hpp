#pragma once

#include <functional>

#include "window/native_window.hpp"

namespace argand {

/// Dear ImGui and ImPlot, attached to a window.
class Gui {
 public:
  explicit Gui(const NativeWindow& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void frame(const std::function<void()>& draw) const;

  /// Dear ImGui takes a burst of input a little on each frame, to keep its order.
  static bool has_queued_input();

 private:
  GLFWwindow* window_;
};

}  // namespace argand
