#include "sketch/toml_reader.hpp"

#include <algorithm>
#include <cmath>

#include "sketch/number_text.hpp"
#include "sketch/source_text.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace argand {

Position position_of(const toml::source_region& where) {
  return {std::max(static_cast<int>(where.begin.line), 1),
          std::max(static_cast<int>(where.begin.column), 1)};
}

toml::table TomlReader::parse(std::string_view text) const {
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
    fail(error.source(), std::string(error.description()),
         {R"(Front matter is TOML. A complex value goes in quotes: c = "1+2i".)"});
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
