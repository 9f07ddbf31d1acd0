#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>

#include "execute/map_opinion.hpp"
#include "render/files/figure.hpp"
#include "render/files/recipe.hpp"

/// Pictures and values of any size, written in strips so that memory stays small. Each function
/// throws Error or Cancelled, and then has left the path as it was.
namespace argand {

struct SaveControl {
  double timeout_seconds = 10;  ///< For each piece of the work.
  std::stop_token stop;
  std::function<void(double)> on_progress = [](double) {};  ///< From 0 to 1.
  std::size_t strip_points = std::size_t{1} << 20;
};

/// Evaluates and colours the figure's plot as the recipe says.
void save_png(const std::filesystem::path& path, const Figure& figure, Opinion& opinion,
              const Recipe& recipe, const SaveControl& control = {});

/// For a plot that has been coloured already.
void save_png(const std::filesystem::path& path, const Figure& figure, const Image& plot,
              const Recipe& recipe);
/// The same with no margins.
void save_png(const std::filesystem::path& path, const Image& plot, const Recipe& recipe);

/// complex64 or complex128 of shape (height, width), with row 0 at the top.
void save_npy(const std::filesystem::path& path, const Grid& grid, Opinion& opinion,
              const Arguments& arguments, const SaveControl& control = {});

}  // namespace argand
