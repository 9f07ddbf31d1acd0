#pragma once

#include <complex>
#include <cstddef>
#include <vector>

#include "numbers/scalar.hpp"

namespace argand {

/// A circle, run anticlockwise, or straight lines through points.
struct Contour {
  Point centre;
  double radius = 0;            ///< Above zero for a circle.
  std::vector<Point> vertices;  ///< Of a path.
  bool is_closed = true;

  static Contour circle(Point centre, double radius) { return {centre, radius}; }
  static Contour path(std::vector<Point> vertices, bool is_closed) {
    return {.vertices = std::move(vertices), .is_closed = is_closed};
  }

  bool operator==(const Contour&) const = default;

  bool is_circle() const { return radius > 0; }
  /// How many smooth pieces it has: one for a circle, and none if there is nothing to follow.
  std::size_t pieces() const;
  /// z(t) and z'(t) on a piece, for t from 0 to 1.
  std::complex<double> at(std::size_t piece, double t) const;
  std::complex<double> velocity(std::size_t piece, double t) const;

  /// Of a closed contour. Its inside is then run round backwards.
  bool is_clockwise() const;
  bool crosses_itself() const;
};

inline std::complex<double> to_std(Point z) { return {z.re, z.im}; }
inline Point to_point(std::complex<double> z) { return {z.real(), z.imag()}; }

}  // namespace argand
