#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace argand {

enum class TokenKind {
  identifier,
  number,
  string,  ///< Also a character literal, and the name after `#include`.
  comment,
  directive,  ///< The `#` and the word after it.
  punctuation,
};

struct Token {
  TokenKind kind;
  std::string_view text;  ///< Points into the source.
  std::size_t offset;
  bool in_directive;  ///< On a preprocessor line.

  std::size_t end() const { return offset + text.size(); }
};

/// Splits C, C++ or CUDA text into tokens. Any text is accepted, since it may be half typed.
/// Punctuation is one character a token, except `::` and `->`.
std::vector<Token> tokenize(std::string_view source);

}  // namespace argand
