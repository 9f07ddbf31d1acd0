#include "compile/original/build.hpp"
#include "source/double_twins.hpp"
#include "source/rewrite.hpp"
#include "source/tokens.hpp"

namespace argand {
namespace {

std::optional<std::string> widened_token(const Token& token) {
  if (token.kind == TokenKind::number) return without_float_suffix(token.text);
  return token.kind == TokenKind::identifier ? double_twin(token.text) : std::nullopt;
}

}  // namespace

std::optional<Original> promoted_to_double(const Original& original) {
  if (original.language() == HostLanguage::prebuilt) return std::nullopt;
  if (original.is_fortran()) return original.with_flags({"-freal-4-real-8"});
  // No flag does this for C: -Dfloat=double would also change the C library's declarations.
  std::vector<Rewrite::Edit> edits;
  for (const Token& token : tokenize(original.text)) {
    if (const auto wide = widened_token(token)) {
      edits.push_back({token.offset, token.text.size(), *wide});
    }
  }
  Original promoted = original;
  promoted.text = Rewrite(original.text, std::move(edits)).text();
  return promoted;
}

Original with_fma(const Original& original, bool fma) {
  if (fma) return original.with_flags({"-march=native", "-ffp-contract=fast"});
  // GCC's vectoriser fuses complex products even with contraction off.
  return original.with_flags({"-ffp-contract=off", "-fno-tree-vectorize"});
}

}  // namespace argand
