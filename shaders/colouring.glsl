// The colourings, in the subset that GLSL and GLM share. The window runs this on the GPU, and
// app/picture/colouring.cpp compiles the same text for PNG files.

const float kind_finite = 0.0f;
const float kind_zero = 1.0f;
const float kind_infinite = 2.0f;
const float kind_nan = 3.0f;

// A value is read as (phase, log2 of the modulus, kind), which covers a double's range in floats.
// Each part comes as sign * mantissa * 2^exponent, taken from its bits, since graphics hardware
// flushes subnormals and may not have doubles.
vec3 read_parts(vec2 signs, vec2 fractions, ivec2 stored_exponents, int bias) {
  bvec2 special = equal(stored_exponents, ivec2(2 * bias + 1));
  if ((special.x && fractions.x == 0.0f) || (special.y && fractions.y == 0.0f)) {
    return vec3(0.0f, 0.0f, kind_infinite);
  }
  if (any(special)) return vec3(0.0f, 0.0f, kind_nan);
  vec2 mantissas = fractions + vec2(min(stored_exponents, ivec2(1)));
  if (mantissas == vec2(0.0f)) return vec3(0.0f, 0.0f, kind_zero);
  ivec2 exponents = max(stored_exponents, ivec2(1));
  int top = max(exponents.x, exponents.y);
  vec2 scaled = mantissas * exp2(vec2(max(exponents - top, ivec2(-100))));
  float larger = max(scaled.x, scaled.y);
  vec2 direction = signs * scaled / larger;
  float phase = direction.x == 0.0f ? direction.y * 1.5707964f : atan(direction.y, direction.x);
  return vec3(phase, log2(length(direction)) + log2(larger) + float(top - bias), kind_finite);
}

vec3 read_floats(uvec2 bits) {
  return read_parts(1.0f - 2.0f * vec2(bits >> 31u), vec2(bits & 0x7fffffu) * exp2(-23.0f),
                    ivec2((bits >> 23u) & 0xffu), 127);
}

vec3 read_doubles(uvec4 words) {
  uvec2 low = uvec2(words.x, words.z);
  uvec2 high = uvec2(words.y, words.w);
  return read_parts(1.0f - 2.0f * vec2(high >> 31u),
                    vec2(high & 0xfffffu) * exp2(-20.0f) + vec2(low) * exp2(-52.0f),
                    ivec2((high >> 20u) & 0x7ffu), 1023);
}

// Oklab is Bjorn Ottosson's colour space (2020), in which equal steps look equal.
vec3 srgb_from_oklab(float lightness, float chroma, float hue) {
  float a = chroma * cos(hue);
  float b = chroma * sin(hue);
  vec3 cones = vec3(lightness) + a * vec3(0.3963377774f, -0.1055613458f, -0.0894841775f) +
               b * vec3(0.2158037573f, -0.0638541728f, -1.2914855480f);
  cones = cones * cones * cones;
  vec3 light = clamp(cones.x * vec3(4.0767416621f, -1.2684380046f, -0.0041960863f) +
                         cones.y * vec3(-3.3077115913f, 2.6097574011f, -0.7034186147f) +
                         cones.z * vec3(0.2309699292f, -0.3413193965f, 1.7076147010f),
                     0.0f, 1.0f);
  return mix(12.92f * light, 1.055f * pow(light, vec3(1.0f / 2.4f)) - 0.055f,
             step(vec3(0.0031308f), light));
}

// Hue is phase, with red on the positive real axis. Zeros are dark and poles are light.
// `slope` is the change of log2 of the modulus across a pixel, which sets a contour's width.
vec3 finite_colour(float phase, float log_modulus, float slope) {
  float lightness = 0.7f + log_modulus * (log_modulus < 0.0f ? 0.5f / (7.0f - log_modulus)
                                                             : 0.27f / (12.0f + log_modulus));
  // Contours are at powers of two. They fade where they would crowd, and where there is no slope.
  float shown = (1.0f - smoothstep(0.12f, 0.4f, slope)) * step(1e-6f, slope);
  float pixels_to_contour = abs(log_modulus - floor(log_modulus + 0.5f)) / max(slope, 1e-6f);
  float ramp = (fract(log_modulus) - 0.5f) * smoothstep(0.0f, 1.0f, pixels_to_contour);
  lightness += shown * (0.05f * ramp - 0.09f * (1.0f - smoothstep(0.2f, 1.2f, pixels_to_contour)));
  // The most chroma that sRGB has at this lightness for every hue, so that no hue stands out.
  float chroma = min(0.175f * lightness, 0.52f * (1.0f - lightness));
  return srgb_from_oklab(lightness, chroma, phase + 0.5f);
}

// The marks are grey patterns, which no finite value resembles.
vec3 nan_colour(vec2 pixel) {
  return vec3(mod(floor(pixel.x / 5.0f) + floor(pixel.y / 5.0f), 2.0f) < 0.5f ? 0.22f : 0.42f);
}

vec3 infinity_colour(vec2 pixel) {
  return vec3(mod(floor(pixel.x) + floor(pixel.y), 8.0f) < 1.5f ? 0.6f : 1.0f);
}

// The gentler side, so that a jump in the modulus doesn't hide the contours beside it.
float slope_between(vec3 before, vec3 here, vec3 after) {
  float rise_before = before.z == kind_finite ? abs(here.y - before.y) : 1.0f;
  float rise_after = after.z == kind_finite ? abs(after.y - here.y) : 1.0f;
  return min(rise_before, rise_after);
}

vec3 domain_colour(vec3 here, vec3 left, vec3 right, vec3 above, vec3 below, vec2 pixel) {
  if (here.z == kind_nan) return nan_colour(pixel);
  if (here.z == kind_infinite) return infinity_colour(pixel);
  if (here.z == kind_zero) return vec3(0.0f);
  vec2 slope = vec2(slope_between(left, here, right), slope_between(above, here, below));
  return finite_colour(here.x, here.y, length(slope));
}

// The neighbour `offset` away, or the opposite one at the picture's edge.
int neighbour(int index, int offset, int count) {
  int beside = index + offset;
  return clamp(beside < 0 || beside >= count ? index - offset : beside, 0, count - 1);
}

// Where an error lies on the scale, from 0 to 1: logarithmic, with most room for a few ULP.
float error_position(float ulps) {
  float doublings = log2(max(ulps, 0.25f)) + 2.0f;
  return min(doublings / (doublings + 8.0f) * 1.3f, 1.0f);
}

// From dark blue through purple and orange to pale yellow, ever lighter.
vec3 error_scale_colour(float position) {
  return srgb_from_oklab(0.22f + 0.74f * position, 0.05f + 0.44f * position * (1.1f - position),
                         4.6f + 3.5f * position);
}

// `bits` are a float's: infinity marks a mismatch, and NaN a point where neither side is finite.
vec3 error_colour(uint bits, vec2 pixel) {
  if (bits == 0x7f800000u) return vec3(0.0f, 0.95f, 0.85f);
  if (bits > 0x7f800000u) return nan_colour(pixel);
  return error_scale_colour(error_position(uintBitsToFloat(bits)));
}
