#pragma once

#include <imgui.h>

#include <array>
#include <memory>
#include <string>

#include "picture/painter.hpp"
#include "state/workspace.hpp"

namespace argand {
struct OutputReport;
}

namespace argand::ui {

/// The results of a kernel sketch: an array output beside its reference and error, then the
/// table of outputs and the table of launches.
class KernelPanel {
 public:
  void draw(Tab& tab);

 private:
  enum class Curves { parts, polar };

  const OutputReport* choose_output(const KernelRun& run);
  void draw_pictures(const OutputReport& output, ImVec2 size, const std::string& no_reference);
  void draw_curves(const OutputReport& output, ImVec2 size, const std::string& no_reference) const;

  Painter painter_;
  std::array<Texture, 3> textures_;  ///< The value, the reference and the error.
  std::shared_ptr<const KernelRun> run_;
  const OutputReport* painted_ = nullptr;  ///< In `run_`.
  std::string chosen_;
  Curves curves_ = Curves::parts;
  bool log_scale_ = false;
  float tables_height_ = 0;
};

// The tables under the plots. The launches' block sizes can be changed.
void draw_output_table(const KernelRun& run);
void draw_launch_table(const KernelRun& run, Tab& tab);

}  // namespace argand::ui
