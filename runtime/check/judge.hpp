#pragma once

#include <span>

#include "check/hunt.hpp"
#include "check/output.hpp"
#include "check/reference.hpp"
#include "check/sample.hpp"

namespace argand {

/// What a check asks.
struct Criterion {
  std::optional<double> max_ulp;  ///< Empty for the automatic tolerance.

  bool operator==(const Criterion&) const = default;
};

/// What is known of one run.
struct Evidence {
  Opinions& own;
  const Reference& reference;
  const Job& job;
  std::span<const Output> outputs;  ///< With their errors against the reference.
  View view;
  const HuntResult* hunt = nullptr;
};

/// The automatic tolerance may run the opinions again. Throws Error or Cancelled.
Verdict judge(const Evidence& evidence, const Criterion& criterion, const Limits& limits);

/// A map's reference, as a yardstick needs it, with no inputs yet.
Sample sample_for(Opinions& own, const Reference& reference, const Arguments& arguments,
                  const View& view, const Limits& limits);

}  // namespace argand
