#pragma once

#include <memory>
#include <span>
#include <string>

#include "check/hunt.hpp"
#include "session/map_build.hpp"

namespace argand {

using SharedBuild = std::shared_ptr<MapBuild>;

/// The sketch that supplies `build`'s truth: itself if it is generic, else the first generic one in
/// the comparison, else null. Null entries are passed over.
SharedBuild truth_source(const SharedBuild& build, std::span<const SharedBuild> comparison);

/// Every parameter of `build` with its value, so that a borrowed truth is given the same ones.
Arguments all_arguments(const MapBuild& build, const Arguments& given);

/// What an error is measured against.
struct Judge {
  Opinion* opinion = nullptr;  ///< Null if there is nothing to measure against.
  bool is_truth = false;
  std::string why_no_truth;
  std::string why_no_host;
};

/// The truth if it can be had, and otherwise the CPU reference.
Judge find_judge(MapBuild& build, MapBuild* truth);

/// Throws Unavailable if there is nothing to measure against.
HuntResult hunt_worst_input(MapBuild& build, MapBuild* truth, const Arguments& arguments,
                            const View& view, Measure measure, const Limits& limits);

/// What the CPU can't reproduce of the sketch's switches, or nothing.
std::string cpu_caveat(const Switches& switches);

}  // namespace argand
