// Running compilers from a test.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace library_test {

/// The project's root. ARGAND_SOURCE_DIR overrides it, for tests run where they were not built.
std::filesystem::path source_dir();

/// A program on PATH or in one of the project's environments.
std::optional<std::filesystem::path> find_program(const std::string& name);

struct outcome {
  bool succeeded;
  std::string output;
};

/// Runs a command, and collects both of its output streams.
outcome run(const std::vector<std::string>& command);

/// Runs a compiler on a file of tests/library/programs, with the library on its include path.
outcome compile(const std::filesystem::path& compiler, const std::string& program,
                const std::filesystem::path& output, std::vector<std::string> options);

/// The same through NVRTC, to a cubin. Its output is NVRTC's log.
outcome compile_with_nvrtc(const std::string& program, const std::filesystem::path& output,
                           std::vector<std::string> options);

/// An empty folder that is removed with its owner.
class scratch_folder {
 public:
  scratch_folder();
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace library_test
