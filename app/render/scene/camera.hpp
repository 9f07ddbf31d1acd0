#pragma once

#include <optional>

#include "numbers/scalar.hpp"

namespace argand {

/// A point or a direction in a scene, whose z axis points up.
struct Vector3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector3 operator*(double s, Vector3 a) { return {s * a.x, s * a.y, s * a.z}; }
  friend double dot(Vector3 a, Vector3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
};

/// A point on the screen, right and up from the plot's centre, in the scene's units.
struct Projected {
  double x = 0;
  double y = 0;
};

/// Looks at the origin, from anywhere around it.
struct Camera {
  double yaw = 0;    ///< At 0, x points right.
  double pitch = 0;  ///< Above the horizon.
  /// One over the eye's distance, or 0 for a parallel projection.
  double perspective = 0;

  bool operator==(const Camera&) const = default;

  Vector3 right() const;
  Vector3 up() const;
  Vector3 towards_eye() const;

  /// Makes the near side of the scene follow a drag of so many radians. It stops at the poles.
  void turn(double rightwards, double downwards);

  Projected project(Vector3 place) const;
  /// The place that projects to `spot`, and is `depth` nearer than the origin.
  Vector3 unproject(Projected spot, double depth) const;
};

/// On the unit sphere, 0 is the south pole and infinity the north. Seen from outside, angles turn
/// the same way as in the plane.
Vector3 place_on_sphere(Point z);
/// The number that a parallel projection shows at `spot`, if that is on the sphere.
std::optional<Point> number_on_sphere(const Camera& camera, Projected spot);

}  // namespace argand
