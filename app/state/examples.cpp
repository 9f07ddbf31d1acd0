#include "state/examples.hpp"

#include <algorithm>
#include <array>

#include "sketch/sketch.hpp"
#include "support/installation.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

/// Neighbours are the styles most worth comparing.
constexpr std::array<std::string_view, 5> style_order{"argand", "cucomplex", "operators",
                                                      "cuda-std", "thrust"};

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.is_directory(ignored) || entry.path().extension() == ".cu") paths.push_back(entry);
  }
  std::ranges::sort(paths);
  return paths;
}

std::string title_of(const fs::path& file) {
  try {
    if (std::string title = load_sketch(file).title; !title.empty()) return title;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): opening it will show the error
  }
  return file.stem().string();
}

}  // namespace

Examples find_examples() {
  const fs::path assets = installation().data / "assets";
  Examples examples;
  for (const fs::path& file : entries_of(assets / "gallery")) {
    if (file.extension() == ".cu") examples.gallery.push_back({title_of(file), {file}});
  }
  for (const fs::path& file : entries_of(assets / "kernels")) {
    if (file.extension() == ".cu") examples.kernels.push_back({title_of(file), {file}});
  }
  for (const fs::path& folder : entries_of(assets / "comparisons")) {
    std::vector<fs::path> files = entries_of(folder);
    std::ranges::stable_sort(files, {}, [](const fs::path& file) {
      return std::ranges::find(style_order, file.stem().string());
    });
    if (!files.empty()) examples.comparisons.push_back({title_of(files.front()), files});
  }
  return examples;
}

fs::path first_example() { return installation().data / "assets/gallery/roots-and-poles.cu"; }

}  // namespace argand
