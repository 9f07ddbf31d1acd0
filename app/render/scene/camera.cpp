#include "render/scene/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace argand {

Vector3 Camera::right() const { return {std::cos(yaw), std::sin(yaw), 0}; }

Vector3 Camera::up() const {
  return {-std::sin(yaw) * std::sin(pitch), std::cos(yaw) * std::sin(pitch), std::cos(pitch)};
}

Vector3 Camera::towards_eye() const {
  return {std::sin(yaw) * std::cos(pitch), -std::cos(yaw) * std::cos(pitch), std::sin(pitch)};
}

void Camera::turn(double rightwards, double downwards) {
  yaw = std::remainder(yaw - rightwards, 2 * std::numbers::pi);
  pitch = std::clamp(pitch + downwards, -std::numbers::pi / 2, std::numbers::pi / 2);
}

Projected Camera::project(Vector3 place) const {
  const double shrink = 1 - perspective * dot(place, towards_eye());
  return {dot(place, right()) / shrink, dot(place, up()) / shrink};
}

Vector3 Camera::unproject(Projected spot, double depth) const {
  return (1 - perspective * depth) * (spot.x * right() + spot.y * up()) + depth * towards_eye();
}

Vector3 place_on_sphere(Point z) {
  const double from_south = 2 * std::atan(std::hypot(z.re, z.im));
  const double phase = std::atan2(z.im, z.re);
  return {std::sin(from_south) * std::cos(phase), -std::sin(from_south) * std::sin(phase),
          -std::cos(from_south)};
}

std::optional<Point> number_on_sphere(const Camera& camera, Projected spot) {
  const double depth_squared = 1 - spot.x * spot.x - spot.y * spot.y;
  if (depth_squared < 0) return std::nullopt;
  const Vector3 at = camera.unproject(spot, std::sqrt(depth_squared));
  if (at.z >= 1) return Point{HUGE_VAL, 0};
  return Point{at.x / (1 - at.z), -at.y / (1 - at.z)};
}

}  // namespace argand
