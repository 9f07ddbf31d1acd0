#include "widgets/markdown_view.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "editor/view/palette.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

using markdown::Block;
using markdown::Kind;

constexpr float prose_scale = 1.06F;
/// Code shrinks this far to fit its column, and then scrolls.
constexpr float smallest_code_scale = 0.82F;
constexpr std::size_t most_table_columns = 32;

std::vector<editor::Style> styles_of(const Block& block) {
  if (is_one_of(block.language, "fortran f90"))
    return editor::highlight(block.code, editor::Language::fortran_free);
  if (block.language == "c") return editor::highlight(block.code, editor::Language::c);
  if (is_one_of(block.language, "cpp c++ cu cuda toml"))
    return editor::highlight(block.code, editor::Language::cuda);
  return {block.code.size(), editor::Style::plain};
}

void draw_highlighted(const Block& block, float size) {
  const std::vector<editor::Style> styles = styles_of(block);
  const editor::Palette& palette = editor::palette_for_style(ImGui::GetStyle());
  const ImVec2 corner = ImFloor(ImGui::GetCursorScreenPos());
  ImFont* face = font(Face::code);
  ImVec2 pen;
  const char* code = block.code.data();
  for (std::size_t first = 0, end = 0; first < styles.size(); first = end) {
    end = first + 1;
    if (code[first] == '\n') {
      pen = {0, pen.y + size};
      continue;
    }
    while (end < styles.size() && styles[end] == styles[first] && code[end] != '\n') ++end;
    ImGui::GetWindowDrawList()->AddText(face, size, corner + pen, palette.of(styles[first]),
                                        code + first, code + end);
    pen.x += face->CalcTextSizeA(size, FLT_MAX, 0, code + first, code + end).x;
  }
}

void draw_code_block(const Block& block) {
  const ImVec2 padding{em(0.5F), em(0.4F)};
  const float room = ImGui::GetContentRegionAvail().x - 2 * padding.x;
  const auto extent = [&](float size) {
    return font(Face::code)->CalcTextSizeA(size, FLT_MAX, 0, block.code.c_str());
  };
  float size = std::round(em(1.1F));
  while (size - 1 >= em(smallest_code_scale) && extent(size).x > room) --size;
  const ImVec2 whole = extent(size);
  const float bar = whole.x > room ? ImGui::GetStyle().ScrollbarSize : 0;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  const bool is_visible = ImGui::BeginChild("code", {0, std::ceil(whole.y + 2 * padding.y + bar)},
                                            ImGuiChildFlags_AlwaysUseWindowPadding,
                                            ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (is_visible) draw_highlighted(block, size);
  ImGui::Dummy(whole);
  if (ImGui::BeginPopupContextWindow()) {
    if (ImGui::MenuItem("Copy")) ImGui::SetClipboardText(block.code.c_str());
    ImGui::EndPopup();
  }
  ImGui::EndChild();
}

TextLook cell_look(bool is_heading) { return {0.95F, colour::text, is_heading}; }

/// Each column gets its longest word, and the rest of the room goes to those that would wrap.
std::vector<float> column_weights(const Block& table, std::size_t count) {
  std::vector<TextWidths> columns(count);
  for (const Block& row : table.children) {
    for (std::size_t i = 0; i < std::min(count, row.children.size()); ++i) {
      const TextWidths cell =
          widths_of(row.children[i].runs, cell_look(&row == table.children.data()));
      columns[i] = {std::max(columns[i].whole, cell.whole),
                    std::max(columns[i].longest_word, cell.longest_word)};
    }
  }
  float spare = ImGui::GetContentRegionAvail().x;
  float wanted = 1;
  for (const TextWidths& column : columns) {
    spare -= column.longest_word + 2 * ImGui::GetStyle().CellPadding.x;
    wanted += column.whole - column.longest_word;
  }
  const float share = std::clamp(spare / wanted, 0.0F, 1.0F);
  std::vector<float> weights;
  weights.reserve(count);
  for (const TextWidths& column : columns)
    weights.push_back(1 + std::lerp(column.longest_word, column.whole, share));
  return weights;
}

}  // namespace

std::string MarkdownView::draw(const std::string& source, const std::filesystem::path& folder) {
  const auto [place, is_new] = parsed_.try_emplace(source);
  if (is_new) place->second = markdown::parse(source);
  folder_ = folder;
  draw_blocks(place->second);
  return std::exchange(clicked_, {});
}

void MarkdownView::forget() {
  parsed_.clear();
  pictures_.clear();
}

