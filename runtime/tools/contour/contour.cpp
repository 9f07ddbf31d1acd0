#include "tools/contour/contour.hpp"

#include <numbers>

namespace argand {
namespace {

constexpr double radians_in_circle = 2 * std::numbers::pi;

/// Twice the signed area of the triangle: positive if it runs anticlockwise.
double turn_of(Point a, Point b, Point c) {
  return (b.re - a.re) * (c.im - a.im) - (b.im - a.im) * (c.re - a.re);
}

bool lie_either_side(Point from, Point to, Point a, Point b) {
  const double first = turn_of(from, to, a);
  const double second = turn_of(from, to, b);
  return (first < 0 && second > 0) || (first > 0 && second < 0);
}

}  // namespace

std::size_t Contour::pieces() const {
  if (is_circle()) return 1;
  if (vertices.size() < 2) return 0;
  return is_closed ? vertices.size() : vertices.size() - 1;
}

std::complex<double> Contour::at(std::size_t piece, double t) const {
  // Each end is exactly the next start, so that no cut can slip between them.
  if (is_circle()) return to_std(centre) + std::polar(radius, t == 1 ? 0 : radians_in_circle * t);
  return t == 1 ? to_std(vertices[(piece + 1) % vertices.size()])
                : to_std(vertices[piece]) + t * velocity(piece, t);
}

std::complex<double> Contour::velocity(std::size_t piece, double t) const {
  if (is_circle()) {
    return std::complex<double>(0, radians_in_circle) * std::polar(radius, radians_in_circle * t);
  }
  return to_std(vertices[(piece + 1) % vertices.size()]) - to_std(vertices[piece]);
}

bool Contour::is_clockwise() const {
  double area = 0;
  for (std::size_t i = 2; i < vertices.size(); ++i)
    area += turn_of(vertices[0], vertices[i - 1], vertices[i]);
  return is_closed && area < 0;
}

bool Contour::crosses_itself() const {
  const auto vertex = [&](std::size_t i) { return vertices[i % vertices.size()]; };
  for (std::size_t i = 0; i < pieces(); ++i) {
    for (std::size_t j = i + 2; j < pieces(); ++j) {
      if (lie_either_side(vertex(i), vertex(i + 1), vertex(j), vertex(j + 1)) &&
          lie_either_side(vertex(j), vertex(j + 1), vertex(i), vertex(i + 1)))
        return true;
    }
  }
  return false;
}

}  // namespace argand
