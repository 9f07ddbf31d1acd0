#include "source/includes.hpp"

#include <algorithm>

#include "source/tokens.hpp"

namespace argand {

std::vector<IncludeDirective> include_directives(std::string_view text) {
  using enum IncludeDirective::Form;
  const std::vector<Token> tokens = tokenize(text);
  std::vector<IncludeDirective> found;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].kind != TokenKind::directive || !tokens[i].text.ends_with("include")) continue;
    const Token& operand = tokens[i + 1];
    IncludeDirective& include = found.emplace_back(IncludeDirective{
        std::string(operand.text), macro, tokens[i].offset, operand.offset, operand.end()});
    if (operand.kind != TokenKind::string || operand.text.size() <= 2) continue;
    include.name = operand.text.substr(1, operand.text.size() - 2);
    include.form = operand.text.starts_with('<') ? angled : quoted;
  }
  return found;
}

bool may_include_own_file(std::string_view text) {
  return std::ranges::any_of(include_directives(text), &IncludeDirective::may_be_own);
}

}  // namespace argand
