#pragma once

#include <filesystem>

#include "numbers/array.hpp"

namespace argand {

/// Reads NumPy for .npy, text for .csv, .tsv and .txt, raw interleaved binary for .bin and .raw,
/// and otherwise whichever the contents suggest. `wanted` gives the type, precision and shape; its
/// bytes are ignored. Throws Error with the cause.
Array read_array(const std::filesystem::path& path, const Array& wanted);

/// The same for a path that the command line names, which may be a pipe.
Array read_array_or_pipe(const std::filesystem::path& path, const Array& wanted);

/// Writes the form that `read_array` reads from that path. An old file is replaced atomically.
void write_array(const std::filesystem::path& path, const Array& array);

}  // namespace argand
