#include "source/rewrite.hpp"

#include <algorithm>

namespace argand {
Rewrite::Rewrite(std::string original, std::vector<Edit> edits)
    : original_(std::move(original)), edits_(std::move(edits)) {
  std::size_t copied = 0;
  for (const Edit& edit : edits_) {
    text_.append(original_, copied, edit.offset - copied).append(edit.replacement);
    copied = edit.offset + edit.length;
  }
  text_.append(original_, copied);
}

Rewrite Rewrite::with(std::vector<Edit> more) const {
  more.insert(more.end(), edits_.begin(), edits_.end());
  std::ranges::stable_sort(more, {}, &Edit::offset);
  return {original_, std::move(more)};
}

std::size_t Rewrite::moved(std::size_t offset) const {
  std::size_t result = offset;
  for (const Edit& edit : edits_) {
    if (edit.offset < offset) result += edit.replacement.size() - edit.length;
  }
  return result;
}

Position Rewrite::original_position(Position position) const {
  std::size_t offset = offset_of(text_, position);
  for (const Edit& edit : edits_) {
    if (offset <= edit.offset) break;
    const bool inside = offset < edit.offset + edit.replacement.size();
    offset = inside ? edit.offset : offset + edit.length - edit.replacement.size();
  }
  return position_of(original_, offset);
}

}  // namespace argand
