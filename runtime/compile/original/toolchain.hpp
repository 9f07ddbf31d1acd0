#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "base/process.hpp"
#include "compile/original/build.hpp"
#include "compile/original/source_copy.hpp"

namespace argand {

/// Runs the compilers for one build of an original, in a folder of its own. A step that fails
/// throws SourceError on the user's own file and lines.
class Toolchain {
 public:
  /// Also compiles any further source files that the flags name.
  Toolchain(const Original& original, std::stop_token stop);

  /// Where to report an error that has no place in the user's text.
  void blame(Position position) { blamed_ = position; }

  /// Returns the warnings so far.
  Diagnostics check_syntax();
  /// Compiles C or C++ text with `code` after it.
  void compile_with(const std::string& code);
  std::string fortran_assembly();
  std::string fortran_dump();
  /// C or assembly, which is compiled without the user's flags.
  void add_source(const std::string& name, const std::string& text);

  BuiltOriginal link();
  std::optional<BuiltOriginal> link_without_libgfortran();

 private:
  Command compile_command(const std::filesystem::path& source) const;
  Command link_command(HostLanguage language) const;
  ProcessResult execute(const Command& command) const;
  void run(const Command& command);
  BuiltOriginal linked() const;

  const Original& original_;
  std::stop_token stop_;
  SourceCopy source_;
  Command flags_;
  Command objects_;
  Command libraries_;
  Position blamed_;
  Diagnostics warnings_;
};

}  // namespace argand
