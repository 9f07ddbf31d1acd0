#include "panels/library/function_browser.hpp"

#include <algorithm>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "widgets/widgets.hpp"

namespace argand::ui {
namespace {

void draw_function_fact(std::string_view heading, const std::string& words) {
  if (words.empty()) return;
  ImGui::Spacing();
  text(heading, colour::dim);
  wrapped(words);
}

/// Returns whether the user asked to try it.
bool draw_function_page(const FunctionEntry& entry) {
  heading(entry.name, 1.3F);
  {
    const CodeFont code;
    wrapped(entry.signature, colour::accent);
  }
  ImGui::Spacing();
  wrapped(entry.meaning);
  draw_function_fact("Cuts and special values", entry.cuts);
  draw_function_fact("Error", entry.bound);
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::Spacing();
  const bool is_tried = primary_button("Try it", "Open this example as a sketch.");
  ImGui::SameLine(0, em(1));
  const CodeFont code;
  wrapped(trim(entry.code), colour::inline_code);
  return is_tried;
}

}  // namespace

void FunctionBrowser::load() {
  is_loaded_ = true;
  try {
    functions_ = load_functions();
  } catch (const SourceError& error) {
    problem_ = to_text(error.diagnostics());
  } catch (const Error& error) {
    problem_ = error.what();
  }
}

void FunctionBrowser::draw_list(const std::vector<const FunctionEntry*>& found,
                                bool follow_selection) {
  for (std::size_t i = 0; i < found.size(); ++i) {
    const FunctionEntry& entry = *found[i];
    if (query_.empty() && (i == 0 || found[i - 1]->family != entry.family)) {
      if (i != 0) ImGui::Spacing();
      text(entry.family, colour::dim);
    }
    {
      const CodeFont code;
      if (ImGui::Selectable((" " + entry.name).c_str(), i == selected_)) selected_ = i;
    }
    if (follow_selection && i == selected_) ImGui::SetScrollHereY();
    if (!ImGui::IsItemVisible()) continue;
    landmark("function " + entry.name, entry.meaning);
  }
}

std::optional<FunctionExample> FunctionBrowser::draw(Colouring preferred) {
  if (!is_loaded_) load();
  if (!problem_.empty()) {
    wrapped(problem_, colour::error);
    return std::nullopt;
  }
  ImGui::SetNextItemWidth(-1);
  const std::string query_before = query_;
  bool is_tried =
      search_field("Search the functions", "Search by name or meaning: gamma, root, cut", query_);
  tooltip("Up and Down choose a function, and Enter tries it.");
  const std::size_t selected_before = selected_;
  if (query_ != query_before) selected_ = 0;
  if (ImGui::IsItemActive()) {
    if (ImGui::IsKeyPressed(ImGuiKey_DownArrow)) ++selected_;
    if (ImGui::IsKeyPressed(ImGuiKey_UpArrow) && selected_ > 0) --selected_;
  }

  const std::vector<const FunctionEntry*> found = search_functions(functions_, query_);
  if (found.empty()) {
    wrapped("No function has all of those words.", colour::dim);
    return std::nullopt;
  }
  selected_ = std::min(selected_, found.size() - 1);
  if (ImGui::BeginChild("names", {em(11.5F), 0}, ImGuiChildFlags_AlwaysUseWindowPadding))
    draw_list(found, selected_ != selected_before || query_ != query_before);
  ImGui::EndChild();
  ImGui::SameLine();
  if (ImGui::BeginChild("page", {}, ImGuiChildFlags_AlwaysUseWindowPadding,
                        ImGuiWindowFlags_NoBackground)) {
    is_tried = draw_function_page(*found[selected_]) || is_tried;
    picture_.draw(found[selected_]->example, preferred);
  }
  ImGui::EndChild();
  return is_tried ? std::optional(found[selected_]->example) : std::nullopt;
}

}  // namespace argand::ui
