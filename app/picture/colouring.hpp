#pragma once

#include "compare/error_map.hpp"
#include "execute/field.hpp"
#include "picture/image.hpp"

/// shaders/colouring.glsl, run on the CPU.
namespace argand {

Image colour_values(const Field& field);
Image colour_errors(const ErrorMap& map);

// For legends.
Rgb value_colour(double phase, double log2_modulus);
Rgb nan_mark(int x, int y);
Rgb infinity_mark(int x, int y);
Rgb mismatch_mark();
/// Where an error lies on the scale, from 0 to 1, and the colour there.
float error_scale_position(double ulps);
Rgb error_scale_colour(float position);

}  // namespace argand
