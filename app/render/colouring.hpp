#pragma once

#include "check/error_map.hpp"
#include "numbers/array.hpp"
#include "render/image.hpp"
#include "render/look.hpp"

/// shaders/colouring.glsl, run on the CPU.
namespace argand {

/// A strip of a picture needs this many more rows on each side to get the colours of the whole.
constexpr int colouring_halo = 1;

/// Samples of a function. `first_row` is where the field starts in the whole picture.
Image colour_values(const Array& field, Colouring colouring = Colouring::contours,
                    int first_row = 0);
/// A kernel's buffer, whose elements keep their hues however much neighbours differ.
Image colour_buffer(const Array& field, Colouring colouring = Colouring::contours);
Image colour_errors(const ErrorMap& map);

// For legends.
Rgb value_colour(double phase, double log2_modulus, Colouring colouring = Colouring::contours);
Rgb nan_mark(int x, int y);
Rgb infinity_mark(int x, int y);
Rgb mismatch_mark();
/// Where an error lies on the scale, from 0 to 1, and the colour there.
float error_scale_position(double ulps);
Rgb error_scale_colour(float position);

}  // namespace argand
