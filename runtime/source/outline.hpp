#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "source/token_tree.hpp"

namespace argand {

struct MapFunction {
  std::size_t name;     ///< The index of the token `f`.
  TokenRange argument;  ///< Its parameter list, without the brackets.
  bool is_template;
  /// The earliest source offset outside any declaration at which the argument's type is known.
  std::size_t type_known_at;
};

/// What a token scan can tell about a sketch, without compiling it. The tokens have no comments.
struct Outline : TokenTree {
  std::optional<MapFunction> f;
  /// Names that the sketch declares or defines outside any function or class.
  std::set<std::string_view> global_names;
  /// The `<...>` includes that come before any other text, and so can be precompiled.
  std::vector<std::string_view> leading_includes;
  /// The offset of an opening brace with no partner.
  std::optional<std::size_t> unclosed_brace;

  bool mentions(std::string_view word) const;
  /// Whether the identifier at `index` is being declared, as in `float real` or `struct complex`.
  bool is_declaration(std::size_t index) const;
};

/// The result points into `source`.
Outline outline_of(std::string_view source);

}  // namespace argand
