#include "source/fortran_statements.hpp"

#include "base/text.hpp"
#include "source/fixed_form.hpp"

namespace argand {
namespace {

/// `quote` is that of a string still open, or 0.
void add_code(std::vector<FortranStatement>& statements, char& quote, std::string_view code,
              std::size_t offset, std::size_t end) {
  for (const char c : lower_case(code)) {
    if (quote != 0) {
      if (c == quote) quote = 0;
    } else if (c == '!') {
      break;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else if (c == ';') {
      statements.back().end = end;
      statements.push_back({.begin = offset});
    } else if (c != ' ' && c != '\t') {
      statements.back().text += c;
    }
  }
}

}  // namespace

std::vector<FortranStatement> split_statements(std::string_view source, bool is_fixed_form) {
  std::vector<FortranStatement> statements(1);
  bool continues = false;
  char quote = 0;
  for (std::string_view line : split_lines(source)) {
    const auto offset = static_cast<std::size_t>(line.data() - source.data());
    const std::size_t end = offset + line.size();
    if (trim(line).empty() || trim(line).starts_with('#')) continue;
    if (is_fixed_form) {
      const auto fixed = read_fixed_form(line);
      if (!fixed) continue;
      line = fixed->code;
      continues = fixed->continues;
    }
    if (trim(line).starts_with('!')) continue;
    if (!continues) {
      statements.push_back({.begin = offset});
      quote = 0;
    }
    add_code(statements, quote, line, offset, end);
    std::string& text = statements.back().text;
    continues = text.ends_with('&') || (quote != 0 && trim(line).ends_with('&'));
    std::erase(text, '&');
    text.erase(0, text.find_first_not_of("0123456789"));
    statements.back().end = end;
  }
  std::erase_if(statements, [](const FortranStatement& each) { return each.text.empty(); });
  return statements;
}

}  // namespace argand
