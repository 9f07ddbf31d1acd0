#pragma once

// MPFR comes first, so that FLINT declares its conversions.
// clang-format off
#include <mpfr.h>
#include <flint/acb.h>
#include <flint/acb_dft.h>
#include <flint/acb_dirichlet.h>
#include <flint/acb_elliptic.h>
#include <flint/acb_hypgeom.h>
#include <flint/acb_modular.h>
// clang-format on

/// FLINT's function of this name. The library is large and few sketches need it, so it is not
/// linked, but loaded by the first use. Throws Error.
#define ARGAND_FLINT(name)                                                                      \
  [] {                                                                                          \
    static const auto found = reinterpret_cast<decltype(&(name))>(argand::flint_symbol(#name)); \
    return found;                                                                               \
  }()

namespace argand {

void* flint_symbol(const char* name);

/// A complex number and a bound on its error.
class Ball {
 public:
  Ball() { ARGAND_FLINT(acb_init)(value_); }
  Ball(const Ball&) = delete;
  Ball& operator=(const Ball&) = delete;
  ~Ball() { clear_(value_); }

  acb_ptr get() { return value_; }
  arb_ptr real() { return acb_realref(value_); }
  arb_ptr imag() { return acb_imagref(value_); }

 private:
  decltype(&acb_clear) clear_ = ARGAND_FLINT(acb_clear);
  acb_t value_;
};

}  // namespace argand
