#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// GitHub's Markdown, as a tree that is easy to draw. It knows nothing of Dear ImGui.
namespace argand::markdown {

/// Text in one style. A line break is "\n".
struct Run {
  std::string text;
  bool is_strong = false;
  bool is_emphasised = false;
  bool is_code = false;
  std::string link;
  std::string picture;  ///< Its file. The text is then its description.
};

enum class Kind : std::uint8_t {
  paragraph,
  heading,
  code,
  quote,
  list,
  item,
  table,  ///< Its first row holds the headings.
  row,
  rule,
};

struct Block {
  Kind kind = Kind::paragraph;
  int number = 0;  ///< A heading's level, or a numbered list's first number. -1 for bullets.
  std::vector<Run> runs;
  std::string code;
  std::string language;
  std::vector<Block> children;
};

/// Any text is accepted. HTML is shown as it was typed, but for comments.
std::vector<Block> parse(std::string_view text);

}  // namespace argand::markdown
