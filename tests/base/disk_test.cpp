#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/wait.h>

#include <fstream>

#include "base/format.hpp"
#include "state/document.hpp"
#include "support/harness.hpp"
#include "tools/course/progress.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

/// Puts a tiny file system on `folder`, which only this process sees.
bool mount_small_disk(const std::filesystem::path& folder) {
  const std::string user = formatted("0 {} 1", ::geteuid());
  const std::string group = formatted("0 {} 1", ::getegid());
  if (::unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
  std::ofstream("/proc/self/setgroups") << "deny";
  std::ofstream("/proc/self/uid_map") << user;
  std::ofstream("/proc/self/gid_map") << group;
  return ::mount("small", folder.c_str(), "tmpfs", 0, "size=64k") == 0 &&
         std::filesystem::space(folder).capacity == 64 << 10;
}

void keep_working_on_a_full_disk(const ScratchFolder& disk) {
  const auto sketch = disk.write("a.cu", "old");
  Document document("a.cu", "old", editor::Language::cuda);
  document.set_path(sketch);
  Progress progress(disk.path() / "progress");
  progress.set("one", {.code = "old"});
  ASSERT_TRUE(progress.flush());
  const StoredFile damaged(disk.write("damaged.toml", "version = 1\na = \"cut"), 1);
  const auto is_full = HasSubstr("No space left on device");
  ASSERT_THAT(error_from([&] { disk.write("filler", std::string(1 << 17, 'x')); }), is_full);

  const ScratchFolder elsewhere;
  EXPECT_THAT(run_argand({"run", elsewhere.write("a.cu", "complex f(complex z) { return z; }")},
                         {"TMPDIR=" + disk.path().string()})
                  .errors,
              is_full);
  document.editor.replace_text("new");
  EXPECT_THAT(error_from([&] { document.save_as(sketch); }), is_full);
  EXPECT_EQ(read_file(sketch), "old");
  EXPECT_TRUE(document.is_modified());
  progress.set("one", {.code = "new"});
  EXPECT_FALSE(progress.flush());
  EXPECT_THAT(progress.failure(), is_full);
  EXPECT_EQ(Progress(progress.folder()).of("one").code, "old");
  EXPECT_THAT(error_from([&] { damaged.update([](StoredValues&) {}); }), is_full);
  EXPECT_EQ(read_file(damaged.path()), "version = 1\na = \"cut");
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(disk.path()), {}), 5);

  std::filesystem::remove(disk.path() / "filler");
  // With a little room, NVRTC gets further before it fails.
  EXPECT_THAT(
      run_argand({"run", elsewhere.path() / "a.cu"}, {"TMPDIR=" + disk.path().string()}).errors,
      is_full);
  document.save_as(sketch);
  EXPECT_EQ(read_file(sketch), "new");
  EXPECT_TRUE(progress.flush());
  EXPECT_EQ(Progress(progress.folder()).of("one").code, "new");
}

TEST(Disk, AFullOneKeepsTheOldTextAndLaterTakesTheNew) {
  constexpr int cannot_mount = 77;
  const ScratchFolder disk;
  std::fflush(stdout);
  const pid_t child = ::fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    if (!mount_small_disk(disk.path())) ::_exit(cannot_mount);
    EXPECT_NO_THROW(keep_working_on_a_full_disk(disk));
    std::fflush(stdout);
    ::_exit(HasFailure() ? 1 : 0);
  }
  int status = 0;
  ASSERT_EQ(::waitpid(child, &status, 0), child);
  if (WEXITSTATUS(status) == cannot_mount) GTEST_SKIP() << "no private tmpfs can be mounted here";
  EXPECT_EQ(status, 0);
}

TEST(Disk, OnlyAbandonedScratchFoldersAreRemoved) {
  namespace fs = std::filesystem;
  const ScratchFolder parent;
  for (const char* name : {"argand-scratch-left", "argand-scratch-held", "argand-1000"}) {
    fs::create_directory(parent.path() / name);
    fs::last_write_time(parent.path() / name,
                        fs::file_time_type::clock::now() - std::chrono::hours(1));
  }
  const Descriptor held(::open((parent.path() / "argand-scratch-held").c_str(), O_CLOEXEC));
  struct flock lock{.l_type = F_RDLCK};
  ASSERT_EQ(::fcntl(held.get(), F_OFD_SETLK, &lock), 0);
  const auto sketch = parent.write("a.cu", "complex f(complex z) { return }");
  EXPECT_EQ(run_argand({"run", sketch}, {"TMPDIR=" + parent.path().string()}).status, 1);
  EXPECT_FALSE(fs::exists(parent.path() / "argand-scratch-left"));
  EXPECT_TRUE(fs::exists(parent.path() / "argand-scratch-held"));
  EXPECT_TRUE(fs::exists(parent.path() / "argand-1000"));
}

}  // namespace
}  // namespace argand
