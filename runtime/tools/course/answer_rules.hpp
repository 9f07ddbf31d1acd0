#pragma once

#include <string>
#include <vector>

#include "source/sketch.hpp"

namespace argand {

/// Returns the sketch as it is graded: without the code that only the host would see. Throws
/// SourceError for whatever could read the solution, or make a grade depend on the back end.
/// `includes` are the headers that the lesson adds to those always allowed.
Sketch admit_answer(Sketch sketch, const std::vector<std::string>& includes);

}  // namespace argand
