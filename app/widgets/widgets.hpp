#pragma once

#include <imgui.h>

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

#include "numbers/scalar.hpp"
#include "render/image.hpp"
#include "widgets/theme.hpp"

/// Small controls that several panels use.
namespace argand::ui {

/// For a child window that only lays out others.
constexpr ImGuiWindowFlags plain_pane = ImGuiWindowFlags_NoBackground |
                                        ImGuiWindowFlags_NoScrollbar |
                                        ImGuiWindowFlags_NoScrollWithMouse;

void text(std::string_view words, ImU32 tint = colour::text);
void wrapped(std::string_view words, ImU32 tint = colour::text);
// The same, in a table's next cell.
void text_cell(std::string_view words, ImU32 tint = colour::text);
void wrapped_cell(std::string_view words, ImU32 tint = colour::text);
/// A name and its value, in a table's next two cells.
void value_row(std::string_view name, std::string_view value, std::string_view help = {});
/// Text on the baseline of the framed controls beside it, which follow on the same line.
void label(std::string_view words, float next_width = 0);

/// For the last item.
void tooltip(std::string_view words, std::string_view keys = {});

bool button(const char* name, std::string_view help = {});
/// The one that the user most likely wants next.
bool primary_button(const char* name, std::string_view help = {});

/// Lit while `is_on`. Returns whether it was pressed.
bool toggle_button(const char* name, bool is_on, std::string_view help = {});
float button_width(const char* name);
/// Of buttons that touch.
float row_width(std::initializer_list<const char*> names);

/// Goes on beside the last item if `width` fits there, and else under it.
void same_line_if_room(float width, float gap);
/// The same, against the right edge.
void same_line_at_right(float width);

/// Bold, and so many times the size of text.
void heading(std::string_view words, float scale = 1);

bool begin_menu(const std::string& name);
bool menu_item(const std::string& name, std::string_view help = {}, const char* keys = nullptr);

/// Buttons in a row, one of which is on. Returns whether `index` changed.
bool segmented(std::initializer_list<const char*> names, int& index, std::string_view help = {});

template <class Choice>
bool segmented(std::initializer_list<const char*> names, Choice& choice,
               std::string_view help = {}) {
  int index = static_cast<int>(choice);
  const bool changed = segmented(names, index, help);
  choice = static_cast<Choice>(index);
  return changed;
}

/// A field for a complex number. Returns true while what is typed is one, and has changed `value`.
bool complex_input(const char* id, Point& value, const std::string& shown);

/// A field that changes `value`, and returns true, only once the user has left it.
bool text_field(const char* id, const char* hint, std::string& value);

/// Takes the keyboard when it comes into sight, and keeps it through Up and Down. Returns whether
/// Enter was pressed.
bool search_field(const char* name, const char* hint, std::string& query);

/// Starts a table with these headings, whose last column takes the room that is left.
bool begin_report_table(const char* id, std::initializer_list<const char*> headings);

/// Starts a window that floats over the rest while `is_shown`. If true, call ImGui::End.
bool begin_tool_window(const char* title, bool& is_shown, float width, bool is_centred = false);

/// Starts a question in the middle of the window, if it is open. If true, call ImGui::EndPopup.
bool begin_modal(const char* title, float width);

/// Text over a picture, on a dark patch. `anchor` is which point of it, from 0 to 1, lies at `at`.
void badge(ImVec2 at, ImVec2 anchor, std::string_view words, ImU32 tint = colour::text);

/// A ring around a value that failed a check, with its label kept inside the clip rectangle.
void mark_wrong_value(ImVec2 at, const std::string& words);

/// `words`, cut short with an ellipsis if they are wider than `width`.
std::string fitted(std::string words, float width);

inline ImU32 to_colour(Rgb rgb) { return IM_COL32(rgb.red, rgb.green, rgb.blue, 255); }

/// Where named controls lie on this frame, as x, y, width and height, for the state report.
std::map<std::string, ImVec4>& landmarks();
/// Names the last item, and gives it a tooltip if there is `help`.
void landmark(const std::string& name, std::string_view help = {});

}  // namespace argand::ui
