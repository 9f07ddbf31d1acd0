#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "render/painter.hpp"
#include "widgets/markdown_text.hpp"

namespace argand::ui {

/// Draws Markdown in the current window. It keeps what it has parsed and the pictures it has read.
class MarkdownView {
 public:
  /// Pictures are PNG files in `folder`. Returns the link that was clicked, if any.
  std::string draw(const std::string& source, const std::filesystem::path& folder = {});
  void draw_table(const markdown::Block& table);
  /// Lets go of what is kept, so that changed pictures are read again.
  void forget();

 private:
  struct Picture {
    Texture texture;
    std::string problem;
  };

  void draw_blocks(std::span<const markdown::Block> blocks);
  void draw_block(const markdown::Block& block);
  void draw_text(std::span<const markdown::Run> runs, const TextLook& look);
  void draw_picture(const markdown::Run& run);
  void draw_list(const markdown::Block& list);

  std::map<std::string, std::vector<markdown::Block>> parsed_;
  std::map<std::filesystem::path, Picture> pictures_;
  std::filesystem::path folder_;
  std::string clicked_;
};

}  // namespace argand::ui
