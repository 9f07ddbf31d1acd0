#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/toml.hpp"
#include "numbers/scalar.hpp"

namespace argand {

/// Takes typed values out of TOML. Whatever is wrong throws SourceError at its place in the file.
class TomlReader {
 public:
  explicit TomlReader(std::string file) : file_(std::move(file)) {}

  /// `note` goes under a syntax error.
  toml::table parse(
      std::string_view text,
      std::string_view note = R"(This file is TOML. Text goes in quotes: a = "b".)") const;

  [[noreturn]] void fail(const toml::source_region& where, std::string message,
                         std::vector<std::string> notes = {}) const;

  /// Names an unknown key, with the nearest known one.
  void allow_only(const toml::table& table, std::initializer_list<std::string_view> keys) const;

  /// `things` is plural.
  void allow_at_most(const toml::node& node, std::size_t count, std::size_t limit,
                     std::string_view things) const;

  // `what` names the value in a message.
  const toml::table& table(const toml::node& node, std::string_view what) const;
  std::string text(const toml::node& node, std::string_view what) const;
  bool flag(const toml::node& node, std::string_view what) const;
  double number(const toml::node& node, std::string_view what) const;
  Point complex(const toml::node& node, std::string_view what) const;

 private:
  std::string file_;
};

Position position_of(const toml::source_region& where);

}  // namespace argand
