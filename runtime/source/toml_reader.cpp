#include "source/toml_reader.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "base/format.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"
#include "numbers/number_text.hpp"
#include "source/typography.hpp"

namespace argand {
namespace {

/// toml++ recurses once for each part, so a long enough key would overflow the stack.
constexpr int max_key_parts = 32;

/// Where the bare or quoted part of a key that starts at `at` ends.
std::size_t end_of_key_part(std::string_view text, std::size_t at) {
  const char quote = text[at];
  if (quote != '"' && quote != '\'') return text.find_first_of(" \t\n.,=\"'[]{}#", at);
  for (++at; at < text.size() && text[at] != quote; ++at) {
    if (quote == '"' && text[at] == '\\') ++at;
  }
  return at + 1;
}

/// A dot in a key that has too many. Every dot is tried, so no quoting can hide one.
std::optional<std::size_t> overlong_key(std::string_view text) {
  std::map<std::size_t, int> parts_before;
  for (std::size_t dot = text.find('.'); dot < text.size(); dot = text.find('.', dot + 1)) {
    const auto known = parts_before.extract(dot);
    const int parts = known ? known.mapped() + 1 : 2;
    if (parts > max_key_parts) return dot;
    const std::size_t start = text.find_first_not_of(" \t", dot + 1);
    if (start >= text.size() || text[start] == '.') continue;
    const std::size_t next = text.find_first_not_of(" \t", end_of_key_part(text, start));
    if (next < text.size() && text[next] == '.') {
      parts_before[next] = std::max(parts_before[next], parts);
    }
  }
  return std::nullopt;
}

}  // namespace

Position position_of(const toml::source_region& where) {
  return {std::max(static_cast<int>(where.begin.line), 1),
          std::max(static_cast<int>(where.begin.column), 1)};
}

toml::table TomlReader::parse(std::string_view text, std::string_view note) const {
  if (const std::optional<std::size_t> dot = overlong_key(text)) {
    throw SourceError(file_, position_of(text, *dot),
                      formatted("a dotted key is over the limit of {} parts", max_key_parts));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    // Only the failing line is searched, since the other lines' comments may hold anything.
    const std::vector<std::string_view> lines = split_lines(text);
    const std::size_t line = position_of(error.source()).line - 1;
    if (line < lines.size()) {
      const std::string_view code = lines[line].substr(0, lines[line].find('#'));
      reject_typographic_characters(file_, std::string(line, '\n').append(code));
    }
    fail(error.source(), std::string(error.description()), {std::string(note)});
  }
}

void TomlReader::fail(const toml::source_region& where, std::string message,
                      std::vector<std::string> notes) const {
  throw SourceError(file_, position_of(where), std::move(message), std::move(notes));
}

void TomlReader::allow_only(const toml::table& table,
                            std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, value] : table) {
    if (std::ranges::find(keys, key.str()) != keys.end()) continue;
    const std::vector<std::string> known(keys.begin(), keys.end());
    fail(key.source(),
         formatted(R"(unknown key "{}"; did you mean "{}"?)", key.str(),
                   nearest_word(key.str(), keys)),
         {"The keys here are: " + join(known, ", ") + "."});
  }
}

void TomlReader::allow_at_most(const toml::node& node, std::size_t count, std::size_t limit,
                               std::string_view things) const {
  if (count > limit)
    fail(node.source(), formatted("this is over the limit of {} {}", limit, things));
}

const toml::table& TomlReader::table(const toml::node& node, std::string_view what) const {
  if (!node.is_table()) fail(node.source(), formatted("{} must be a table", what));
  return *node.as_table();
}

std::string TomlReader::text(const toml::node& node, std::string_view what) const {
  if (!node.is_string()) fail(node.source(), formatted("{} must be a string in quotes", what));
  return node.as_string()->get();
}

bool TomlReader::flag(const toml::node& node, std::string_view what) const {
  if (!node.is_boolean()) fail(node.source(), formatted("{} must be true or false", what));
  return node.as_boolean()->get();
}

double TomlReader::number(const toml::node& node, std::string_view what) const {
  if (node.is_integer()) return static_cast<double>(node.as_integer()->get());
  if (!node.is_floating_point() || !std::isfinite(node.as_floating_point()->get())) {
    fail(node.source(), formatted("{} must be a finite number", what));
  }
  return node.as_floating_point()->get();
}

Point TomlReader::complex(const toml::node& node, std::string_view what) const {
  if (node.is_number()) return {number(node, what), 0};
  if (!node.is_string()) {
    fail(node.source(), formatted(R"({} must be a number, or a string such as "1+2i")", what));
  }
  try {
    return parse_complex(node.as_string()->get());
  } catch (const Error& error) {
    fail(node.source(), formatted("{}: {}", what, error.what()));
  }
}

}  // namespace argand
