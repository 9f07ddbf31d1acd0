#include "session/buffer_fills.hpp"

#include <numbers>

#include "base/parallel.hpp"
#include "base/random_bits.hpp"
#include "numbers/grid.hpp"
#include "source/kernel_spec.hpp"

namespace argand {
namespace {

constexpr std::uint64_t random_int_limit = 100;

template <class T, class Value>
void fill_with(Array& array, Value value_at) {
  parallel_ranges(array.bytes.size() / sizeof(T), [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      const auto value = static_cast<T>(value_at(i));
      std::memcpy(array.bytes.data() + i * sizeof(T), &value, sizeof(T));
    }
  });
}

}  // namespace

void fill_random(Array& array, std::uint64_t seed) {
  if (array.type.kind == ScalarKind::integer) {
    with_format(array.type.format, [&]<class T>(T) {
      fill_with<T>(array, [&](std::size_t i) { return random_bits(seed, i) % random_int_limit; });
    });
    return;
  }
  with_real_type(array.type.format, [&]<class T>(T) {
    fill_with<T>(array, [&](std::size_t i) { return 2 * random_share(seed, i) - 1; });
  });
}

void fill_grid(Array& array, View view) {
  const std::size_t rank = array.shape.size();
  const std::size_t width = array.shape.back();
  const std::size_t height = rank > 1 ? array.shape[rank - 2] : 1;
  // One row spans the view, where Grid would give the span to its single pixel of height.
  if (height == 1) view.span /= static_cast<double>(width);
  const Inputs axes =
      Grid{view, static_cast<int>(width), static_cast<int>(height)}.inputs(array.type.format);
  with_real_type(array.type.format, [&]<class T>(T) {
    fill_with<T>(array, [&](std::size_t i) {
      return i % 2 == 0 ? axes.x[i / 2 % width] : axes.y[i / 2 / width % height];
    });
  });
}

void fill_normal(Array& array, std::uint64_t seed) {
  const auto uniform = [&](std::size_t i) {
    return static_cast<double>((random_bits(seed, i) >> 11) + 1) * 0x1p-53;
  };
  with_real_type(array.type.format, [&]<class T>(T) {
    // Box and Muller's method.
    fill_with<T>(array, [&](std::size_t i) {
      return std::sqrt(-2 * std::log(uniform(2 * i))) *
             std::cos(2 * std::numbers::pi * uniform(2 * i + 1));
    });
  });
}

void fill_by_formula(Array& array, const Expression& formula, std::vector<Point> values) {
  const std::size_t first = values.size();
  const std::size_t width = array.width();
  const std::size_t height = array.shape.size() > 1 ? array.shape.end()[-2] : 1;
  values.resize(first + fill_names.size());
  for (std::size_t i = 0, count = array.size(); i < count; ++i) {
    std::size_t name = first;
    for (const std::size_t each : {i, i % width, i / width % height, i / width / height})
      values[name++].re = static_cast<double>(each);
    store_element(array, i, formula.value(values));
  }
}

}  // namespace argand
