#include "session/device_keeper.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "execute/link.hpp"
#include "execute/link_errors.hpp"

namespace argand {
namespace {

std::string known_architectures(const CompilerInfo& compiler) {
  std::vector<std::string> known;
  known.reserve(compiler.architectures.size());
  for (const int each : compiler.architectures) known.push_back(formatted("sm_{}", each));
  return join(known, ", ");
}

std::vector<protocol::Card> list_cards(Worker::Turn& turn, const Deadline& deadline) {
  constexpr std::size_t most_cards = 256;
  constexpr std::size_t longest_name = 96;
  std::vector<protocol::Card> cards = turn.call(protocol::ListDevices{}, deadline);
  if (cards.empty() || cards.size() > most_cards) wire::throw_malformed();
  for (protocol::Card& card : cards) card.name = last_words(card.name.substr(0, longest_name));
  return cards;
}

std::size_t pick_card(const std::vector<protocol::Card>& cards, std::optional<int> wanted,
                      const CompilerInfo& compiler) {
  if (wanted && std::cmp_greater_equal(*wanted, cards.size())) {
    std::vector<std::string> names(cards.size());
    for (std::size_t i = 0; i < cards.size(); ++i) names[i] = describe_card(cards[i], i);
    throw Error(
        formatted("there is no GPU {}. Give --device one of {}.", *wanted, join(names, "; ")));
  }
  const std::size_t first = wanted.value_or(0);
  for (std::size_t i = first; i < (wanted ? first + 1 : cards.size()); ++i) {
    if (architecture_for(cards[i].architecture, compiler) != 0) return i;
  }
  const protocol::Card& card = cards[first];
  const bool is_too_old = std::ranges::all_of(compiler.architectures,
                                              [&](int each) { return each > card.architecture; });
  throw Error(
      formatted("NVRTC {} can't compile for {}, which is sm_{}. It knows {}. {}", compiler.version,
                card.name, card.architecture, known_architectures(compiler),
                is_too_old ? "Use a newer card, here with --device or elsewhere with --remote."
                           : "Install an Argand that was built with a newer CUDA."));
}

/// Most computers have no NVIDIA card, and their users need not hear so on every run.
bool is_plain_absence(std::string_view why_no_gpu) {
  return why_no_gpu.starts_with(protocol::no_driver) || why_no_gpu.starts_with(protocol::no_card);
}

}  // namespace

int architecture_for(int card, const CompilerInfo& compiler) {
  int best = 0;
  for (const int each : compiler.architectures) {
    if (each / 10 == card / 10 && each <= card) best = std::max(best, each);
  }
  return best;
}

std::string describe_card(const protocol::Card& card, std::size_t index) {
  constexpr double gibibyte = 1 << 30;
  return formatted("{}: {} (sm_{}, {:.0f} GiB)", index, card.name, card.architecture,
                   static_cast<double>(card.memory_bytes) / gibibyte);
}

const Device& DeviceKeeper::device(DeviceCompiler& compiler) {
  std::unique_lock lock(mutex_);
  if (devices_.empty()) {
    lock.unlock();
    first_opening_.get([&] {
      open_first(compiler);
      return true;
    });
    lock.lock();
  }
  const Device& device = devices_.back();
  if (options_.backend == Backend::gpu && !device.why_no_gpu.empty())
    throw Error("no GPU can be used: " + device.why_no_gpu);
  return device;
}

void DeviceKeeper::open_first(DeviceCompiler& compiler) {
  std::string why_no_gpu;
  if (options_.backend != Backend::cpu) {
    try {
      use_gpu(options_.gpu, compiler, {}, options_.notify);
      return;
    } catch (const Error& error) {
      why_no_gpu = error.what();
    }
    if (options_.notify && !options_.backend &&
        (options_.gpu != GpuChoice{} || !is_plain_absence(why_no_gpu))) {
      options_.notify(why_no_gpu + " Running on the CPU.");
    }
  }
  const CompilerInfo info = compiler.start();
  if (std::ranges::count(info.architectures, options_.architecture) == 0) {
    throw Error(formatted("NVRTC {} can't compile for sm_{}. It knows {}.", info.version,
                          options_.architecture, known_architectures(info)));
  }
  use_cpu(why_no_gpu);
}

std::shared_ptr<Link> DeviceKeeper::use_gpu(const GpuChoice& choice, DeviceCompiler& compiler,
                                            const std::stop_token& stop, const Notify& on_wait) {
  std::future starting = std::async(std::launch::async, [&] { return compiler.start(); });
  std::shared_ptr<Link> link;
  if (choice.is_remote())
    link = std::make_shared<Link>(choice, stop, on_wait, options_.link_silence_seconds);
  const std::shared_ptr<Worker> worker = link ? std::make_shared<Worker>(link) : make_gpu_worker();
  Device device{.backend = Backend::gpu, .choice = choice};
  try {
    Worker::Turn turn = worker->turn();
    const Deadline deadline(open_device_seconds, stop);
    device.cards = list_cards(turn, deadline);
    const CompilerInfo info = starting.get();
    const std::size_t index = pick_card(device.cards, choice.index, info);
    device.choice.index = static_cast<int>(index);
    turn.call(protocol::ChooseDevice{static_cast<int>(index)}, deadline);
    device.driver_version = turn.call(protocol::OpenDevice{}, deadline).driver_version;
    device.architecture = architecture_for(device.cards[index].architecture, info);
    device.name = device.cards[index].name;
  } catch (const LinkLost& loss) {
    throw CannotConnect(loss.what(), true);
  } catch (const Error& error) {
    if (!link) throw;
    throw Error(formatted("at {}, {}", choice.place(), error.what()));
  }
  if (link) device.name += (choice.host.empty() ? " through " : " on ") + choice.place();
  if (stop.stop_requested()) throw Cancelled();
  adopt(std::move(device), worker, link);
  return link;
}

void DeviceKeeper::use_cpu(const std::string& why_no_gpu) {
  adopt({.name = cpu_name(), .architecture = options_.architecture, .why_no_gpu = why_no_gpu},
        nullptr, nullptr);
}

void DeviceKeeper::adopt(Device device, std::shared_ptr<Worker> worker,
                         std::shared_ptr<Link> link) {
  const std::scoped_lock lock(mutex_);
  const bool is_change = !devices_.empty();
  if (is_change && !worker && !worker_ && devices_.back().why_no_gpu == device.why_no_gpu) return;
  if (link_) link_->close();
  // Swapped, so that the old ones end outside the lock.
  worker_.swap(worker);
  link_.swap(link);
  devices_.push_back(std::move(device));
  if (is_change) ++changes_;
}

std::shared_ptr<Worker> DeviceKeeper::gpu_worker(const Device& device) const {
  const std::scoped_lock lock(mutex_);
  if (!worker_ || &device != &devices_.back())
    throw LinkLost(device.name + " is no longer in use. Try again.");
  return worker_;
}

}  // namespace argand
