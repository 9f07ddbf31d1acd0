#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace argand {

std::string_view trim(std::string_view text);

/// The lines of `text`, without their line ends.
std::vector<std::string_view> split_lines(std::string_view text);

/// Folds the ASCII letters alone, whatever the locale.
std::string lower_case(std::string_view text);

std::string replace_all(std::string text, std::string_view from, std::string_view to);

std::string join(std::span<const std::string> parts, std::string_view separator);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Whether `word` is one of the space-separated `words`.
bool is_one_of(std::string_view word, std::string_view words);

/// The candidate that the fewest edits turn `word` into. There must be at least one.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace argand
