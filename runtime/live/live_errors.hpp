#pragma once

#include "check/error_map.hpp"
#include "live/live_picture.hpp"

namespace argand {

struct ErrorRequest {
  SharedPicture value;
  SharedPicture reference;
  Measure measure = Measure::normwise;
  bool against_truth = false;

  bool operator==(const ErrorRequest&) const = default;
};

struct LiveErrors : ErrorMap {
  bool against_truth = false;
};

/// The error between two pictures, whenever they show the same thing.
class ErrorTask : public Task<ErrorRequest, LiveErrors> {
 public:
  explicit ErrorTask(const Wake& wake);
  void follow(const ErrorRequest& request);
};

/// The verdict on two whole pictures: a value, and its truth or its host.
struct VerdictRequest {
  SharedBuild build;
  SharedBuild truth_source;  ///< Null if the reference is the host.
  SharedPicture value;
  SharedPicture reference;
  double timeout_seconds = 10;

  bool operator==(const VerdictRequest&) const = default;
};

struct LiveVerdict : Verdict {
  ErrorSummary errors;  ///< Normwise.
  bool against_truth = false;
  std::weak_ptr<const LivePicture> value;
  std::weak_ptr<const LivePicture> reference;
};

using VerdictTask = Task<VerdictRequest, LiveVerdict>;

void judge_pictures(const VerdictRequest& request, const std::stop_token& stop,
                    const VerdictTask::Publish& publish);

}  // namespace argand
