#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace argand {

/// A function that a sketch's own code calls, as the compiler resolved it.
struct ResolvedCall {
  std::string name;     ///< Qualified, without template arguments or inline namespaces.
  int line = 0;         ///< Of the sketch, or 0 if it is called through a pointer.
  bool is_own = false;  ///< The sketch defines it.

  bool operator==(const ResolvedCall&) const = default;
};

/// From PTX with line information, which names every inlined function and its caller.
std::vector<ResolvedCall> resolved_calls(std::string_view ptx);

/// Such as "cub::BlockReduce::Sum", from a mangled name.
std::string plain_function_name(const std::string& mangled);

/// Whether `name` is `scope`, or is declared within it.
bool is_within(std::string_view name, std::string_view scope);

}  // namespace argand
