#include "source/double_twins.hpp"

#include "base/text.hpp"
#include "numbers/functions.hpp"

namespace argand {

std::optional<std::string> double_twin(std::string_view name) {
  if (is_one_of(name, "float float2 make_float2")) {
    return replace_all(std::string(name), "float", "double");
  }
  if (name == "CMPLXF") return "CMPLX";
  if (is_one_of(name, "cuComplex cuFloatComplex")) return "cuDoubleComplex";
  if (is_one_of(name, "make_cuComplex make_cuFloatComplex")) return "make_cuDoubleComplex";
  if (is_one_of(name, "cuComplexDoubleToFloat cuComplexFloatToDouble")) return "";
  if (!name.ends_with('f')) return std::nullopt;
  name.remove_suffix(1);
  if (name.starts_with("__")) name.remove_prefix(2);
  const bool is_known =
      has_float_twin(name) || c99_function(name) ||
      is_one_of(name,
                "frexp scalbn cuCreal cuCimag cuConj cuCadd cuCsub cuCmul cuCdiv cuCabs cuCfma");
  return is_known ? std::optional(std::string(name)) : std::nullopt;
}

std::optional<std::string> without_float_suffix(std::string_view literal) {
  const std::string lower = lower_case(literal);
  if (lower.starts_with("0x") && !contains(lower, "p")) return std::nullopt;
  const std::size_t suffix = lower.find('f', lower.find_last_of("0123456789"));
  if (suffix == std::string::npos || contains(lower, "_")) return std::nullopt;
  return std::string(literal).erase(suffix, 1);
}

}  // namespace argand
