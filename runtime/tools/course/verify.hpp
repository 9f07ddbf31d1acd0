#pragma once

#include <string>
#include <vector>

#include "tools/course/check.hpp"

namespace argand {

/// One of a lesson's own answers, and whether it got the grade that it should.
struct VerifiedAnswer {
  std::string file;  ///< Within the lesson's folder.
  bool is_as_meant = false;
  std::string finding;  ///< Such as `fails "Awkward sizes"`.
  CheckReport report;
};

/// Grades the solution, the starter, each wrong answer and any original, and compiles the rest.
std::vector<VerifiedAnswer> verify_lesson(Runtime& runtime, const Lesson& lesson);

}  // namespace argand
