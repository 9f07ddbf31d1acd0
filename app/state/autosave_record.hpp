#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/storage/stored_file.hpp"

namespace argand {

class Tab;
class Workspace;

constexpr int autosave_version = 1;

/// A document, as autosave keeps it.
struct KeptText {
  std::string path;  ///< Absolute, or empty.
  std::string text;
  /// What the text was an edit of. Absent if nothing was unsaved.
  std::optional<std::string> saved;

  bool operator==(const KeptText&) const = default;
};

struct KeptTab {
  std::string name;
  std::string folder;
  KeptText sketch;
  KeptText original;  ///< With no path if there is none.
  std::string entry;
  std::vector<std::string> flags;
  bool original_is_shipped = false;

  bool has_unsaved_text() const { return sketch.saved || original.saved; }
  bool operator==(const KeptTab&) const = default;
};

/// What a window leaves behind if it dies.
struct AutosaveRecord {
  std::vector<KeptTab> tabs;
  std::vector<std::string> running;  ///< Digests of the sketches that had yet to give a result.

  bool operator==(const AutosaveRecord&) const = default;
};

KeptTab keep_tab(const Tab& tab);
/// Into the tab that has its file open, or else a new one. Returns false, and changes nothing, if
/// there is no room.
bool restore_tab(Workspace& workspace, const KeptTab& kept);

StoredValues stored_record(const AutosaveRecord& record);
/// Throws Error if a part is missing.
AutosaveRecord read_record(const StoredValues& values);

}  // namespace argand
