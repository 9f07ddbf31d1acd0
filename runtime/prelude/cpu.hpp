// Comes before a sketch that runs on the CPU with Argand's library.
#pragma once

#include <argand/complex.hpp>

#include "cpu_entry.hpp"
#include "cuda_extras.hpp"

namespace argand_library = argand;
#include "habits.hpp"
