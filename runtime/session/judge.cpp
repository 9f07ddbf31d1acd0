#include "session/judge.hpp"

#include <algorithm>

namespace argand {

SharedBuild truth_source(const SharedBuild& build, std::span<const SharedBuild> comparison) {
  if (build->is_generic()) return build;
  const auto found = std::ranges::find_if(
      comparison, [](const SharedBuild& other) { return other && other->is_generic(); });
  return found == comparison.end() ? nullptr : *found;
}

Arguments all_arguments(const MapBuild& build, const Arguments& given) {
  Arguments arguments = given;
  for (const Parameter& parameter : build.sketch().parameters)
    arguments.try_emplace(parameter.name, parameter.value);
  return arguments;
}

Judge find_judge(MapBuild& build, MapBuild* truth) {
  Judge judge;
  try {
    return {&(truth != nullptr ? *truth : build).truth(build.precision()), true};
  } catch (const Unavailable& reason) {
    judge.why_no_truth = reason.what();
  }
  try {
    judge.opinion = &build.host();
  } catch (const Unavailable& reason) {
    judge.why_no_host = reason.what();
  }
  return judge;
}

HuntResult hunt_worst_input(MapBuild& build, MapBuild* truth, const Arguments& arguments,
                            const View& view, Measure measure, const Limits& limits) {
  Judge judge;
  try {
    if (build.sketch().original) judge.opinion = &build.host();
  } catch (const Unavailable&) {  // NOLINT(bugprone-empty-catch): the truth is next best
  }
  if (judge.opinion == nullptr) judge = find_judge(build, truth);
  if (judge.opinion == nullptr)
    throw Unavailable("there is no reference to hunt against: " + judge.why_no_host);
  const Arguments values = all_arguments(build, arguments);
  const auto function_of = [&](Opinion& opinion) {
    return [&](const Inputs& inputs) { return opinion.evaluate(inputs, values, limits); };
  };
  return hunt(function_of(build.value()), function_of(*judge.opinion), build.precision(), view,
              measure);
}

std::string cpu_caveat(const Switches& switches) {
  if (!switches.fast_math) return "";
  return "The CPU can't reproduce fast math: it flushes subnormals, but has none of the GPU's "
         "approximate division, square root or functions.";
}

}  // namespace argand
