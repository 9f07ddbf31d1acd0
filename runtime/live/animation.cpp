#include "live/animation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace argand {
namespace {

constexpr double usual_period_seconds = 12;
constexpr double shortest_step_seconds = 1.0 / 60;
/// After a longer wait, as for a compilation, the animation goes on from where it was.
constexpr double longest_step_seconds = 0.5;

/// The end of the sweep. An integer's is one further, so that its last value has its share of time.
double sweep_end(const Parameter& parameter) {
  return parameter.type == ScalarKind::integer ? std::floor(parameter.max) + 1 : parameter.max;
}

}  // namespace

Motion::Motion(const Parameter& parameter, Point start) : parameter_(parameter), value_(start) {
  if (parameter.type == ScalarKind::complex) {
    radius_ = std::hypot(start.re, start.im);
    if (radius_ == 0 || !std::isfinite(radius_)) radius_ = 1;
    cycles_ = std::atan2(start.im, start.re) / (2 * std::numbers::pi);
  } else {
    const double along = (start.re - parameter.min) / (sweep_end(parameter) - parameter.min);
    cycles_ = std::clamp(along, 0.0, 1.0) / (parameter.period ? 1 : 2);
  }
  if (std::isnan(cycles_)) cycles_ = 0;
}

Point Motion::advance(double seconds) {
  cycles_ += std::fmod(seconds / parameter_.period.value_or(usual_period_seconds), 1);
  cycles_ -= std::floor(cycles_);
  if (parameter_.type == ScalarKind::complex) {
    const double angle = 2 * std::numbers::pi * cycles_;
    // Five digits are finer than the eye, and fit the field that shows them.
    const double scale = std::pow(10.0, std::min(4 - std::floor(std::log10(radius_)), 300.0));
    return value_ = {std::round(radius_ * std::cos(angle) * scale) / scale,
                     std::round(radius_ * std::sin(angle) * scale) / scale};
  }
  const double along = parameter_.period ? cycles_ : 1 - std::abs(1 - 2 * cycles_);
  double x = std::lerp(parameter_.min, sweep_end(parameter_), along);
  if (parameter_.type == ScalarKind::integer) {
    constexpr double largest = std::numeric_limits<int>::max();
    x = std::max(std::floor(std::min(x, parameter_.max)), std::ceil(parameter_.min));
    x = std::clamp(x, -largest, largest);
  }
  return value_ = {x, 0};
}

bool Motion::continues(const Parameter& parameter, Point value) const {
  return value == value_ && parameter.type == parameter_.type && parameter.min == parameter_.min &&
         parameter.max == parameter_.max && parameter.period == parameter_.period;
}

void Animation::play(const Parameter& parameter, Point value) {
  if (!is_playing()) since_step_ = {};
  motions_.insert_or_assign(parameter.name, Motion(parameter, value));
}

Arguments Animation::step(const std::vector<Parameter>& parameters, const Arguments& arguments,
                          bool is_ready) {
  std::erase_if(motions_, [&](const auto& motion) {
    return std::ranges::count(parameters, motion.first, &Parameter::name) == 0;
  });
  if (!is_playing()) return {};
  if (!alarm_) alarm_.emplace(wake_);
  if (!alarm_->busy()) {
    alarm_->submit(
        [](const std::stop_token& stop) { pause_or_cancel(shortest_step_seconds, stop); });
  }
  if (!is_ready || seconds_waited() < shortest_step_seconds * 0.75) return {};
  const double seconds = speed * std::min(seconds_waited(), longest_step_seconds);
  since_step_ = {};
  Arguments moved;
  const std::vector<Point> values = parameter_values(parameters, arguments);
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const auto found = motions_.find(parameters[i].name);
    if (found == motions_.end()) continue;
    Motion& motion = found->second;
    if (!motion.continues(parameters[i], values[i])) motion = Motion(parameters[i], values[i]);
    moved[found->first] = motion.advance(seconds);
  }
  return moved;
}

}  // namespace argand
