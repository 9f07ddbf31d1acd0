#include "workers/gpu/relay.hpp"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include "base/files.hpp"
#include "base/format.hpp"
#include "base/lane.hpp"
#include "execute/link_protocol.hpp"
#include "execute/worker.hpp"

namespace argand {
namespace {

using link_protocol::Relayed;

/// A laptop that is shut says no goodbye, and must not keep a shared GPU for ever.
constexpr unsigned forsaken_seconds = 90;

void send_to_program(std::string_view name, std::string_view body) {
  static std::mutex sending;
  const std::scoped_lock lock(sending);
  if (!send_frame(STDOUT_FILENO, {std::string(name), std::string(body)})) std::_Exit(0);
}

std::string carry_out(Worker::Turn& turn, const Frame& message, const std::stop_token& stop) {
  if (message.name == link_protocol::Forward::name) {
    auto request = wire::decode<link_protocol::Forward>(message.body);
    return turn.exchange({std::move(request.request_name), std::move(request.body)},
                         Deadline(request.seconds, stop, request.grace_seconds));
  }
  const auto range = wire::decode<link_protocol::ReadValues>(message.body);
  if (range.size > link_protocol::most_message_bytes) wire::throw_malformed();
  std::string values(range.size, '\0');
  turn.read_shared_memory(range.offset, std::as_writable_bytes(std::span(values)));
  return values;
}

void relay_message(Worker& worker, const Frame& message, const std::stop_token& stop) {
  Worker::Turn turn = worker.turn();
  Relayed outcome;
  try {
    outcome.body = carry_out(turn, message, stop);
  } catch (const Cancelled&) {
    outcome.kind = Relayed::Kind::cancelled;
  } catch (const TimedOut& error) {
    outcome = {.kind = Relayed::Kind::timed_out, .body = error.what()};
  } catch (const std::exception& error) {
    outcome = {.kind = Relayed::Kind::error, .body = error.what()};
  }
  outcome.worker_lives = turn.has_process();
  link_protocol::in_parts(Relayed::name, wire::encode(outcome), send_to_program);
}

}  // namespace

void serve_link() {
  write_all(STDOUT_FILENO, formatted("{}{}\n", link_protocol::greeting, protocol_version));
  std::thread([] {
    while (true) {
      std::this_thread::sleep_for(std::chrono::seconds(1));
      send_to_program(link_protocol::alive, "");
    }
  }).detach();
  const std::shared_ptr<Worker> worker = make_gpu_worker();
  Lane lane;
  std::stop_source wanted;
  std::string body;
  try {
    while (true) {
      ::alarm(forsaken_seconds);
      std::optional<Frame> frame = receive_frame(STDIN_FILENO);
      if (!frame) break;
      if (frame->name == link_protocol::abandon) wanted.request_stop();
      if (frame->name == link_protocol::abandon || frame->name == link_protocol::alive) continue;
      body += frame->body;
      if (frame->name == link_protocol::part) continue;
      wanted = {};
      lane.submit([&worker, message = Frame{frame->name, std::exchange(body, {})},
                   stop = wanted.get_token()](const std::stop_token&) {
        relay_message(*worker, message, stop);
      });
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "argand-worker: %s\n", error.what());
  }
  // The worker ends by itself once this process has gone.
  std::_Exit(0);
}

}  // namespace argand
