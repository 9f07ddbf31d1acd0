#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "check/error_map.hpp"
#include "numbers/array.hpp"
#include "numbers/inputs.hpp"
#include "numbers/view.hpp"

namespace argand {

using Function = std::function<Array(const Inputs&)>;

struct Finding {
  Point input;
  Point value;
  Point reference;
  PointError error;
};

struct HuntResult {
  std::size_t tried = 0;
  std::size_t mismatches = 0;
  std::optional<Finding> worst;     ///< Of those where both sides are finite.
  std::optional<Finding> mismatch;  ///< The one at the most ordinary input.
};

/// The worst of a picture and of a hunt, if there was one.
ErrorSummary with_hunt(ErrorSummary summary, const HuntResult* hunt);

/// Searches for the input at which `value` is furthest from `reference`. It tries the hard points
/// and the function's zeros, then refines around the worst. The same on every call.
HuntResult hunt(const Function& value, const Function& reference, Precision precision,
                const View& view, Measure measure);

}  // namespace argand
