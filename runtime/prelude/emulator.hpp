// Comes before a kernel sketch that runs on the CPU.
#pragma once

#include "emulator/atomics.hpp"
#include "emulator/built_ins.hpp"
#include "emulator/warp.hpp"

// The library's collectives call the stand-ins above, so it comes after them.
#define ARGAND_EMULATED_DEVICE
#include "cpu.hpp"
#include "emulator/entry.hpp"
