#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace argand {

/// Throws Error for a folder, a pipe or a device, whose reading might never end. A missing file
/// passes. `read_file` calls this itself.
void require_regular_file(const std::filesystem::path& path);

/// How many seconds to wait on a pipe.
struct PipePatience {
  double for_writer = 2;  ///< After `cmd > fifo &`, the command may start later than Argand does.
  double for_data = 60;   ///< Since the last bytes came.
};

/// `read_file`, which also takes a pipe such as `<(cmd)`. Only for a path that the command line
/// names, since it may wait. A pipe gives its bytes once, so later calls get the same ones.
std::string read_file_or_pipe(const std::filesystem::path& path, std::size_t max_bytes,
                              PipePatience patience = {});

}  // namespace argand
