#pragma once

#include <string>
#include <vector>

#include "compile/original/build.hpp"

/// The code between a worker and an original: `void argand_original(void** arguments, void*
/// result)`, and a description of the types that it expects.
namespace argand {

/// The cure for a routine whose arguments or result a worker can't handle.
constexpr const char* wrap_the_routine =
    "Add a small routine that takes and gives numbers and calls this one, and choose it with "
    "--entry.";

struct EntryArgument {
  RoutineValue value;  ///< Its `type` is in C or C++.
  bool by_address = false;
  int descriptor_rank = 0;
};

struct EntryCall {
  std::string name;
  std::string scope;  ///< The namespace in which the types are written.
  std::string callee;
  std::string declarations;
  std::vector<EntryArgument> arguments;
  std::string hidden_arguments;  ///< Follows the others, with its commas.
  bool returns = true;
  bool is_fortran = false;
};

/// For a routine in C or C++, whose text comes before the entry code.
EntryCall entry_call_of(const Routine& routine, HostLanguage language, Precision preferred);

std::string entry_code(const EntryCall& call);

/// Reads the description in `code`. Throws Error if it has none.
BuiltOriginal describe_shared_object(std::string code, const std::string& file);

}  // namespace argand
