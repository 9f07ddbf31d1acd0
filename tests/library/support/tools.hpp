// Running compilers from a test. The sources, the host compiler and CUDA's headers are those of
// argand::installation(), so the tests also run on a machine where they were not built.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/process.hpp"

namespace library_test {

using argand::Command, argand::installation, argand::ProcessResult, argand::ScratchFolder;

/// A program on PATH, or beside the host compiler.
std::optional<std::filesystem::path> find_program(const std::string& name);

ProcessResult run(const Command& command);

/// A file or folder of tests/library/programs.
std::filesystem::path program_path(const std::string& program);

/// Runs a compiler on one of those programs, with the library on its include path.
ProcessResult compile(const std::filesystem::path& compiler, const std::string& program,
                      const std::filesystem::path& output, Command options);

/// Throws if there is no nvcc.
ProcessResult compile_with_nvcc(const std::string& program, const std::filesystem::path& output,
                                Command options);

/// To a cubin. The result's output is NVRTC's log.
ProcessResult compile_with_nvrtc(const std::string& program, const std::filesystem::path& output,
                                 Command options);

}  // namespace library_test
