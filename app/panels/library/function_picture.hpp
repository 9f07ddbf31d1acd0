#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "live/task.hpp"
#include "numbers/grid.hpp"
#include "panels/library/function_reference.hpp"
#include "render/painter.hpp"
#include "session/runtime.hpp"

namespace argand::ui {

/// The plot of an example in the function reference.
class FunctionPicture {
 public:
  FunctionPicture(Runtime& runtime, const Wake& wake);

  /// Fills the rest of the current window, unless that is small or the example is a kernel sketch.
  void draw(const FunctionExample& example, Colouring preferred);
  bool busy() const { return task_.busy(); }

 private:
  struct Request {
    std::string name;
    std::string text;
    int width = 0;
    int height = 0;

    bool operator==(const Request&) const = default;
  };
  struct Sampled {
    std::string name;
    std::string stated_colouring;
    Grid grid;
    std::optional<Array> field;  ///< None for a kernel sketch.
  };

  Painter painter_;
  Texture texture_;
  std::pair<std::shared_ptr<const Sampled>, Colouring> painted_;
  Task<Request, Sampled> task_;
};

}  // namespace argand::ui
