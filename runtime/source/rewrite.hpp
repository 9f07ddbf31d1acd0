#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>
#include "base/diagnostic.hpp"

namespace argand {

/// A sketch's text with some tokens replaced. Lines stay as they were.
class Rewrite {
 public:
  struct Edit {
    std::size_t offset;
    std::size_t length;
    std::string replacement;
  };

  Rewrite() = default;
  /// `edits` are in order and don't overlap.
  Rewrite(std::string original, std::vector<Edit> edits);

  const std::string& text() const { return text_; }
  const std::string& original() const { return original_; }

  /// The same with `more` edits of the original, which overlap none of its own.
  Rewrite with(std::vector<Edit> more) const;

  /// Where an offset of the original has moved to.
  std::size_t moved(std::size_t offset) const;

  /// The user's own position for one in the new text.
  Position original_position(Position position) const;

 private:
  std::string original_;
  std::vector<Edit> edits_;
  std::string text_;
};

}  // namespace argand
