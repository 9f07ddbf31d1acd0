#pragma once

#include <cstddef>
#include <string_view>

namespace argand::editor {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_word(char c) { return is_letter(c) || is_digit(c) || c == '_' || !is_ascii(c); }

/// The end of the run of characters, from `offset` on, that satisfy `belongs`.
constexpr std::size_t run_end(std::string_view text, std::size_t offset, auto belongs) {
  while (offset < text.size() && belongs(text[offset])) ++offset;
  return offset;
}

/// The start of the run of characters, ending at `offset`, that satisfy `belongs`.
constexpr std::size_t run_start(std::string_view text, std::size_t offset, auto belongs) {
  while (offset > 0 && belongs(text[offset - 1])) --offset;
  return offset;
}

constexpr bool is_continuation_byte(char c) { return (static_cast<unsigned char>(c) >> 6) == 2; }

/// The end of the character at `offset`. CR LF is one character, as is each byte of broken UTF-8.
constexpr std::size_t next_character(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return text.size();
  if (text.substr(offset).starts_with("\r\n")) return offset + 2;
  const auto lead = static_cast<unsigned char>(text[offset]);
  if (lead < 0xC2 || lead > 0xF4) return offset + 1;
  const std::size_t end = offset + 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  return run_end(text.substr(0, end), offset + 1, is_continuation_byte) == end ? end : offset + 1;
}

/// The start of the character that holds the byte at `offset`.
constexpr std::size_t character_start(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return text.size();
  for (std::size_t back = 1; back <= 3 && back <= offset; ++back) {
    if (next_character(text, offset - back) > offset) return offset - back;
  }
  return offset;
}

constexpr std::size_t previous_character(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : character_start(text, offset - 1);
}

}  // namespace argand::editor
