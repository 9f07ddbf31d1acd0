#include "window/native_window.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdlib>

#include "base/errors.hpp"
#include "base/format.hpp"

namespace argand {
namespace {

constexpr std::pair smallest_size{900, 560};
constexpr std::pair largest_default_size{1680, 1000};

std::string last_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

std::pair<int, int> default_size(const Settings& settings) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return {1280, 720};
  int width = 0;
  int height = 0;
  float scale = 1;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
  glfwGetMonitorContentScale(monitor, &scale, nullptr);
  scale = std::max(scale, NativeWindow::least_scale());
  if (const auto& last = settings.window_size)
    return {std::min(width, last->first), std::min(height, last->second)};
  const auto fit = [&](int room, int largest) {
    return std::min(room, static_cast<int>(static_cast<float>(largest) * scale));
  };
  return {fit(width, largest_default_size.first), fit(height, largest_default_size.second)};
}

}  // namespace

NativeWindow::Library::Library() {
  // Otherwise GLFW tries Wayland anyway, whose library prints an error of its own.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_TRUE) return;
  throw Error(formatted(
      "no display ({}). Use a desktop, or ssh -X. The commands run, eval and doctor need none.",
      last_error()));
}

NativeWindow::Library::~Library() { glfwTerminate(); }

NativeWindow::NativeWindow(std::optional<std::pair<int, int>> size, const Settings& settings) {
  const auto [width, height] = size ? *size : default_size(settings);
  glfwWindowHint(GLFW_MAXIMIZED, !size && settings.is_maximised ? GLFW_TRUE : GLFW_FALSE);
  open(std::max(width, smallest_size.first), std::max(height, smallest_size.second));
  glfwSetWindowSizeLimits(handle(), smallest_size.first, smallest_size.second, GLFW_DONT_CARE,
                          GLFW_DONT_CARE);
  glfwSwapInterval(1);
  glfwSetWindowUserPointer(handle(), this);
  glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
    auto& files = static_cast<NativeWindow*>(glfwGetWindowUserPointer(window))->dropped_files_;
    files.insert(files.end(), paths, paths + count);
  });
}

NativeWindow::NativeWindow(Hidden) {
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  open(1, 1);
}

void NativeWindow::open(int width, int height) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  // A desktop finds the icon by these names.
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "argand");
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Argand");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "argand");
  window_ = {glfwCreateWindow(width, height, "Argand", nullptr, nullptr), glfwDestroyWindow};
  if (!window_) {
    throw Error(
        formatted("no window with OpenGL 3.3 ({}). Update the graphics driver, or install Mesa and "
                  "set LIBGL_ALWAYS_SOFTWARE=1.",
                  last_error()));
  }
  glfwMakeContextCurrent(handle());
  renderer_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

float NativeWindow::least_scale() {
  constexpr int rows_of_4k = 2160;
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr || std::min(mode->width, mode->height) < rows_of_4k) return 1;
  float scale = 1;
  glfwGetMonitorContentScale(monitor, &scale, nullptr);
  return scale > 1 ? 1 : 1.75F;
}

void NativeWindow::remember_size(Settings& settings) const {
  settings.is_maximised = glfwGetWindowAttrib(handle(), GLFW_MAXIMIZED) == GLFW_TRUE;
  if (settings.is_maximised) return;
  auto& [width, height] = settings.window_size.emplace();
  glfwGetWindowSize(handle(), &width, &height);
}

void NativeWindow::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle(), title.c_str());
}

// NOLINTNEXTLINE(readability-make-member-function-const): it clears the window's flag
bool NativeWindow::take_close_request() {
  const bool requested = glfwWindowShouldClose(handle()) == GLFW_TRUE;
  glfwSetWindowShouldClose(handle(), GLFW_FALSE);
  return requested;
}

}  // namespace argand
