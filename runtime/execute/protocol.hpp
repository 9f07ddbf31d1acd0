#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "execute/probing.hpp"
#include "execute/program.hpp"
#include "numbers/inputs.hpp"

/// The requests that workers answer. Each has a `name` and a `Reply`.
namespace argand::protocol {

/// The worker's descriptor for the memory into which it writes values.
constexpr int shared_memory_descriptor = 3;

/// The largest at which a thread may still have every register. With fewer threads, starting the
/// blocks takes longer than a small f.
constexpr unsigned map_block_size = 256;

struct Done {};

struct StartCompiler {
  static constexpr std::string_view name = "start compiler";
  struct Reply {
    std::string version;
    std::vector<int> architectures;
  };
};

struct Compile {
  static constexpr std::string_view name = "compile";
  std::string header;
  std::string body;
  std::vector<std::string> options;
  bool precompile_header = false;
  std::vector<std::string> name_expressions;
  struct Reply {
    std::string cubin;  ///< Empty on failure.
    std::string ptx;
    std::string log;
    double milliseconds = 0;
    std::vector<std::string> lowered_names;
  };
};

struct Card {
  std::string name;
  int architecture = 0;  ///< 86 for compute capability 8.6.
  std::uint64_t memory_bytes = 0;
};

/// How ListDevices' error starts on a computer that has no use for CUDA.
constexpr std::string_view no_driver = "no NVIDIA driver was found";
constexpr std::string_view no_card = "the NVIDIA driver sees no GPU";

struct ListDevices {
  static constexpr std::string_view name = "list devices";
  using Reply = std::vector<Card>;
};

/// Before the device is opened. A Worker repeats it to each process that it starts later.
struct ChooseDevice {
  static constexpr std::string_view name = "choose device";
  int index = 0;
  using Reply = Done;
};

struct OpenDevice {
  static constexpr std::string_view name = "open device";
  struct Reply {
    int driver_version = 0;  ///< 13000 for CUDA 13.0.
  };
};

struct Load {
  static constexpr std::string_view name = "load";
  std::uint64_t id = 0;
  Program program;
  std::vector<std::uint64_t> no_longer_needed;
  using Reply = Done;
};

/// The values go to shared memory, followed by the residuals if the program has them.
struct Evaluate {
  static constexpr std::string_view name = "evaluate";
  std::uint64_t id = 0;
  Inputs inputs;
  std::vector<Point> arguments;
  Probing probing = Probing::none;
  struct Reply {
    double kernel_ms = 0;
    double transfer_ms = 0;
    std::vector<std::string> digits;
  };
};

/// Runs the kernel `launches` times on end and keeps no values.
struct Time {
  static constexpr std::string_view name = "time";
  std::uint64_t id = 0;
  Inputs inputs;
  std::vector<Point> arguments;
  int launches = 1;
  int repeats = 0;  ///< For the arithmetic kernel: evaluations a thread.
  struct Reply {
    double milliseconds_each = 0;
  };
};

}  // namespace argand::protocol
