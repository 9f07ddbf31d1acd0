#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "numbers/scalar.hpp"

namespace argand {

/// The points at which to evaluate, already rounded, so that every opinion sees the same ones.
/// A grid is x[column] + i y[row]. A list is one row of x[k] + i y[k].
struct Inputs {
  std::vector<double> x;
  std::vector<double> y;
  bool is_list = false;

  std::size_t width() const { return x.size(); }
  std::size_t height() const { return is_list ? 1 : y.size(); }
  std::size_t size() const { return width() * height(); }

  Point operator[](std::size_t index) const {
    return {x[index % width()], y[is_list ? index : index / width()]};
  }

  /// About `count` points, starting at index `first`. A grid gives whole rows.
  Inputs slice(std::size_t first, std::size_t count) const;
};

Inputs list_of(std::span<const Point> points, Precision precision);

}  // namespace argand
