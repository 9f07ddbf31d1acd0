#pragma once

#include "execute/opinion.hpp"

namespace argand {

using Indices = std::vector<std::size_t>;
using Points = std::vector<Point>;

Points pick(const Points& points, const Indices& indices);
Indices all_indices(std::size_t count);
/// At most `count` of them, evenly spread.
Indices sample_of(const Indices& indices, std::size_t count);

/// A function's reference, and its values at some inputs.
struct Sample {
  Opinion* reference = nullptr;
  bool is_truth = false;  ///< If so, its own rounding doesn't matter.
  std::vector<Parameter> parameters;
  Arguments arguments;  ///< One for each parameter.
  Limits limits;
  View view;  ///< On linear axes. The ordinary inputs are of about its size.
  Precision own_precision = Precision::float32;     ///< What the reference computes in.
  Precision judged_precision = Precision::float32;  ///< Whose last place is the unit of errors.
  Precision input_precision = Precision::float32;   ///< So that both sides see the same inputs.
  Points inputs;
  Points values;

  /// Of about the view's size, and so an input that the user means to give.
  bool is_ordinary(std::size_t index) const;

  /// Any opinion's values on the sample's terms, but for the arguments in `changed`.
  Points evaluate(Opinion& opinion, const Points& points, Probing probing = Probing::none,
                  Arguments changed = {}) const;
};

}  // namespace argand
