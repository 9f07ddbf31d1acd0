#pragma once

#include <string>

#include "base/format.hpp"

namespace argand {

/// What compilers are told that the user's text is called.
constexpr std::string_view sketch_file_name = "argand-sketch.cu";

constexpr std::string_view fault_heading = "fault at ";

/// A kernel's fault as the emulator knows it. A sandboxed worker can't run addr2line, so it sends
/// this as its error's text, and the program finds the lines.
struct UnplacedFault {
  std::size_t place = 0;  ///< A return address in the shared object, or 0.
  std::size_t other_place = 0;
  int launch_line = 0;
  std::string before;  ///< The message, up to where the other place's line belongs.
  std::string after;

  std::string text() const {
    return formatted("{}{} {} {} {}\n{}{}", fault_heading, place, other_place, launch_line,
                     before.size(), before, after);
  }
};

}  // namespace argand
