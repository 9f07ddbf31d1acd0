#pragma once

#include <filesystem>

#include "sketch/kernel_plan.hpp"

namespace argand {

/// Reads by extension: NumPy for .npy, text for .csv, .tsv and .txt, else raw interleaved binary.
/// `wanted` gives the type, precision and shape; its bytes are ignored. Throws Error with the
/// cause.
Array read_array(const std::filesystem::path& path, const Array& wanted);

/// Writes the form that `read_array` reads from that path. An old file is replaced atomically.
void write_array(const std::filesystem::path& path, const Array& array);

}  // namespace argand
