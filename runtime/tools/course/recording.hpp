#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tools/course/lesson.hpp"

namespace argand {

class Runtime;

constexpr std::string_view recording_file_name = "recorded.toml";

/// Times the lesson's sketches. Throws Error if there is no GPU, or if a sketch fails.
RecordedTimings record_timings(Runtime& runtime, const Lesson& lesson);

/// The text of recorded.toml.
std::string to_toml(const RecordedTimings& recording);

/// Throws SourceError or Error.
RecordedTimings read_recording(const std::filesystem::path& file);

}  // namespace argand
