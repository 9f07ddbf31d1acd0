#pragma once

#include <algorithm>
#include <cstddef>

namespace argand::editor {

/// The bytes from `begin` up to, but not including, `end`.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool operator==(const Range&) const = default;
};

/// The anchor stays put while Shift or a drag moves the cursor.
struct Selection {
  std::size_t anchor = 0;
  std::size_t cursor = 0;

  Range range() const { return {std::min(anchor, cursor), std::max(anchor, cursor)}; }
  bool empty() const { return anchor == cursor; }
  bool operator==(const Selection&) const = default;
};

}  // namespace argand::editor
