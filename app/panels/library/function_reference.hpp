#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace argand {

/// A whole sketch, for a new tab.
struct FunctionExample {
  std::string name;
  std::string text;
};

/// One function of the reference. A text that doesn't apply is empty.
struct FunctionEntry {
  std::string name;
  std::string family;
  std::string signature;
  std::string meaning;
  std::string cuts;  ///< Cuts, poles and special values.
  std::string bound;
  std::string keywords;  ///< Other names that people search for.
  std::string code;      ///< The example, without its front matter.
  FunctionExample example;
};

/// Those of assets/functions.toml, and then the special functions. Throws Error.
std::vector<FunctionEntry> load_functions();

/// Whether `text` has every word of `query`, in either case.
bool matches_search(std::string_view text, std::string_view query);

/// The best matches come first.
std::vector<const FunctionEntry*> search_functions(const std::vector<FunctionEntry>& functions,
                                                   std::string_view query);

}  // namespace argand
