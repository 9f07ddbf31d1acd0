#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "render/colouring.hpp"
#include "render/formulas.hpp"
#include "render/legend_scales.hpp"

namespace argand {
namespace {

using Triple = std::array<double, 3>;
using Mixing = std::array<Triple, 3>;

/// The largest change of colour from a pixel to the one on its right or below it.
int sharpest_step(const Image& image) {
  int sharpest = 0;
  for (std::size_t y = 0; y + 1 < image.height; ++y) {
    for (std::size_t x = 0; x + 1 < image.width; ++x) {
      sharpest = std::max({sharpest, levels_apart(image.at(x, y), image.at(x + 1, y)),
                           levels_apart(image.at(x, y), image.at(x, y + 1))});
    }
  }
  return sharpest;
}

TEST(Colourings, EachHasItsOwnNameLookAndLegend) {
  const Array field =
      picture_of([](Number z) { return (z - 1.0) / (z * z + 1.0); }, {}, 4, 64).field;
  std::vector<std::vector<Rgb>> seen;
  for (const ColouringInfo& info : colourings) {
    EXPECT_EQ(colouring_named(info.name), info.colouring);
    EXPECT_EQ(info_of(info.colouring).name, info.name);
    const Image image = colour_values(field, info.colouring);
    EXPECT_TRUE(std::ranges::find(seen, image.pixels) == seen.end()) << info.name;
    seen.push_back(image.pixels);
    const LegendScale scale = legend_scales(info.colouring).at(0);
    EXPECT_GT(levels_apart(scale.colour_at(0.25F), scale.colour_at(0.75F)), 50) << info.name;
  }
  EXPECT_FALSE(colouring_named("rainbow"));
}

TEST(Colourings, PartsAndModulusShowWhatTheyName) {
  const auto colour = [](Number value, Colouring colouring) {
    return colour_values(picture_of([=](Number) { return value; }, {}, 1, 1).field, colouring)
        .at(0, 0);
  };
  EXPECT_LE(levels_apart(colour({2, -5}, Colouring::real), colour({2, 1}, Colouring::real)), 1);
  EXPECT_LE(levels_apart(colour({2, -5}, Colouring::real), colour({7, 2}, Colouring::imaginary)),
            1);
  EXPECT_GT(colour(2, Colouring::real).red, colour(2, Colouring::real).blue + 80);
  EXPECT_GT(colour(-2, Colouring::real).blue, colour(-2, Colouring::real).red + 80);
  EXPECT_EQ(colour(0, Colouring::real), colour({0, 3}, Colouring::real));
  EXPECT_LE(levels_apart(colour({3, 4}, Colouring::modulus), colour(-5, Colouring::modulus)), 1);
  EXPECT_EQ(colour({1e-9, 1e-9}, Colouring::phase), colour({1e9, 1e9}, Colouring::phase));
}

TEST(Colourings, NoContourRunsAlongACut) {
  // On the cut of sqrt the phase is 90 degrees and the real part 0, so both sides touch a contour.
  const std::array<Formula, 3> formulas{[](Number z) { return std::sqrt(z); },
                                        [](Number z) { return std::log(z); },
                                        [](Number z) { return std::pow(z, Number(0.3, 0.2)); }};
  for (const ColouringInfo& info : colourings) {
    for (const Formula& f : formulas) {
      const Image image = colour_values(picture_of(f, {-1.35, 0}, 0.04, 16).field, info.colouring);
      for (std::size_t x = 0; x < image.width; ++x) {
        EXPECT_LE(levels_apart(image.at(x, 7), image.at(x, 5)), 6) << info.name << ' ' << x;
        EXPECT_LE(levels_apart(image.at(x, 8), image.at(x, 10)), 6) << info.name << ' ' << x;
      }
    }
  }
}

TEST(Colourings, ATrueContourIsDrawnAndMovesSmoothlyBetweenPixels) {
  // At z = 1 the modulus is a power of two, the phase is 0, and each part is at an edge of a
  // square.
  for (const Colouring colouring :
       {Colouring::contours, Colouring::phase_contours, Colouring::polar, Colouring::checker,
        Colouring::blue_yellow, Colouring::red_cyan, Colouring::real, Colouring::imaginary,
        Colouring::modulus}) {
    const auto shifted = [&](double pixels) {
      const Point centre{1 + pixels * 0.01, pixels * 0.01};
      return colour_values(picture_of([](Number z) { return z; }, centre, 0.09, 9).field,
                           colouring);
    };
    EXPECT_GT(sharpest_step(shifted(0)), 15) << info_of(colouring).name;
    for (int i = -20; i < 20; ++i) {
      EXPECT_LE(levels_apart(shifted(i * 0.05).at(4, 4), shifted((i + 1) * 0.05).at(4, 4)), 12)
          << info_of(colouring).name << ' ' << i;
    }
  }
}

TEST(Colourings, WhatIsTooDenseForThePixelsFadesWithoutMoire) {
  // Here the phase turns 4 to 8 radians a pixel. At a whole turn it seems to stand still.
  const Array field =
      picture_of([](Number z) { return std::pow(z, 600); }, {0.75, 0.66}, 0.64, 64).field;
  for (const Colouring colouring :
       {Colouring::contours, Colouring::phase, Colouring::phase_contours, Colouring::polar,
        Colouring::checker, Colouring::blue_yellow, Colouring::red_cyan, Colouring::real}) {
    const auto tinted = [](const Image& image) {
      return std::ranges::count_if(image.pixels, [](Rgb rgb) {
        return levels_apart(rgb, {rgb.green, rgb.green, rgb.green}) > 2;
      });
    };
    EXPECT_EQ(tinted(colour_values(field, colouring)), 0) << info_of(colouring).name;
    // A buffer keeps its hues, which also shows that there was something to fade.
    EXPECT_GT(tinted(colour_buffer(field, colouring)), 1000) << info_of(colouring).name;
  }
}

TEST(Colourings, GridsVanishNearAPole) {
  const Array field = picture_of([](Number z) { return 1.0 / z; }, {}, 0.16, 16).field;
  EXPECT_TRUE(colour_values(field, Colouring::checker).pixels ==
              colour_values(field, Colouring::phase).pixels);
  const Array steep = picture_of([](Number z) { return std::pow(z, -4); }, {}, 0.16, 16).field;
  EXPECT_TRUE(colour_values(steep, Colouring::polar).pixels ==
              colour_values(steep, Colouring::phase).pixels);
}

TEST(Colourings, AStripWithItsHaloHasTheColoursOfTheWhole) {
  const auto f = [](Number z) { return z.real() > 1 ? Number(NAN, 0) : std::tan(z); };
  const Array whole = picture_of(f, {}, 4, 40).field;
  constexpr int first = 13;
  constexpr int rows = 9;
  const std::ptrdiff_t row_bytes = std::ssize(whole.bytes) / 40;
  const Array strip{whole.type,
                    {rows + 2 * colouring_halo, whole.width()},
                    {whole.bytes.begin() + (first - colouring_halo) * row_bytes,
                     whole.bytes.begin() + (first + rows + colouring_halo) * row_bytes}};
  for (const ColouringInfo& info : colourings) {
    const Image all = colour_values(whole, info.colouring);
    const Image part = colour_values(strip, info.colouring, first - colouring_halo);
    EXPECT_TRUE(std::ranges::equal(
        std::span(all.pixels).subspan(first * whole.width(), rows * whole.width()),
        std::span(part.pixels).subspan(colouring_halo * whole.width(), rows * whole.width())))
        << info.name;
  }
}

// Machado, Oliveira and Fernandes (2009), at severity 1, on linear RGB.
constexpr Mixing protanopia{{{0.152286, 1.052583, -0.204868},
                             {0.114503, 0.786281, 0.099216},
                             {-0.003882, -0.048116, 1.051998}}};
constexpr Mixing deuteranopia{{{0.367322, 0.860646, -0.227968},
                               {0.280085, 0.672501, 0.047413},
                               {-0.011820, 0.042940, 0.968881}}};
constexpr Mixing tritanopia{{{1.255528, -0.076749, -0.178779},
                             {-0.078411, 0.930809, 0.147602},
                             {0.004733, 0.691367, 0.303900}}};
// Ottosson (2020).
constexpr Mixing cones_from_rgb{{{0.4122214708, 0.5363325363, 0.0514459929},
                                 {0.2119034982, 0.6806995451, 0.1073969566},
                                 {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr Mixing oklab_from_cones{{{0.2104542553, 0.7936177850, -0.0040720468},
                                   {1.9779984951, -2.4285922050, 0.4505937099},
                                   {0.0259040371, 0.7827717662, -0.8086757660}}};

Triple mixed(const Mixing& matrix, const Triple& parts) {
  Triple result{};
  std::ranges::transform(matrix, result.begin(), [&](const Triple& row) {
    return row[0] * parts[0] + row[1] * parts[1] + row[2] * parts[2];
  });
  return result;
}

Triple oklab_as_seen(Rgb colour, const Mixing& vision) {
  const auto linear = [](int level) {
    const double share = level / 255.0;
    return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
  };
  Triple light = mixed(vision, {linear(colour.red), linear(colour.green), linear(colour.blue)});
  for (double& part : light) part = std::clamp(part, 0.0, 1.0);
  Triple cones = mixed(cones_from_rgb, light);
  for (double& part : cones) part = std::cbrt(part);
  return mixed(oklab_from_cones, cones);
}

/// The least distance in Oklab between two phases that are at least 30 degrees apart.
double least_contrast(Colouring colouring, const Mixing& vision) {
  const auto seen = [&](int degrees) {
    return oklab_as_seen(value_colour(degrees * std::numbers::pi / 180, 0, colouring), vision);
  };
  double least = 1;
  for (int from = -180; from < 180; from += 5) {
    const Triple a = seen(from);
    for (int apart = 30; apart <= 180; apart += 5) {
      const Triple b = seen(from + apart);
      least = std::min(least, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
    }
  }
  return least;
}

TEST(Colourings, TheSafeWheelsKeepPhasesApartForDichromats) {
  constexpr double clear = 0.04;
  for (const auto& [name, vision] :
       {std::pair("protanopia", protanopia), std::pair("deuteranopia", deuteranopia),
        std::pair("tritanopia", tritanopia)}) {
    for (const Colouring wheel :
         {Colouring::contours, Colouring::blue_yellow, Colouring::red_cyan}) {
      const double contrast = least_contrast(wheel, vision);
      RecordProperty(std::string(info_of(wheel).name) + "_" + name, std::to_string(contrast));
      // The usual wheel must fail, or the simulation shows nothing.
      EXPECT_EQ(contrast > clear, wheel != Colouring::contours)
          << info_of(wheel).name << ' ' << name << ' ' << contrast;
    }
  }
}

}  // namespace
}  // namespace argand
