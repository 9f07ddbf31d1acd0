#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace argand {

/// One shipped sketch, or one function in several styles.
struct Example {
  std::string title;
  std::vector<std::filesystem::path> files;
};

struct Examples {
  std::vector<Example> gallery;
  std::vector<Example> kernels;
  std::vector<Example> comparisons;  ///< The generic sketch, which supplies the truth, comes first.
};

Examples find_examples();

/// What the window opens on.
std::filesystem::path first_example();

}  // namespace argand
