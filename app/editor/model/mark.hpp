#pragma once

#include <string>

namespace argand::editor {

/// A compiler's error or warning, shown in the text.
struct Mark {
  int line;    ///< From 1.
  int column;  ///< From 1, in bytes. 0 marks the whole line.
  bool is_error;
  std::string message;
};

}  // namespace argand::editor
