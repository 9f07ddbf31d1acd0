#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "source/tokens.hpp"

namespace argand {

/// A run of tokens, as indices into TokenTree::tokens.
struct TokenRange {
  std::size_t first = 0;
  std::size_t last = 0;  ///< One past the end.
};

/// Tokens, and how their ( ), [ ] and { } nest. The text may be half typed, and a bracket in a
/// directive is matched within that line. Where there is no such token, an index is `size()`.
class TokenTree {
 public:
  explicit TokenTree(std::vector<Token> list = {});

  std::vector<Token> tokens;

  std::size_t size() const { return tokens.size(); }
  /// Empty past either end, so that neighbours can be looked at without a check.
  std::string_view text_at(std::size_t i) const { return i < size() ? tokens[i].text : ""; }
  std::span<const Token> span(TokenRange range) const {
    return std::span(tokens).subspan(range.first, range.last - range.first);
  }

  /// The rest of a directive's line.
  TokenRange operands_of(std::size_t directive) const;

  /// The other bracket of the pair. A token that is no bracket is its own partner.
  std::size_t partner(std::size_t i) const { return i < size() ? nodes_[i].partner : size(); }
  /// The innermost opening bracket, or brace, whose pair has `i` strictly inside.
  std::size_t enclosing(std::size_t i) const { return i < size() ? nodes_[i].enclosing : size(); }
  std::size_t enclosing_brace(std::size_t i) const { return i < size() ? nodes_[i].brace : size(); }
  /// Whether `i` is the brace of a namespace or of `extern "C"`.
  bool opens_namespace(std::size_t i) const;

  /// The first of the space-separated `words` from `first` on that is outside further brackets, or
  /// else the bracket that closes around `first`.
  std::size_t next_of(std::size_t first, std::string_view words) const;
  /// For a `<` that the caller knows to open a template's list, and not to compare.
  std::size_t closing_angle(std::size_t open) const;
  /// `has_templates` takes each `<` for a template's, as it is in a list of parameters.
  std::vector<TokenRange> split_at_commas(TokenRange range, bool has_templates = false) const;

 private:
  struct Node {
    std::size_t partner;
    std::size_t enclosing;
    std::size_t brace;
  };
  std::vector<Node> nodes_;
};

/// The tokens that are neither comments nor in directives.
TokenTree code_of(std::vector<Token> tokens);

}  // namespace argand
