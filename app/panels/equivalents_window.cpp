#include <vector>

#include "panels/porting.hpp"
#include "tools/draft/draft.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

struct Spelling {
  const char* heading;
  std::string_view Equivalent::* text;
};

/// The original's language, or all three if there is none, and then the sketch's.
std::vector<Spelling> spellings_for(const OriginalDocument* original) {
  const bool all = original == nullptr || !original->has_text();
  const bool is_c = !all && original->language() == HostLanguage::c;
  const bool is_cpp = !all && original->language() == HostLanguage::cpp;
  std::vector<Spelling> spellings;
  if (!is_c && !is_cpp) spellings.push_back({"Fortran", &Equivalent::fortran});
  if (all || is_c) spellings.push_back({"C99", &Equivalent::c});
  if (all || is_cpp) spellings.push_back({"C++", &Equivalent::cpp});
  spellings.push_back({"Sketch", &Equivalent::sketch});
  return spellings;
}

}  // namespace

void draw_equivalents_window(const Tab& tab, Choices& choices) {
  const auto spellings = spellings_for(tab.original.document.get());
  const int columns = static_cast<int>(spellings.size()) + 1;
  if (!begin_tool_window("Equivalents", choices.show_equivalents, em(columns > 3 ? 62 : 46)))
    return;
  if (ImGui::BeginTable("equivalents", columns,
                        ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame)) {
    for (const Spelling& spelling : spellings) ImGui::TableSetupColumn(spelling.heading);
    ImGui::TableHeadersRow();
    for (const Equivalent& each : equivalents()) {
      for (const Spelling& spelling : spellings) {
        ImGui::TableNextColumn();
        const CodeFont font;
        wrapped(each.*spelling.text,
                spelling.text == &Equivalent::sketch ? colour::accent : colour::text);
      }
      wrapped_cell(each.remark, colour::dim);
    }
    ImGui::EndTable();
  }
  ImGui::End();
}

}  // namespace argand::ui
