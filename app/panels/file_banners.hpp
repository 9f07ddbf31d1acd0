#pragma once

#include "panels/file_actions.hpp"

namespace argand::ui {

// The strips above an editor, for what needs the user's word about a text or its file. They never
// take the keyboard, since the user may be typing.
void draw_document_banners(Document& document, FileActions& files);
/// Also those about autosave, and about a sketch that waits to be run.
void draw_sketch_banners(Tab& tab, Notices& notices, FileActions& files);

}  // namespace argand::ui
