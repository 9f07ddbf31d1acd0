#pragma once

#include <filesystem>

#include "render/files/recipe.hpp"

namespace argand {

class Workspace;

/// Opens the sketch in an exported PNG in a new tab, as it was seen. The tab has no path, so saving
/// it never overwrites the picture. Throws Error, and then nothing has changed.
void open_picture(Workspace& workspace, const std::filesystem::path& path);

}  // namespace argand
