#pragma once

#include <string_view>

#include "editor/model/range.hpp"
#include "editor/syntax/characters.hpp"

namespace argand::editor {

enum class CharacterClass { word, blank, line_ending, symbol };

constexpr CharacterClass classify(char c) {
  if (is_word(c)) return CharacterClass::word;
  if (is_blank(c)) return CharacterClass::blank;
  return c == '\n' || c == '\r' ? CharacterClass::line_ending : CharacterClass::symbol;
}

/// The word, the blanks or the symbols around the byte at `offset`; at the end of a line, those
/// before it.
inline Range word_at(std::string_view text, std::size_t offset) {
  const auto class_at = [&](std::size_t at) {
    return at < text.size() ? classify(text[at]) : CharacterClass::line_ending;
  };
  CharacterClass kind = class_at(offset);
  if (kind == CharacterClass::line_ending && offset > 0) kind = class_at(offset - 1);
  if (kind == CharacterClass::line_ending) return {offset, offset};
  const auto same = [kind](char c) { return classify(c) == kind; };
  return {run_start(text, offset, same), run_end(text, offset, same)};
}

/// Past any blanks and the word after them. The end of a line is a stop of its own.
inline std::size_t next_word_stop(std::string_view text, std::size_t offset) {
  const std::size_t word = run_end(text, offset, is_blank);
  if (word < text.size() && classify(text[word]) != CharacterClass::line_ending) {
    return word_at(text, word).end;
  }
  return word > offset ? word : next_character(text, offset);
}

inline std::size_t previous_word_stop(std::string_view text, std::size_t offset) {
  const std::size_t word = run_start(text, offset, is_blank);
  if (word > 0 && classify(text[word - 1]) != CharacterClass::line_ending) {
    return word_at(text, word - 1).begin;
  }
  return word < offset ? word : previous_character(text, offset);
}

}  // namespace argand::editor
