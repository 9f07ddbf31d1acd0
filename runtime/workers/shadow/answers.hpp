#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workers/shadow/numbers/warp_functions.hpp"
#include "workers/shadow/wide_maths.hpp"

namespace argand::shadow {

/// A function of CUDA's maths or of Argand's library, whose calls are answered in high precision.
/// prelude/shadowed.cuh keeps them out of line.
class Answer {
 public:
  enum class Type : std::uint8_t { integer, natural, real, complex };

  /// Empty if the routine is not such a function.
  static std::optional<Answer> for_routine(std::string_view mangled);

  /// Without a prefix or a suffix for floats.
  const std::string& name() const { return name_; }
  const std::vector<Type>& parameters() const { return parameters_; }
  Type result() const { return result_; }

  /// `x` has each argument's parts in turn. A real result is the first of the two.
  std::array<Quad, 2> operator()(const Arguments<Quad>& x) const { return in<Quad>(x); }
  /// In long double, which is quicker, and has 40 bits more than a float.
  std::array<Quad, 2> for_float(const Arguments<Quad>& x) const { return in<long double>(x); }
  /// Null if it has none.
  WarpFunction warp_function() const { return warp_function_; }

  template <class Wide>
  using Function = std::array<Wide, 2> (*)(const Arguments<Wide>&);

 private:
  template <class Wide>
  std::array<Quad, 2> in(const Arguments<Quad>& exact) const;

  std::string name_;
  std::vector<Type> parameters_;
  Type result_ = Type::real;
  bool is_special_ = false;
  std::tuple<Function<long double>, Function<Quad>> functions_;
  WarpFunction warp_function_ = nullptr;
};

}  // namespace argand::shadow
