#include "tools/program/program_run.hpp"

#include "base/format.hpp"
#include "base/terminal_text.hpp"
#include "base/text.hpp"
#include "tools/program/device_relay.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

/// Exists for as long as the program runs, and after that only if it has files.
class OutputFolder {
 public:
  explicit OutputFolder(const fs::path& path) : path_(fs::absolute(path)) {
    std::error_code failure;
    is_ours_ = fs::create_directories(path_, failure);
    // One that came with a stranger's program could lead anywhere.
    if (!fs::is_directory(fs::symlink_status(path_, failure))) path_.clear();
  }
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder() {
    std::error_code has_files;
    if (is_ours_) fs::remove(path_, has_files);
  }

  const fs::path& path() const { return path_; }
  bool has_files() const {
    std::error_code failure;
    return !fs::is_empty(path_, failure) && !failure;
  }

 private:
  fs::path path_;
  bool is_ours_ = false;
};

/// Paths among its arguments then mean what they do in the user's shell, if it may read them.
fs::path working_folder_for(const fs::path& own) {
  if (own.empty()) return "/";
  std::error_code failure;
  const fs::path current = fs::current_path(failure);
  const fs::path below = current.lexically_relative(fs::weakly_canonical(own, failure));
  return below.empty() || *below.begin() == ".." ? own : current;
}

void serve(HostProcess& host, DeviceRelay& relay, Deadline& deadline) {
  while (std::optional<Frame> request = host.receive(deadline)) {
    if (request->name == "fatal") throw Error(without_controls(request->body));
    host.send({"reply", relay.answer(std::move(*request), deadline)}, deadline);
  }
}

}  // namespace

bool ProgramRun::succeeded() const {
  return exit_status == 0 &&
         std::ranges::count(findings, Severity::error, &Diagnostic::severity) == 0;
}

ProgramRun run_program(Runtime& runtime, std::shared_ptr<const ProgramBuild> build,
                       const ProgramSettings& settings, const Printer& printer,
                       const std::stop_token& stop) {
  const Device cpu{Backend::cpu, cpu_name(), build->architecture};
  const bool leaves_gpu =
      (build->has_truth || settings.counts) && runtime.device().backend == Backend::gpu;
  const Device& device = leaves_gpu ? cpu : runtime.device();
  ProgramRun run{std::move(build), device};
  Timeline timeline(*run.build);
  const Watch watch{
      .checks = settings.checks, .counts = settings.counts, .has_shadows = run.build->has_truth};
  const OutputFolder output(settings.output_folder);
  DeviceRelay relay(runtime, device, *run.build, timeline, {watch, settings.keeps_buffers}, stop);
  HostProcess host(settings.input, printer);
  protocol::StartHost start{run.build->object,   settings.arguments,
                            settings.own_folder, working_folder_for(settings.own_folder),
                            output.path(),       relay.facts()};
  start.arguments.insert(start.arguments.begin(),
                         "./" + run.build->source.files.front().path().stem().string());
  Deadline deadline(runtime.options().timeout_seconds, stop);
  try {
    host.send({std::string(protocol::StartHost::name), wire::encode(start)}, deadline);
    serve(host, relay, deadline);
  } catch (const TimedOut&) {
    run.is_late = true;
    run.failure = formatted(
        "it timed out after {:g} s and was stopped. Look for a loop that never ends, or raise the "
        "timeout.",
        deadline.seconds());
  } catch (const Error& error) {
    run.failure = error.what();
  }
  const ExitStatus status = host.end();
  if (run.failure.empty() && status.signal != 0) run.failure = describe_end(status);
  if (run.failure.empty()) run.exit_status = status.code;

  timeline.place_all(stop);
  run.timeline = std::move(timeline.rows);
  run.omitted_rows = timeline.omitted_rows;
  run.findings = std::move(timeline.findings);
  run.doubts = relay.doubts();
  for (Doubt& doubt : run.doubts) doubt.file = run.build->source.name_of(doubt.file);
  if (output.has_files()) run.output_folder = output.path();
  return run;
}

std::string describe_error(const BufferError& error) {
  std::vector<std::string> parts;
  if (error.measured > error.mismatches) parts.push_back(formatted("{:.3g} ULP", error.scaled_ulp));
  if (error.mismatches != 0) parts.push_back(formatted("{} not finite", error.mismatches));
  if (error.unknown != 0) parts.push_back(formatted("{} unknown", error.unknown));
  return join(parts, ", ");
}

}  // namespace argand
