#pragma once

#include <optional>
#include <string>

#include "check/error_map.hpp"
#include "compile/machine_code.hpp"
#include "live/animation.hpp"
#include "live/live_kernels.hpp"
#include "live/live_picture.hpp"
#include "live/source.hpp"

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

/// A sketch that is being edited, and its pictures. It is used from one thread and never blocks it.
class LiveSketch {
 public:
  LiveSketch(Runtime& runtime, const Wake& wake);
  LiveSketch(const LiveSketch&) = delete;
  LiveSketch& operator=(const LiveSketch&) = delete;
  ~LiveSketch() { shut_down(); }

  /// Call on every frame, and then `show`.
  void edit(const Source& source);
  /// `truth` is the build that supplies the truth, if there is one.
  void show(const Grid& grid, const Arguments& arguments, const SharedBuild& truth,
            Measure measure);
  /// In place of `show`, for a kernel sketch.
  void run_kernels(const JobSettings& settings);
  /// Machine code is only fetched for someone who is looking.
  void inspect();
  /// Asks all work to stop. Once it isn't busy, destroying it takes no time.
  void shut_down();

  /// The newest text that compiled, if it is a map sketch.
  const SharedBuild& build() const { return adopted_->build; }
  /// The same, if it is a kernel sketch.
  const std::shared_ptr<KernelBuild>& kernel_build() const { return adopted_->kernel_build; }
  /// That of whichever build there is.
  const Sketch& sketch() const;
  /// Counts the builds so far.
  int compilations() const { return compilations_; }
  /// Whether the build is that of the present text.
  bool is_current() const { return build_is_current_; }
  /// Why the result is not that of the present text, if it never will be.
  std::shared_ptr<const Problem> problem() const;
  /// Errors, or else warnings.
  Diagnostics diagnostics() const;
  /// Why the original can't be the CPU reference, if it can't.
  std::shared_ptr<const Problem> original_problem() const;
  /// The original's errors, or else its warnings.
  Diagnostics original_diagnostics() const;
  bool is_stale(Role opinion) const;
  bool busy() const;
  /// Whether an animation that last moved `seconds` ago may move again.
  bool has_caught_up(double seconds) const;
  int device_changes() const { return runtime_.device_changes(); }
  double timeout_seconds() const { return runtime_.options().timeout_seconds; }

  const PictureTask& pictures(Role opinion) const;
  /// The truth's picture, or the host's if there will be no truth.
  ErrorRequest error_request(Role of, Measure measure) const;
  const KernelTask& kernel_runs() const { return *kernel_runs_; }
  /// Of the result.
  const ErrorTask& errors() const { return errors_; }
  const Task<SharedBuild, MachineCode>& machine_code() const { return machine_code_; }

  /// While it plays, each picture is drawn once, as finely as there is time for.
  Animation animation;

 private:
  struct Compiled {
    Source source;
    SharedBuild build;
    std::shared_ptr<KernelBuild> kernel_build;
  };

  using OriginalRequest = std::pair<std::shared_ptr<const Original>, Precision>;

  static void compile(Runtime& runtime, const Source& source, Effort effort,
                      const std::stop_token& stop, const Task<Source, Compiled>::Publish& publish);
  void check_original(const Source& source);
  void abandon_build() const;
  void want_picture(PictureTask& task, PictureRequest request);
  bool shows_preview() const { return build() && build()->is_preview(); }

  Runtime& runtime_;
  SharedBuild truth_source_;
  std::weak_ptr<MapBuild> host_build_;  ///< The last whose CPU reference was asked for.
  bool build_is_current_ = false;
  bool checks_original_ = false;
  int compilations_ = 0;
  /// By opinion. A frame keeps its stride, or each result would start the next.
  std::array<std::pair<Arguments, int>, 3> frame_strides_;

  /// Never null: it has no build until one has compiled.
  std::shared_ptr<const Compiled> adopted_ = std::make_shared<const Compiled>();
  std::shared_ptr<const Compiled> last_compiled_;
  std::shared_ptr<const Compiled> last_preview_;

  Task<Source, Compiled> compile_;
  Task<Source, Compiled> preview_;
  /// Apart from the sketch, so that the errors of one don't hide those of the other.
  Task<OriginalRequest, Diagnostics> original_warnings_;
  PictureTask value_;
  PictureTask host_;
  PictureTask truth_;
  ErrorTask errors_;
  Task<SharedBuild, MachineCode> machine_code_;
  std::unique_ptr<KernelTask> kernel_runs_;
};

/// How long typing must pause before a compilation starts.
constexpr double typing_delay_seconds = 0.03;

}  // namespace argand
