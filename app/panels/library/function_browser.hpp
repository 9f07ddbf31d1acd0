#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "panels/library/function_picture.hpp"
#include "panels/library/function_reference.hpp"

namespace argand::ui {

/// The searchable function reference. It reads nothing until it is drawn.
class FunctionBrowser {
 public:
  FunctionBrowser(Runtime& runtime, const Wake& wake) : picture_(runtime, wake) {}

  /// Fills the rest of the current window. Returns the example that the user asked to try.
  std::optional<FunctionExample> draw(Colouring preferred);
  bool busy() const { return picture_.busy(); }

 private:
  void load();
  void draw_list(const std::vector<const FunctionEntry*>& found, bool follow_selection);

  bool is_loaded_ = false;
  std::vector<FunctionEntry> functions_;
  std::string problem_;
  std::string query_;
  std::size_t selected_ = 0;  ///< Among those that the query finds.
  FunctionPicture picture_;
};

}  // namespace argand::ui
