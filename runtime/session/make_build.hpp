#pragma once

#include "session/build.hpp"

namespace argand {

/// For a map or a kernel sketch, at the precision switch's setting. `host_file` is a .cu file with
/// a `reference` to use in place of a kernel sketch's own. Throws SourceError.
SharedBuild make_build(Runtime& runtime, Sketch sketch, Precision precision,
                       const std::filesystem::path& host_file = {},
                       const std::stop_token& stop = {});

}  // namespace argand
