#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

/// Compiled references and precompiled headers, kept on disk between runs. Nothing depends on it:
/// a missing, damaged or unwritable cache only costs time.
namespace argand::cache {

/// A file name for whatever `inputs` determine. It also covers Argand's headers and the processor.
std::string key(std::string_view inputs);

std::optional<std::string> read(const std::string& key);
void write(const std::string& key, std::string_view contents);

/// The path of an entry that another program reads or writes. Marks it as recently used.
std::filesystem::path use(const std::string& name);

/// Removes the least recently used entries once the cache is over its size limit.
void trim();

}  // namespace argand::cache
