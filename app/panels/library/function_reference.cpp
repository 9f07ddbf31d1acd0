#include "panels/library/function_reference.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/installation.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"
#include "numbers/functions.hpp"
#include "source/toml_reader.hpp"

namespace argand {
namespace {

void add_example(FunctionEntry& entry, std::string_view front_matter) {
  if (!contains(entry.code, "{")) {
    entry.code = formatted("complex f(complex z) {{\n  return {};\n}}", entry.code);
  }
  entry.example = {
      formatted("try-{}.cu", replace_all(entry.name, " ", "-")),
      formatted("/* argand\n{}\n*/\n\n{}\n",
                front_matter.empty() ? "view = { span = 6 }" : front_matter, entry.code)};
}

FunctionEntry entry_of(const SpecialFunction& f) {
  const std::string name(f.parameter());
  std::string declared = (name == "n" ? "int " : "real ") + name;
  if (name == "branch") declared = "int branch = 0";
  const std::string list = name.empty() ? std::string(f.arguments)
                                        : replace_all(std::string(f.arguments), name, declared);
  FunctionEntry entry{
      .name = std::string(f.name),
      .family = "Special functions",
      .signature = formatted("complex {}{}", f.name, replace_all(list, "z", "complex z")),
      .meaning = std::string(f.meaning),
      .cuts = std::string(f.cuts),
      .bound =
          "Normwise relative error at most 1e-12 in double and 1e-4 in float, for |z| up to 50, "
          "away from zeros and poles.",
      .keywords = std::string(f.keywords),
      .code = formatted("{}{}", f.name, f.arguments)};
  add_example(entry, f.front_matter);
  return entry;
}

FunctionEntry read_function_entry(const TomlReader& reader, const toml::table& table) {
  reader.allow_only(table, {"name", "family", "signature", "meaning", "cuts", "bound", "keywords",
                            "front_matter", "example"});
  const auto optional = [&](std::string_view key) {
    const toml::node* node = table.get(key);
    return node != nullptr ? reader.text(*node, key) : std::string();
  };
  const auto required = [&](std::string_view key) {
    if (!table.contains(key)) reader.fail(table.source(), formatted("a function needs `{}`", key));
    return optional(key);
  };
  FunctionEntry entry{.name = required("name"),
                      .family = required("family"),
                      .signature = required("signature"),
                      .meaning = required("meaning"),
                      .cuts = optional("cuts"),
                      .bound = required("bound"),
                      .keywords = optional("keywords"),
                      .code = std::string(trim(required("example")))};
  add_example(entry, trim(optional("front_matter")));
  return entry;
}

/// Lower is better.
int rank_of_match(const FunctionEntry& entry, std::string_view query) {
  const std::string name = lower_case(entry.name);
  if (name == query) return 0;
  if (is_one_of(query, lower_case(entry.keywords))) return 1;
  if (name.starts_with(query)) return 2;
  return contains(name, query) ? 3 : 4;
}

}  // namespace

std::vector<FunctionEntry> load_functions() {
  const std::filesystem::path path = installation().data / "assets/functions.toml";
  const TomlReader reader(path.string());
  const toml::table root = reader.parse(read_source(path));
  const toml::array* tables = root["function"].as_array();
  if (tables == nullptr) reader.fail(root.source(), "it has no [[function]]");
  std::vector<FunctionEntry> functions;
  for (const toml::node& node : *tables) {
    functions.push_back(read_function_entry(reader, reader.table(node, "a function")));
  }
  for (const SpecialFunction& f : special_functions()) functions.push_back(entry_of(f));
  return functions;
}

bool matches_search(std::string_view text, std::string_view query) {
  const std::string folded = lower_case(text);
  const std::string words = replace_all(lower_case(query), " ", "\n");
  return std::ranges::all_of(split_lines(words),
                             [&](std::string_view word) { return contains(folded, word); });
}

std::vector<const FunctionEntry*> search_functions(const std::vector<FunctionEntry>& functions,
                                                   std::string_view query) {
  std::vector<const FunctionEntry*> found;
  for (const FunctionEntry& entry : functions) {
    const std::string text = formatted("{} {} {} {} {}", entry.name, entry.family, entry.meaning,
                                       entry.cuts, entry.keywords);
    if (matches_search(text, query)) found.push_back(&entry);
  }
  const std::string wanted = lower_case(trim(query));
  if (wanted.empty()) return found;
  std::ranges::stable_sort(
      found, {}, [&](const FunctionEntry* entry) { return rank_of_match(*entry, wanted); });
  return found;
}

}  // namespace argand
