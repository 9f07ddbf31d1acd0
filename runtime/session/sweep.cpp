#include "session/sweep.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "numbers/files/cells.hpp"
#include "numbers/number_text.hpp"
#include "session/kernel_planning.hpp"

namespace argand {
namespace {

/// Every run is held, and then raced.
constexpr std::size_t most_steps = 64;

}  // namespace

Sweep parse_sweep(std::string name, std::string_view values) {
  Sweep sweep{std::move(name), split_cells(trim(values), contains(values, ",") ? ',' : ' ')};
  for (std::string& value : sweep.values) value = trim(value);
  if (sweep.values.size() < 2 || sweep.values.size() > most_steps)
    throw Error(formatted("a sweep takes 2 to {} values, with commas between them", most_steps));
  return sweep;
}

std::vector<unsigned> parse_block(std::string_view text) {
  std::vector<unsigned> sides;
  bool is_sound = !text.ends_with('x');
  for (const std::string& word : split_cells(lower_case(text), 'x')) {
    const double side = parse_real(trim(word)).value_or(0);
    is_sound = is_sound && side >= 1 && side <= max_block_threads && side == std::floor(side);
    if (is_sound) sides.push_back(static_cast<unsigned>(side));
  }
  if (is_sound && !sides.empty() && sides.size() <= 3) return sides;
  throw Error(formatted(R"("{}" is not a block such as 256 or 16x16, with sides from 1 to {})",
                        text, max_block_threads));
}

std::size_t set_blocks(JobSettings& settings, const Sketch& sketch,
                       std::span<const unsigned> sides) {
  BlockShape block{1, 1, 1};
  std::ranges::copy(sides, block.begin());
  std::size_t count = 0;
  const std::vector<const LaunchSpec*> launches =
      sketch.kernels ? sketch.kernels->launches() : std::vector<const LaunchSpec*>();
  for (std::size_t i = 0; i < launches.size(); ++i) {
    if (launches[i]->block.size() != sides.size()) continue;
    settings.blocks[i] = block;
    ++count;
  }
  return count;
}

JobSettings swept_settings(JobSettings base, const Sketch& sketch, const Sweep& sweep,
                           std::size_t step) {
  const std::string& value = sweep.values.at(step);
  const auto parameter = std::ranges::find(sketch.parameters, sweep.name, &Parameter::name);
  if (parameter != sketch.parameters.end()) {
    check_argument(*parameter, base.arguments[sweep.name] = parse_complex(value));
    return base;
  }
  if (sweep.name != "block")
    throw Error(formatted("{} has no parameter {}", sketch.file, sweep.name));
  const std::vector<unsigned> sides = parse_block(value);
  if (set_blocks(base, sketch, sides) != 0) return base;
  throw Error(
      formatted("{} has no launch with a {}-D block, as {} is", sketch.file, sides.size(), value));
}

std::vector<SweepPoint> points_of(std::span<const Comparison> steps) {
  std::vector<SweepPoint> points;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (std::size_t sketch = 0; sketch < steps[step].size(); ++sketch) {
      const ComparedRun& run = steps[step][sketch];
      SweepPoint& point = points.emplace_back(SweepPoint{step, sketch, run.speed.kernel});
      point.occupancy = resources_of(run.launches).occupancy;
      point.verdict = run.verdict;
      const std::optional<ErrorSummary> errors = run.errors();
      if (!errors || run.reference.objection) continue;
      if (errors->measured != 0)
        point.ulps = run.build->sketch().kernels ? errors->max_scaled_ulp : errors->max_ulp;
      point.mismatches = errors->mismatches;
    }
  }
  return points;
}

std::string_view swept_error_name(const Sketch& sketch) {
  return sketch.kernels ? "ULP of the largest element" : "worst ULP";
}

}  // namespace argand
