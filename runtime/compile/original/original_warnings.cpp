#include "compile/original/original_warnings.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "compile/original/toolchain.hpp"

namespace argand {

Diagnostics original_warnings(const Original& original, const std::stop_token& stop) {
  if (!original.is_fortran() || !contains(lower_case(original.text), "cmplx")) return {};
  try {
    // Only the compiler knows each argument's kind, after IMPLICIT, USE and the user's flags.
    const Original watched = original.with_flags({"-Wconversion", "-O0"});
    Diagnostics warnings = Toolchain(watched, stop).check_syntax();
    std::erase_if(warnings, [](const Diagnostic& each) {
      return !contains(each.message, "to default-kind COMPLEX");
    });
    for (Diagnostic& warning : warnings) {
      warning.notes.emplace_back(
          "CMPLX without a kind gives single precision, even from doubles, and so keeps only 7 "
          "digits. Write CMPLX(x, y, KIND=KIND(1d0)).");
    }
    return warnings;
  } catch (const Error&) {
    // Building the original reports a mistake in it, or a missing compiler.
    return {};
  }
}

}  // namespace argand
