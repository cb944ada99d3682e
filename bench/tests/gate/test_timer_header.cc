// The shim's header changes nothing in what C++ reads after it. Google Benchmark's own header
// includes <iostream> in releases after 1.9.5.
#include "run/measure/timer.h"

#include <benchmark/benchmark.h>

#include <iostream>
#include <sstream>

int main()
{
    std::istringstream text("no number");
    int number = 0;
    text >> number;
    return text.fail() && !std::cout.fail() ? 0 : 1;
}
