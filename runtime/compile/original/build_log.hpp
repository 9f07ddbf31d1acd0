#pragma once

#include <string>
#include <string_view>

#include "base/diagnostic.hpp"
#include "compile/original/source_copy.hpp"

/// What the compilers say of an original, put on the user's own files and lines, with cures.
namespace argand {

/// `entry` is where an error in the entry code is reported.
Diagnostics read_build_log(std::string log, const SourceCopy& source, const Diagnostic& entry);

/// For a failed step whose log places no error, as the linker's doesn't.
Diagnostic unplaced_failure(std::string_view log, Diagnostic entry);

}  // namespace argand
