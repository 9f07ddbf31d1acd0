#pragma once

#include <functional>
#include <string>

#include "base/errors.hpp"

namespace argand {

/// What the user is told about things that went wrong.
struct Notices {
  /// Runs an action, and turns its Error into `failure`.
  void attempt(const std::function<void()>& action) {
    try {
      action();
    } catch (const Error& error) {
      failure = error.what();
    }
  }

  std::string failure;           ///< A failed action's message, until the user dismisses it.
  std::string autosave_problem;  ///< For as long as autosave is failing.
  std::string recovery_news;     ///< What could not be recovered, until the user dismisses it.
};

}  // namespace argand
