#include "editor/view/completion_popup.hpp"

namespace argand::editor {
namespace {

constexpr std::size_t most_rows = 6;
constexpr std::string_view accept_hint = "Tab";
constexpr float padding = 3;
constexpr float rounding = 5;

ImVec2 popup_size(std::span<const Suggestion> shown, ImVec2 cell) {
  std::size_t columns = 0;
  for (const Suggestion& each : shown) {
    columns =
        std::max(columns, each.name.size() + std::max(each.origin.size(), accept_hint.size()));
  }
  return {cell.x * static_cast<float>(columns + 5),
          cell.y * static_cast<float>(shown.size()) + 2 * padding};
}

}  // namespace

void draw_completion_popup(const Completion& completion, Box word, const Palette& palette) {
  const std::size_t rows = std::min(completion.suggestions.size(), most_rows);
  if (rows == 0) return;
  const std::size_t first = completion.chosen < rows ? 0 : completion.chosen + 1 - rows;
  const auto shown = std::span(completion.suggestions).subspan(first, rows);
  const ImVec2 cell = Grid::cell_size();
  const ImVec2 size = popup_size(shown, cell);

  // It stays within the editor, since the windows beside it are drawn later and would cover it.
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const Box room{canvas.GetClipRectMin(), canvas.GetClipRectMax()};
  const bool above = word.max.y + size.y > room.max.y && word.min.y - size.y >= room.min.y;
  const ImVec2 min{std::max(room.min.x, std::min(word.min.x - cell.x, room.max.x - size.x)),
                   above ? word.min.y - size.y : word.max.y};
  const ImVec2 max{min.x + size.x, min.y + size.y};
  canvas.AddRectFilled(min, max, palette.panel, rounding);
  canvas.AddRect(min, max, palette.outline, rounding);

  const Grid grid{{min.x + cell.x, min.y + padding}, cell};
  for (std::size_t row = 0; row < rows; ++row) {
    const Suggestion& suggestion = shown[row];
    const ImVec2 corner = grid.corner(static_cast<int>(row), 0);
    const bool chosen = first + row == completion.chosen;
    if (chosen) {
      canvas.AddRectFilled({min.x + padding, corner.y}, {max.x - padding, corner.y + cell.y},
                           palette.idle_selection, padding);
    }
    grid.draw_label(corner, palette.of(suggestion.style), suggestion.name);
    const std::string_view note = chosen ? accept_hint : suggestion.origin;
    grid.draw_label({max.x - cell.x * static_cast<float>(note.size() + 1), corner.y},
                    palette.of(chosen ? Style::plain : Style::comment), note);
  }
}

}  // namespace argand::editor
