#include "compile/signature.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "source/outline.hpp"

namespace argand {

std::string_view style_name(Style style) {
  switch (style) {
    case Style::argand: return "argand::complex";
    case Style::cucomplex: return "cuComplex calls";
    case Style::cucomplex_operators: return "cuComplex operators";
    case Style::cuda_std: return "cuda::std::complex";
    case Style::thrust: return "thrust::complex";
    case Style::own_struct: break;
  }
  return "own struct";
}

const KernelInfo& map_kernel(const DeviceCode& code) {
  const auto found = std::ranges::find_if(code.kernels, [](const KernelInfo& kernel) {
    return contains(kernel.name, "argand_mapILi") || contains(kernel.name, "argand_arithmeticILi");
  });
  if (found == code.kernels.end()) {
    throw Error(
        "the sketch's text ends inside a comment or an #if, which hides the code that calls f");
  }
  return *found;
}

Signature read_signature(const DeviceCode& code, const Sketch& sketch) {
  // The kernel's template arguments are mangled as ILi<bytes of a real>E<type>.
  std::string_view name = map_kernel(code).name;
  name.remove_prefix(name.find("ILi") + 3);
  Signature signature{Style::own_struct,
                      name.starts_with('4') ? Precision::float32 : Precision::float64};
  name.remove_prefix(2);
  if (name.starts_with("N6argand7complex")) signature.style = Style::argand;
  if (name.starts_with("N4cuda")) signature.style = Style::cuda_std;
  if (name.starts_with("N6thrust")) signature.style = Style::thrust;
  if (name.starts_with("6float2") || name.starts_with("7double2")) {
    const Outline outline = outline_of(sketch.text);
    const bool has_operators =
        outline.mentions("operator") || outline.mentions("<argand/cucomplex_operators.hpp>");
    signature.style = has_operators ? Style::cucomplex_operators : Style::cucomplex;
  }
  return signature;
}

}  // namespace argand