void MarkdownView::draw_blocks(std::span<const Block> blocks) {
  for (const Block& block : blocks) {
    if (&block != blocks.data()) {
      ImGui::SetCursorPosY(ImGui::GetCursorPosY() +
                           std::round(em(block.kind == Kind::heading ? 0.7F : 0.2F)));
    }
    ImGui::PushID(&block);
    draw_block(block);
    ImGui::PopID();
  }
}

void MarkdownView::draw_block(const Block& block) {
  switch (block.kind) {
    case Kind::paragraph: draw_text(block.runs, {prose_scale, colour::text}); break;
    case Kind::heading:
      draw_text(block.runs, {std::max(prose_scale, 1.6F - 0.2F * static_cast<float>(block.number)),
                             colour::text, true});
      break;
    case Kind::code: draw_code_block(block); break;
    case Kind::quote: {
      const ImVec2 top = ImGui::GetCursorScreenPos();
      ImGui::Indent(em(0.9F));
      draw_blocks(block.children);
      ImGui::Unindent(em(0.9F));
      const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y;
      ImGui::GetWindowDrawList()->AddRectFilled(top, {top.x + em(0.2F), bottom}, colour::accent);
      break;
    }
    case Kind::list: draw_list(block); break;
    case Kind::table: draw_table(block); break;
    case Kind::rule: ImGui::Separator(); break;
    case Kind::item:
    case Kind::row: draw_blocks(block.children); break;
  }
}

void MarkdownView::draw_text(std::span<const markdown::Run> runs, const TextLook& look) {
  while (!runs.empty()) {
    const auto picture =
        std::ranges::find_if(runs, [](const auto& run) { return !run.picture.empty(); });
    if (picture != runs.begin()) {
      if (std::string link = draw_runs({runs.begin(), picture}, look); !link.empty())
        clicked_ = std::move(link);
    }
    if (picture == runs.end()) return;
    draw_picture(*picture);
    runs = {picture + 1, runs.end()};
  }
}

void MarkdownView::draw_picture(const markdown::Run& run) {
  const auto [place, is_new] = pictures_.try_emplace(folder_ / run.picture);
  Picture& picture = place->second;
  try {
    if (is_new) picture.texture.load(read_png(place->first));
  } catch (const Error& error) {
    picture.problem = error.what();
  }
  if (picture.problem.empty()) {
    const ImVec2 pixels(static_cast<float>(picture.texture.width()),
                        static_cast<float>(picture.texture.height()));
    const float room = ImGui::GetContentRegionAvail().x;
    const ImVec2 size = ImFloor(pixels * std::min({room / pixels.x, em(22) / pixels.y, em(0.1F)}));
    ImGui::SetCursorPosX(std::floor(ImGui::GetCursorPosX() + (room - size.x) / 2));
    ImGui::Image(picture.texture.name(), size);
    landmark("figure " + run.picture);
  } else {
    wrapped(picture.problem, colour::warning);
  }
  if (!run.text.empty()) draw_run({run.text}, {0.93F, colour::dim});
}

void MarkdownView::draw_list(const Block& list) {
  int number = list.number;
  for (const Block& item : list.children) {
    const float top = ImGui::GetCursorPosY();
    draw_run({list.number < 0 ? " •" : formatted("{}.", number++)}, {prose_scale, colour::dim});
    if (item.children.empty()) continue;
    ImGui::SetCursorPosY(top);
    ImGui::Indent(em(1.4F));
    draw_blocks(item.children);
    ImGui::Unindent(em(1.4F));
  }
}

void MarkdownView::draw_table(const Block& table) {
  if (table.children.empty()) return;
  const std::size_t count = std::min(table.children.front().children.size(), most_table_columns);
  const std::vector<float> weights = column_weights(table, count);
  if (count == 0 || !ImGui::BeginTable("table", static_cast<int>(count),
                                       ImGuiTableFlags_BordersH | ImGuiTableFlags_PadOuterX))
    return;
  for (const float weight : weights)
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, weight);
  for (const Block& row : table.children) {
    const bool is_heading = &row == table.children.data();
    ImGui::TableNextRow(is_heading ? ImGuiTableRowFlags_Headers : ImGuiTableRowFlags_None);
    for (const Block& cell : std::span(row.children).first(std::min(count, row.children.size()))) {
      ImGui::TableNextColumn();
      draw_text(cell.runs, cell_look(is_heading));
    }
  }
  ImGui::EndTable();
}

}  // namespace argand::ui
