#include "execute/link_errors.hpp"

#include <algorithm>
#include <vector>

#include "base/format.hpp"
#include "base/terminal_text.hpp"
#include "base/text.hpp"
#include "execute/channel.hpp"

namespace argand {
namespace {

constexpr int ssh_failed_status = 255;
constexpr int not_runnable_status = 126;
constexpr int not_found_status = 127;

CannotConnect explain_ssh_failure(const std::string& host, std::string_view said) {
  const std::string words = last_words(said);
  if (contains(said, "IDENTIFICATION HAS CHANGED")) {
    return CannotConnect(formatted(
        "the key of {0} is not the one that ssh knows. Ask its administrator why; `ssh {0}` in a "
        "terminal says more.",
        host));
  }
  if (contains(said, "Host key verification failed")) {
    return CannotConnect(formatted(
        "ssh doesn't know the key of {0} yet. Run `ssh {0}` once in a terminal, and check it.",
        host));
  }
  if (contains(said, "Permission denied") || contains(said, "authentication failures")) {
    return CannotConnect(formatted(
        "{0} refused the login ({1}). Argand can't ask for a password or a code. Set up a key with "
        "`ssh-copy-id {0}` and unlock it with ssh-add, or log in first with ControlMaster on.",
        host, words));
  }
  return CannotConnect(
      formatted("ssh can't reach {} ({}). Check the name, the network and any VPN.", host, words),
      true);
}

}  // namespace

std::string last_words(std::string_view text) {
  constexpr std::size_t most_bytes = 400;
  constexpr std::size_t most_lines = 2;
  const std::string end =
      without_controls(text.substr(text.size() - std::min(text.size(), most_bytes)));
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(end)) {
    if (!trim(line).empty()) lines.emplace_back(trim(line));
  }
  return join(std::span(lines).last(std::min(lines.size(), most_lines)), " ");
}

CannotConnect explain_failure(const GpuChoice& choice, int status, std::string_view said) {
  if (!choice.host.empty() && status == ssh_failed_status)
    return explain_ssh_failure(choice.host, said);
  const std::string place = choice.place();
  // All that a worker of version 1 says to the word `link`.
  if (contains(said, "argand-worker is started by argand")) {
    return CannotConnect(
        formatted("the worker at {} speaks version 1 of the protocol, and this Argand version {}, "
                  "or its command has words after argand-worker. Install the same Argand on both.",
                  place, protocol_version));
  }
  const std::string words = said.empty() ? "it said nothing" : last_words(said);
  if (status == not_found_status || status == not_runnable_status) {
    return CannotConnect(
        formatted("argand-worker can't be started at {} ({}). Install Argand there, and if it is "
                  "not on PATH, give its full path as the worker command (--worker-command).",
                  place, words));
  }
  return CannotConnect(
      formatted("the worker command at {} ended with status {} before a worker answered ({}). It "
                "must run argand-worker, and pass on its input and output.",
                place, status, words));
}

}  // namespace argand
