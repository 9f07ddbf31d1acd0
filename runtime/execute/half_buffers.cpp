#include "execute/half_buffers.hpp"

#include <bit>

namespace argand {

Array narrowed_to_halves(const Array& floats) {
  Array halves = zeros_like({{ScalarKind::integer, Format::uint16}, floats.shape});
  for (std::size_t i = 0; i < floats.size(); ++i)
    store_element(
        halves, i,
        {static_cast<double>(std::bit_cast<std::uint16_t>(static_cast<_Float16>(floats[i].re)))});
  return halves;
}

Array widened_from_halves(const Array& halves) {
  Array floats = zeros_like({{ScalarKind::real, Format::float32}, halves.shape});
  for (std::size_t i = 0; i < halves.size(); ++i) {
    const auto value =
        static_cast<double>(std::bit_cast<_Float16>(static_cast<std::uint16_t>(halves[i].re)));
    store_element(floats, i, {value});
  }
  return floats;
}

void round_halves(KernelPlan& plan) {
  for (const int index : plan.half_buffers) {
    Array& array = plan.buffers.at(index).array;
    array = widened_from_halves(narrowed_to_halves(array));
  }
}

double last_place_of_half(double x) { return std::ldexp(0x1p-10, std::max(std::ilogb(x), -14)); }

}  // namespace argand
