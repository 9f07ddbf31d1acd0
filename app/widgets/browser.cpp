#include "widgets/browser.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "base/errors.hpp"

namespace argand::ui {

void open_in_browser(const std::string& address) {
  if (!address.starts_with("https://") && !address.starts_with("http://"))
    throw Error("This link is not a web address, so it isn't opened: " + address);
  // Not a Process, which would end the browser along with this window.
  std::string program = "xdg-open";
  std::string argument = address;
  const std::array<char*, 3> command{program.data(), argument.data(), nullptr};
  pid_t child = 0;
  if (::posix_spawnp(&child, program.c_str(), nullptr, nullptr, command.data(), environ) != 0)
    throw Error("xdg-open is not installed. Open this in your browser: " + address);
  std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
}

}  // namespace argand::ui
