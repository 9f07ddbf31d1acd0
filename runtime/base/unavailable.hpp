#pragma once

#include "base/errors.hpp"

namespace argand {

/// An opinion that can't be given here. The message says why; it is no failure of the sketch.
class Unavailable : public Error {
 public:
  using Error::Error;
};

}  // namespace argand
