#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "base/errors.hpp"
#include "execute/gpu_choice.hpp"

namespace argand {

/// A link could not be made.
class CannotConnect : public Error {
 public:
  explicit CannotConnect(const std::string& message, bool passing = false)
      : Error(message), may_pass(passing) {}

  /// Whether trying again can help. A refused login is never repeated: hosts lock users out.
  bool may_pass;
};

/// The GPU went away in the middle of some work. It is no Error, so that nothing that reports a
/// sketch's failures, such as a grade, takes it for one.
class LinkLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The last few lines of text from another machine, as one that is safe to print.
std::string last_words(std::string_view text);

/// Why a link's command ended with `status` before a worker answered, and the cure.
CannotConnect explain_failure(const GpuChoice& choice, int status, std::string_view said);

}  // namespace argand
