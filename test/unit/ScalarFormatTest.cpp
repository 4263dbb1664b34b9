#include "interpreter/Types.h"

#include <cmath>
#include <gtest/gtest.h>

using llvm::APFloat;

namespace bufsmith {
namespace {

TEST(ScalarFormat, ConvertsHalfPrecisionAsAPFloatDoes) {
  for (const llvm::fltSemantics *semantics :
       {&APFloat::IEEEhalf(), &APFloat::BFloat()}) {
    ScalarFormat format{.width = 16, .floating = semantics};
    auto widen = [&](uint64_t bits) {
      return APFloat(*semantics, llvm::APInt(16, bits)).convertToDouble();
    };
    for (uint64_t bits = 1; bits < 1 << 16; ++bits) {
      double value = widen(bits);
      ASSERT_EQ(std::bit_cast<uint64_t>(format.toDouble(bits)),
                std::bit_cast<uint64_t>(value));
      double tie = (value + widen(bits - 1)) / 2;
      for (double input :
           {value, tie, std::nextafter(tie, 0.0), std::nextafter(tie, value),
            value * 1.0004, value * 3}) {
        APFloat expected(input);
        bool losesInfo = false;
        expected.convert(*semantics, APFloat::rmNearestTiesToEven, &losesInfo);
        ASSERT_EQ(format.fromDouble(input),
                  expected.bitcastToAPInt().getZExtValue())
            << input;
      }
    }
  }
}

} // namespace
} // namespace bufsmith
