#include "state/examples.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/installation.hpp"
#include "source/sketch.hpp"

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

constexpr std::array<std::string_view, 9> category_order{
    "Rational maps", "Cuts and singularities", "Fractals", "Special functions", "Potential flow",
    "Waves",         "Floating point",         "Kernels",  "Styles compared"};

/// The first file speaks for the rest.
Example example_of(const std::vector<fs::path>& files) {
  Example example{files.front().stem().string(), files, "Other", ""};
  try {
    const Sketch sketch = load_sketch(files.front());
    if (!sketch.title.empty()) example.title = sketch.title;
    if (!sketch.category.empty()) example.category = sketch.category;
    example.notice = sketch.notice;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): opening it will show the error
  }
  return example;
}

}  // namespace

Examples find_examples() {
  const fs::path assets = installation().data / "assets";
  Examples examples;
  for (const fs::path& file : entries_of(assets / "gallery")) {
    if (file.extension() == ".cu") examples.gallery.push_back(example_of({file}));
  }
  for (const fs::path& file : entries_of(assets / "kernels")) {
    if (file.extension() == ".cu") examples.kernels.push_back(example_of({file}));
  }
  for (const fs::path& folder : entries_of(assets / "comparisons")) {
    std::vector<fs::path> files = entries_of(folder);
    std::ranges::stable_sort(files, {}, [](const fs::path& file) {
      return std::ranges::find(style_order, file.stem().string());
    });
    if (!files.empty()) examples.comparisons.push_back(example_of(files));
  }
  return examples;
}

std::vector<Example> examples_by_category() {
  Examples examples = find_examples();
  std::vector<Example> all = std::move(examples.gallery);
  all.insert(all.end(), examples.kernels.begin(), examples.kernels.end());
  all.insert(all.end(), examples.comparisons.begin(), examples.comparisons.end());
  const fs::path first = first_example();
  std::ranges::stable_sort(all, {}, [&](const Example& example) {
    return std::tuple(std::ranges::find(category_order, example.category),
                      std::string_view(example.category), example.files.front() != first);
  });
  return all;
}

fs::path first_example() { return installation().data / "assets/gallery/roots-and-poles.cu"; }

}  // namespace argand
