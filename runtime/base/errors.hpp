#pragma once

#include <exception>
#include <stdexcept>

namespace argand {

/// A failure that the user can mend. Its message names the cause and is shown as it is.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Work ran past its time limit.
class TimedOut : public Error {
 public:
  using Error::Error;
};

/// Work was dropped because newer work replaced it. Never shown.
class Cancelled : public std::exception {};

}  // namespace argand
