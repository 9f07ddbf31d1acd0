#include "base/storage/stored_file.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <optional>
#include <sstream>

#include "base/descriptor.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"
#include "base/toml.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_stored_file = 16 * max_source_bytes;

class NewerFormat : public Error {
 public:
  using Error::Error;
};

/// TOML strings are UTF-8, and a file's name need not be. Such a value is a list of its bytes.
bool suits_toml_string(const std::string& value) {
  const std::string plain = "  " + replace_all(value, "\r", " ");
  return decode_text(plain) == plain;
}

std::optional<std::string> stored_value(const toml::node& node) {
  const toml::array* bytes = node.as_array();
  if (bytes == nullptr) return node.value_exact<std::string>();
  std::string value;
  for (const toml::node& each : *bytes) {
    const auto byte = each.value<unsigned char>();
    if (!byte) return std::nullopt;
    value += static_cast<char>(*byte);
  }
  return value;
}

/// Throws Error with what is wrong, to follow the file's name.
StoredValues parse_stored(std::string_view bytes, int newest) {
  toml::table table;
  try {
    table = toml::parse(decode_text(bytes));
  } catch (const toml::parse_error& error) {
    throw Error(formatted("is damaged at line {}", error.source().begin.line));
  }
  const auto version = table["version"].value_exact<std::int64_t>();
  if (!version || *version < 1) throw Error("is damaged: it has no version");
  if (*version > newest) {
    throw NewerFormat(
        formatted("is from a newer Argand: its format is version {}, and this one reads {}",
                  *version, newest));
  }
  StoredValues values;
  for (const auto& [key, node] : table) {
    if (key == "version") continue;
    const auto value = stored_value(node);
    if (!value) throw Error(formatted("is damaged: {} is not a string", key.str()));
    values.emplace(key.str(), *value);
  }
  return values;
}

std::string stored_text(const StoredValues& values, int version) {
  toml::table table;
  for (const auto& [key, value] : values) {
    if (suits_toml_string(value)) {
      table.insert(key, value);
      continue;
    }
    toml::array bytes;
    for (const char byte : value) bytes.push_back(static_cast<unsigned char>(byte));
    table.insert(key, std::move(bytes));
  }
  std::ostringstream text;
  // With no multi-line or literal strings, every character comes back as it went.
  text << "version = " << version << '\n'
       << toml::toml_formatter(table, toml::format_flags::allow_unicode_strings) << '\n';
  return text.str();
}

/// The lock lasts as long as the descriptor. A file system that has no locks goes without.
Descriptor lock_folder(const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) throw Error(formatted("cannot create {}: {}", folder.string(), failure.message()));
  Descriptor opened(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!opened) throw_system_error("cannot open " + folder.string());
  while (::flock(opened.get(), LOCK_EX) != 0 && errno == EINTR) {
  }
  return opened;
}

}  // namespace

StoredFile::Contents StoredFile::read() const {
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) return {};
  if (!fs::is_regular_file(path_, ignored)) return {.warning = path_.string() + " is not a file"};
  std::string bytes;
  try {
    bytes = read_file(path_, largest_stored_file);
  } catch (const Error& error) {
    return {.warning = error.what()};
  }
  try {
    return {.values = parse_stored(bytes, version_)};
  } catch (const Error& error) {
    return {.warning = formatted("{} {}", path_.string(), error.what())};
  }
}

bool StoredFile::is_newer() const {
  try {
    std::error_code ignored;
    if (fs::is_regular_file(path_, ignored))
      parse_stored(read_file(path_, largest_stored_file), version_);
    return false;
  } catch (const Error& error) {
    return dynamic_cast<const NewerFormat*>(&error) != nullptr;
  }
}

std::string StoredFile::update(const std::function<void(StoredValues&)>& change) const {
  const Descriptor folder = lock_folder(path_.parent_path());
  auto [values, warning] = read();
  change(values);
  const std::string text = stored_text(values, version_);
  try {
    if (text.size() > largest_stored_file) throw Error("is too long");
    parse_stored(text, version_);
  } catch (const Error& error) {
    throw Error(formatted("cannot write {}: the new text {}", path_.string(), error.what()));
  }
  const fs::path aside = warning.empty() ? fs::path() : spare_path("set-aside", ".toml");
  if (!aside.empty() && ::rename(path_.c_str(), aside.c_str()) != 0)
    throw_system_error("cannot set aside " + path_.string());
  try {
    write_file_atomically(path_, text);
  } catch (const Error&) {
    std::error_code ignored;
    if (!aside.empty()) fs::rename(aside, path_, ignored);
    throw;
  }
  // The new name must outlast a power cut too.
  ::fsync(folder.get());
  return aside.empty() ? "" : formatted("{}. It is kept as {}.", warning, aside.string());
}

fs::path StoredFile::spare_path(std::string_view label, std::string_view extension) const {
  for (int number = 1;; ++number) {
    fs::path spare = path_.parent_path() /
                     formatted("{}.{}-{}{}", path_.stem().string(), label, number, extension);
    std::error_code ignored;
    if (!fs::exists(spare, ignored)) return spare;
  }
}

}  // namespace argand
