#include "support/harness.hpp"

#include <fcntl.h>

#include <cstdlib>

#include "base/installation.hpp"
#include "compile/host_compiler.hpp"
#include "numbers/number_text.hpp"
#include "support/requirement.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

/// Tests share a cache beside the build, and leave the user's own alone.
const int cache_is_set =
    ::setenv("ARGAND_CACHE",
             (fs::read_symlink("/proc/self/exe").parent_path() / "../test-cache").c_str(), 0);

/// Nor do they see the user's progress, settings or packs.
const struct OwnUserFolders {
  OwnUserFolders() {
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
      ::setenv(variable, (home.path() / variable).c_str(), 1);
    ::unsetenv("ARGAND_LESSONS");
  }
  ScratchFolder home;
} own_user_folders;

}  // namespace

void PrintTo(const Point& z, std::ostream* stream) {
  *stream << format_complex(z, Precision::float64);
}

void PrintTo(const Position& position, std::ostream* stream) {
  *stream << position.line << ':' << position.column;
}

void PrintTo(Backend backend, std::ostream* stream) {
  *stream << (backend == Backend::gpu ? "gpu" : "cpu");
}

std::string asset(const std::string& name) { return installation().data / "assets" / name; }

void skip_without(Backend backend) {
  if (backend == Backend::cpu) return;
  static const Device device = Runtime({}).device();
  if (device.backend == Backend::gpu) return;
  ARGAND_SKIP_FOR_LACK_OF(GPU, device.why_no_gpu);
}

void skip_without_gfortran() {
  const std::string missing = error_from([] { compiler_version(HostLanguage::fortran_free); });
  if (missing != "no error") ARGAND_SKIP_FOR_LACK_OF(GFORTRAN, missing);
}

SharedMap OnBackend::build(const std::string& text, Precision precision) {
  return std::make_shared<MapBuild>(runtime, parse_sketch("test.cu", text), precision);
}

Point OnBackend::at(Opinion& opinion, Point z, const Arguments& arguments) {
  return opinion.evaluate(list_of({&z, 1}, opinion.precision()), arguments, {})[0];
}

ProgramResult run_argand(const Command& arguments, const std::vector<std::string>& environment) {
  const ScratchFolder scratch;
  const auto stream = [&](const char* name) {
    return Descriptor(::open(scratch.write(name, "").c_str(), O_RDWR | O_CLOEXEC));
  };
  const Descriptor input = stream("input");
  const Descriptor output = stream("output");
  const Descriptor errors = stream("errors");
  Command command{installation().programs / "argand"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const ExitStatus status =
      Process(command, {input.get(), output.get(), errors.get()}, environment).wait();
  return {status.signal != 0 ? -status.signal : status.code, read_file(scratch.path() / "output"),
          read_file(scratch.path() / "errors")};
}

}  // namespace argand
