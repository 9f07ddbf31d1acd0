#include "source/typography.hpp"

#include "base/lookalikes.hpp"
#include "base/text.hpp"
#include "source/fixed_form.hpp"
#include "source/tokens.hpp"

namespace argand {
namespace {

/// Spaces in place of all but the code's non-ASCII characters, which keep their places.
std::string foreign_fortran_code(std::string_view text, bool is_fixed_form) {
  constexpr std::size_t last_fixed_column = 72;
  std::string kept;
  char quote = 0;
  for (const std::string_view line : split_lines(text)) {
    bool is_comment = is_fixed_form && contains("cC*dD", line.substr(0, 1));
    for (std::size_t column = 0; column < line.size(); ++column) {
      const char c = line[column];
      is_comment =
          is_comment || (c == '!' && quote == 0) || (is_fixed_form && column >= last_fixed_column);
      if (!is_comment && (quote == 0 ? c == '\'' || c == '"' : c == quote)) {
        quote = quote == 0 ? c : '\0';
      }
      kept += !is_comment && quote == 0 && static_cast<unsigned char>(c) >= 0x80 ? c : ' ';
    }
    if (!trim(line).ends_with('&')) quote = 0;
    kept += '\n';
  }
  return kept;
}

}  // namespace

void blame_typography(const Original& original) {
  if (original.language() == HostLanguage::prebuilt) return;
  reject_typographic_characters(original.file,
                                original.is_fortran()
                                    ? foreign_fortran_code(original.text, has_fixed_form(original))
                                    : original.text);
}

void reject_typographic_characters(const std::string& file, std::string_view text) {
  for (const Token& token : tokenize(text)) {
    if (token.kind == TokenKind::comment || token.kind == TokenKind::string) continue;
    if (const std::optional<Lookalike> found = find_lookalike(token.text)) {
      throw SourceError(file, position_of(text, token.offset + found->offset),
                        found->name + " is not code", {found->cure});
    }
  }
}

}  // namespace argand
