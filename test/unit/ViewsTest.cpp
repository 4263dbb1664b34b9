#include "interpreter/Views.h"
#include "support/Random.h"

#include "gtest/gtest.h"

using namespace bufsmith;

namespace {

View makeRandomView(Random &random) {
  View view;
  view.offset = random.range(0, 9);
  for (size_t rank = random.below(4); rank > 0; --rank) {
    view.sizes.push_back(random.range(1, 6));
    view.strides.push_back(random.range(-20, 20));
  }
  return view;
}

Slice makeRandomSlice(Random &random, const View &view) {
  Slice slice;
  for (int64_t size : view.sizes) {
    slice.offsets.push_back(random.range(-1, size));
    slice.sizes.push_back(random.range(1, 3));
    slice.strides.push_back(random.pick({-1, 1, 2}));
    slice.dropped.push_back(slice.sizes.back() == 1 && random.chance(50));
  }
  return slice;
}

TEST(Views, SlicesAgreeWithIndexArithmetic) {
  Random random(1);
  int inBoundsCount = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    View view = makeRandomView(random);
    Slice slice = makeRandomSlice(random, view);
    ViewRef part = makeSlice(view, slice);
    bool fits = true;
    forEachIndex(slice.sizes, [&](const Dims &index) {
      Dims outer;
      Dims kept;
      for (auto [dim, step] : llvm::enumerate(index)) {
        outer.push_back(slice.offsets[dim] + (step * slice.strides[dim]));
        if (!slice.dropped[dim])
          kept.push_back(step);
      }
      fits &= view.contains(outer);
      ASSERT_TRUE(part->contains(kept));
      ASSERT_EQ(part->position(kept), view.position(outer));
    });
    ASSERT_EQ(part->defect, fits ? Defect::None : Defect::OutOfBounds);
    inBoundsCount += fits ? 1 : 0;
  }
  EXPECT_GT(inBoundsCount, 1000);
  EXPECT_LT(inBoundsCount, 4000);
}

TEST(Views, ContiguousMeansConsecutivePositions) {
  Random random(2);
  for (int trial = 0; trial < 5000; ++trial) {
    View view = makeRandomView(random);
    Dims dense = getDenseStrides(view.sizes);
    for (size_t dim = 0; dim < view.rank(); ++dim)
      if (random.chance(80))
        view.strides[dim] = dense[dim];
    int64_t next = view.offset;
    bool consecutive = true;
    forEachIndex(view.sizes, [&](const Dims &index) {
      consecutive &= view.position(index) == next++;
    });
    ASSERT_EQ(isContiguous(view), consecutive) << printGeometry(view);
  }
}

TEST(Views, OverflowDoesNotFit) {
  EXPECT_FALSE(fitsWithin(0, 5, int64_t{1} << 62, 8));
  EXPECT_FALSE(getCheckedCount({int64_t{1} << 32, int64_t{1} << 32}));
}

} // namespace
