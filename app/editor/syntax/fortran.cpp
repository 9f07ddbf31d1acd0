#include "editor/syntax/fortran.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "editor/syntax/characters.hpp"
#include "editor/syntax/vocabulary.hpp"

namespace argand::editor {
namespace {

// Fixed form: a label in five columns, a continuation mark, then the statement up to column 72.
constexpr std::size_t label_width = 5;
constexpr std::size_t fixed_line_width = 72;

/// The length of an operator such as `.and.` at the start of the text, or 0.
std::size_t dotted_operator_length(std::string_view rest) {
  if (!rest.starts_with('.')) return 0;
  const std::size_t end = run_end(rest, 1, is_letter);
  return end > 1 && rest.substr(end).starts_with('.') ? end + 1 : 0;
}

std::size_t number_length(std::string_view rest) {
  std::size_t end = run_end(rest, 0, is_digit);
  // The dot in `1.eq.n` belongs to the operator.
  if (rest.substr(end).starts_with('.') && dotted_operator_length(rest.substr(end)) == 0) ++end;
  end = run_end(rest, end, is_word);
  const char last = to_lower(rest[end - 1]);
  const bool has_sign = rest.substr(end).starts_with('+') || rest.substr(end).starts_with('-');
  return (last == 'e' || last == 'd') && has_sign ? run_end(rest, end + 1, is_word) : end;
}

std::pair<std::size_t, Style> next_piece(std::string_view rest) {
  const char first = rest.front();
  if (first == '!') return {rest.size(), Style::comment};
  if (first == '"' || first == '\'') {
    return {std::min(rest.find(first, 1), rest.size() - 1) + 1, Style::string};
  }
  if (const std::size_t length = dotted_operator_length(rest)) return {length, Style::keyword};
  if (is_digit(first) || (first == '.' && rest.size() > 1 && is_digit(rest[1]))) {
    return {number_length(rest), Style::number};
  }
  if (!is_word(first)) return {1, is_blank(first) ? Style::plain : Style::punctuation};

  const std::size_t length = run_end(rest, 0, is_word);
  const Style known = style_of_name(lower_case(rest.substr(0, length)), Language::fortran_free);
  if (known != Style::plain && known != Style::call) return {length, known};
  const bool called = rest.substr(run_end(rest, length, is_blank)).starts_with('(');
  return {length, called ? Style::call : Style::plain};
}

void highlight_statement(std::string_view line, std::span<Style> styles) {
  for (std::size_t at = 0; at < line.size();) {
    const auto [length, style] = next_piece(line.substr(at));
    std::ranges::fill(styles.subspan(at, length), style);
    at += length;
  }
}

void highlight_fixed_line(std::string_view line, std::span<Style> styles) {
  std::ranges::fill(styles, Style::comment);
  if (is_fixed_form_comment(line)) return;
  line = line.substr(0, fixed_line_width);
  const bool continued = line.size() > label_width && line.find_first_not_of(' ') == label_width;
  const std::size_t start = continued ? label_width + 1 : 0;
  if (continued) styles[label_width] = Style::directive;
  highlight_statement(line.substr(start), styles.subspan(start));
}

}  // namespace

void highlight_fortran(std::string_view text, Language language, std::span<Style> styles) {
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view line = text.substr(at, text.find('\n', at) - at);
    const auto line_styles = styles.subspan(at, line.size());
    if (line.starts_with('#')) {
      std::ranges::fill(line_styles, Style::directive);
    } else if (language == Language::fortran_fixed) {
      highlight_fixed_line(line, line_styles);
    } else {
      highlight_statement(line, line_styles);
    }
    at += line.size() + 1;
  }
}

bool is_fixed_form_comment(std::string_view line) {
  return !line.empty() && std::string_view("cC*!").find(line.front()) != std::string_view::npos;
}

bool opens_fortran_block(std::string_view statement) {
  constexpr std::array<std::string_view, 9> openers = {
      "do", "else", "program", "module", "interface", "contains", "select", "case", "block"};
  const std::string text = ' ' + lower_case(statement);
  const std::string first = text.substr(1, run_end(text, 1, is_word) - 1);
  if (first == "end") return false;
  return std::ranges::find(openers, first) != openers.end() || text.ends_with(" then") ||
         text.ends_with(")then") || text.find(" function ") != std::string::npos ||
         text.find(" subroutine ") != std::string::npos;
}

}  // namespace argand::editor
