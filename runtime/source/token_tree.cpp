#include "source/token_tree.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace argand {

TokenTree::TokenTree(std::vector<Token> list) : tokens(std::move(list)), nodes_(size()) {
  // From the weakest. A closing bracket gives up the weaker ones that are still open inside it.
  constexpr std::string_view openers = "[({";
  constexpr std::string_view closers = "])}";
  std::size_t open = size();
  std::size_t open_in_code = size();
  for (std::size_t i = 0; i < size(); ++i) {
    const Token& token = tokens[i];
    if (!token.in_directive || token.kind == TokenKind::directive) open = open_in_code;
    const auto can_close = [&] {
      return open < size() && tokens[open].in_directive == token.in_directive;
    };
    const bool opens = contains(openers, token.text);
    const std::size_t strength = closers.find(token.text);
    nodes_[i].partner = opens || strength < closers.size() ? size() : i;
    if (strength < closers.size()) {
      while (can_close() && openers.find(text_at(open)) < strength) open = enclosing(open);
      if (can_close() && openers.find(text_at(open)) == strength) {
        nodes_[i].partner = open;
        nodes_[open].partner = i;
        open = enclosing(open);
      }
    }
    nodes_[i].enclosing = open;
    nodes_[i].brace = text_at(open) == "{" ? open : enclosing_brace(open);
    if (opens) open = i;
    if (!token.in_directive) open_in_code = open;
  }
}

TokenRange TokenTree::operands_of(std::size_t directive) const {
  std::size_t i = directive + 1;
  while (i < size() && tokens[i].in_directive && tokens[i].kind != TokenKind::directive) ++i;
  return {directive + 1, i};
}

bool TokenTree::opens_namespace(std::size_t i) const {
  if (text_at(i) != "{") return false;
  if (text_at(i - 2) == "extern") return text_at(i - 1).starts_with('"');
  while (text_at(i - 2) == "::") i -= 2;
  return text_at(i - 1) == "namespace" || text_at(i - 2) == "namespace";
}

std::size_t TokenTree::next_of(std::size_t first, std::string_view words) const {
  for (std::size_t i = first; i < size(); i = partner(i) + 1) {
    if (is_one_of(text_at(i), words) || is_one_of(text_at(i), ") ] }")) return i;
  }
  return size();
}

std::size_t TokenTree::closing_angle(std::size_t open) const {
  for (int depth = 1;;) {
    open = next_of(open + 1, "< >");
    depth += text_at(open) == "<" ? 1 : -1;
    if (depth == 0 || !is_one_of(text_at(open), "< >")) return open;
  }
}

std::vector<TokenRange> TokenTree::split_at_commas(TokenRange range, bool has_templates) const {
  std::vector<TokenRange> parts;
  for (std::size_t i = range.first; i < range.last; ++i) {
    if (text_at(i) == ",") {
      parts.push_back({range.first, i});
      range.first = i + 1;
    }
    i = has_templates && text_at(i) == "<" ? closing_angle(i) : std::max(i, partner(i));
  }
  if (range.first < range.last) parts.push_back(range);
  return parts;
}

TokenTree code_of(std::vector<Token> tokens) {
  std::erase_if(tokens, [](const Token& token) {
    return token.kind == TokenKind::comment || token.in_directive;
  });
  return TokenTree(std::move(tokens));
}

}  // namespace argand
