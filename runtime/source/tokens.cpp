#include "source/tokens.hpp"

#include <algorithm>

namespace argand {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::size_t word_length(std::string_view rest) {
  return static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_character) - rest.begin());
}

std::size_t number_length(std::string_view rest) {
  std::size_t length = 1;
  for (; length < rest.size(); ++length) {
    const char c = rest[length];
    const bool exponent_sign =
        (c == '+' || c == '-') &&
        std::string_view("eEpP").find(rest[length - 1]) != std::string_view::npos;
    if (!is_word_character(c) && c != '.' && c != '\'' && !exponent_sign) break;
  }
  return length;
}

/// An unclosed literal ends with its line, so that it spoils no more than that.
std::size_t quoted_length(std::string_view rest, char closer) {
  for (std::size_t i = 1; i < rest.size(); ++i) {
    if (rest[i] == '\n') return i;
    if (rest[i] == closer) return i + 1;
    if (rest[i] == '\\') ++i;
  }
  return rest.size();
}

std::size_t comment_length(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  const std::size_t close = rest.find("*/", 2);
  return close == std::string_view::npos ? rest.size() : close + 2;
}

std::size_t directive_length(std::string_view rest) {
  const std::size_t word = std::min(rest.find_first_not_of(" \t", 1), rest.size());
  return word + word_length(rest.substr(word));
}

struct Piece {
  TokenKind kind;
  std::size_t length;
};

Piece next_piece(std::string_view rest, bool starts_line, bool after_include) {
  const char first = rest.front();
  if (rest.starts_with("//") || rest.starts_with("/*")) {
    return {TokenKind::comment, comment_length(rest)};
  }
  if (first == '#' && starts_line) return {TokenKind::directive, directive_length(rest)};
  if (first == '"' || first == '\'') return {TokenKind::string, quoted_length(rest, first)};
  if (first == '<' && after_include) return {TokenKind::string, quoted_length(rest, '>')};
  if (is_digit(first) || (first == '.' && rest.size() > 1 && is_digit(rest[1]))) {
    return {TokenKind::number, number_length(rest)};
  }
  if (is_word_character(first)) return {TokenKind::identifier, word_length(rest)};
  return {TokenKind::punctuation, rest.starts_with("::") || rest.starts_with("->") ? 2U : 1U};
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  bool starts_line = true;
  bool in_directive = false;
  for (std::size_t offset = 0; offset < source.size();) {
    const std::string_view rest = source.substr(offset);
    if (rest.starts_with("\\\n")) {
      offset += 2;
    } else if (std::string_view(" \t\r\n\f\v").find(rest.front()) != std::string_view::npos) {
      if (rest.front() == '\n') {
        starts_line = true;
        in_directive = false;
      }
      ++offset;
    } else {
      const bool after_include = in_directive && tokens.back().kind == TokenKind::directive &&
                                 tokens.back().text.ends_with("include");
      const auto [kind, length] = next_piece(rest, starts_line, after_include);
      in_directive = in_directive || kind == TokenKind::directive;
      starts_line = starts_line && kind == TokenKind::comment;
      tokens.push_back({kind, rest.substr(0, length), offset, in_directive});
      offset += length;
    }
  }
  return tokens;
}

}  // namespace argand
