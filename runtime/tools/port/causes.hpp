#pragma once

#include <optional>
#include <string>

#include "check/yardstick.hpp"
#include "tools/port/bench.hpp"

/// Experiments. Each changes one thing, and counts the differing inputs that then agree.
namespace argand::port {

/// Where a stage differs from the original.
struct Difference {
  Bench& bench;
  Yardstick& yardstick;
  bool on_gpu = false;
  Points values;  ///< The stage's, at every input.
  Indices indices;
  /// The inputs had been set aside, so only agreement within the limit counts as mending them.
  bool is_strict = false;

  Opinion& opinion() const;
  Points inputs() const { return pick(bench.inputs(), indices); }
  /// Those of `at` where `changed`, which holds a value for each, is right.
  Indices mended(const Indices& at, const Points& changed) const;
  Indices mended(const Points& changed) const { return mended(indices, changed); }
  /// Builds a changed sketch for the stage's device. Throws Error.
  Indices mended_by(const Sketch& sketch, Precision precision) const;
  /// Where a changed original comes to the stage's value. Throws Error.
  Indices mended_by(const Original& original) const;
  /// Nearly all: a stray input doesn't overturn an explanation.
  bool is_covered_by(std::size_t count) const;
};

struct Outcome {
  bool was_tried = true;
  Indices mended;
  std::string experiment;  ///< A clause, such as "With FMA off". If it was not tried: why.
  std::string cure;
  std::optional<Position> position;
  bool needs_no_experiment = false;  ///< `experiment` says why the cause can't apply.
};

/// Keeps the one that mends more, or else the earlier.
void keep_better(Outcome& best, Outcome other);

Outcome try_precision(const Difference& difference);
/// One part of try_precision.
Outcome try_promoted_original(const Difference& difference);
Outcome try_fma(const Difference& difference);
Outcome try_fast_math(const Difference& difference);
Outcome try_overflow(const Difference& difference);

struct ValueOutcomes {
  Outcome branch_cut;
  Outcome conjugate_or_swap;
};

/// These two share one build.
ValueOutcomes try_changed_values(const Difference& difference);

/// Tries every cause, and fills in the report's trials, cause and cure.
void diagnose(const Difference& difference, PortReport& report);

}  // namespace argand::port
