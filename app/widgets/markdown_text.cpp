#include "widgets/markdown_text.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

constexpr float prose_line_spacing = 1.3F;

/// Part of a word, in one style. A line may end only after a piece that ends with a space.
struct WordPart {
  const markdown::Run* run;
  std::string_view text;
  ImFont* font;
  float size;
  float width;

  bool ends_word() const { return text.ends_with(' ') || text == "\n"; }
};

Face face_of(const markdown::Run& run, const TextLook& look) {
  if (run.is_code) return Face::code;
  if (run.is_strong || look.is_strong) return Face::bold;
  return run.is_emphasised ? Face::italic : Face::regular;
}

std::vector<WordPart> pieces_of(std::span<const markdown::Run> runs, const TextLook& look) {
  std::vector<WordPart> pieces;
  for (const markdown::Run& run : runs) {
    ImFont* face = font(face_of(run, look));
    const float size = std::round(em(look.scale * (run.is_code ? 1.08F : 1)));
    for (std::string_view rest = run.text; !rest.empty();) {
      const std::string_view part = rest.substr(0, std::min(rest.find(' '), rest.size() - 1) + 1);
      rest.remove_prefix(part.size());
      const float width =
          face->CalcTextSizeA(size, FLT_MAX, 0, part.data(), part.data() + part.size()).x;
      pieces.push_back({&run, part, face, size, width});
    }
  }
  return pieces;
}

float word_width(std::span<const WordPart> from) {
  float width = 0;
  for (const WordPart& piece : from) {
    width += piece.width;
    if (piece.ends_word()) break;
  }
  return width;
}

/// Returns whether it is a link that was clicked.
bool draw_piece(const WordPart& piece, ImVec2 at, ImVec2 size, float baseline, ImU32 tint) {
  const markdown::Run& run = *piece.run;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (run.is_code) tint = colour::inline_code;
  if (!run.link.empty()) tint = colour::accent;
  const float top = std::round(at.y + baseline - piece.font->GetFontBaked(piece.size)->Ascent);
  canvas.AddText(piece.font, piece.size, {at.x, top}, tint, piece.text.data(),
                 piece.text.data() + piece.text.size(), piece.width > size.x ? size.x : 0);
  if (run.link.empty() || !ImGui::IsWindowHovered() || !ImGui::IsMouseHoveringRect(at, at + size))
    return false;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  ImGui::SetTooltip("%s", run.link.c_str());
  return ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

}  // namespace

std::string draw_runs(std::span<const markdown::Run> runs, const TextLook& look) {
  const std::vector<WordPart> pieces = pieces_of(runs, look);
  const ImVec2 corner = ImFloor(ImGui::GetCursorScreenPos());
  const float room = std::max(ImGui::GetContentRegionAvail().x, em(1));
  const float line = std::round(em(look.scale * prose_line_spacing));
  std::string clicked;
  ImVec2 pen;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const WordPart& piece = pieces[i];
    const bool starts_word = i == 0 || pieces[i - 1].ends_word();
    const float needed = starts_word ? word_width(std::span(pieces).subspan(i)) : piece.width;
    const bool overflows = pen.x > 0 && piece.text != " " && pen.x + needed > room + em(0.25F);
    if (piece.text == "\n" || overflows) pen = {0, pen.y + line};
    if (piece.text == "\n") continue;
    // A word that is wider than the column is broken where it must be.
    const float width = std::min(piece.width, room + em(0.5F));
    if (draw_piece(piece, corner + pen, {width, line}, em(look.scale * 0.95F), look.tint))
      clicked = piece.run->link;
    if (piece.width > width) pen.y += std::floor(piece.width / width) * piece.size;
    pen.x += width;
  }
  ImGui::Dummy({room, pen.y + line});
  return clicked;
}

TextWidths widths_of(std::span<const markdown::Run> runs, const TextLook& look) {
  const std::vector<WordPart> pieces = pieces_of(runs, look);
  TextWidths widths;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    widths.whole += pieces[i].width;
    widths.longest_word = std::max(widths.longest_word, word_width(std::span(pieces).subspan(i)));
  }
  return widths;
}

}  // namespace argand::ui
