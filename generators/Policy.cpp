#include "generators/Policy.h"

#include "generators/OpTable.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Builders.h"

#include <utility>

using namespace mlir;

namespace bufsmith {

/// The probability, in percent, that each family is enabled in a program.
constexpr std::array<int, kNumFamilies> kFamilyChances{
    100, 100, 80, 35, 70, 55, 55, 30, 12, 25, 20, 20, 5, 15};

/// About as much as all other entries together.
constexpr int kPreferredOpWeight = 5000;

static void drawWeights(Policy &policy, const Constraints &constraints,
                        bool isQuantized, Random &random) {
  std::array<int, kNumFamilies> familyWeights{};
  for (auto [weight, chance] : llvm::zip(familyWeights, kFamilyChances))
    weight = random.chance(!constraints.allows(Construct::Tensor) ? 70 : chance)
                 ? random.pick({1, 1, 2, 4})
                 : 0;
  auto getFamilyWeight = [&](Family family) -> int & {
    return familyWeights[std::to_underlying(family)];
  };
  if (constraints.preferredFamily)
    getFamilyWeight(*constraints.preferredFamily) = 6;
  if (!constraints.allows(Construct::Tensor))
    getFamilyWeight(Family::Buffers) = 4;
  // There are no buffers of quantized elements, so these families have no
  // operands.
  if (isQuantized)
    for (Family family :
         {Family::Buffers, Family::Border, Family::Loops, Family::Parallel})
      getFamilyWeight(family) = 0;
  if (!constraints.allows(Construct::Call))
    getFamilyWeight(Family::Calls) = 0;

  int opSum = 0;
  int writeSum = 0;
  for (const OpEntry &entry : getOpTable()) {
    int weight = entry.weight * getFamilyWeight(entry.family) *
                 random.pick({0, 1, 1, 1, 1, 3});
    if (entry.name == constraints.preferredOp)
      weight = kPreferredOpWeight;
    if ((constraints.copyFree && entry.compatibility != OpEntry::CopyFree) ||
        (!constraints.allows(Construct::Tensor) &&
         entry.compatibility != OpEntry::OnBuffers) ||
        !constraints.allows(entry.name))
      weight = 0;
    policy.opWeights.push_back(opSum += weight);
    policy.writeWeights.push_back(writeSum += entry.write ? weight : 0);
  }
}

static Type drawElement(Builder &builder, Random &random) {
  Type f32 = builder.getF32Type();
  Type i32 = builder.getI32Type();
  if (random.chance(75))
    return random.pick({f32, i32});
  if (random.chance(75))
    return random.pick<Type>(
        {builder.getI1Type(), builder.getI8Type(), builder.getI16Type(),
         builder.getI64Type(), builder.getIndexType(), builder.getIndexType(),
         builder.getF16Type(), builder.getBF16Type(), builder.getF64Type()});

  return random.pick<Type>(
      {ComplexType::get(f32), ComplexType::get(builder.getF64Type()),
       VectorType::get({2}, f32), VectorType::get({2, 2}, i32),
       VectorType::get({}, f32), VectorType::get({1}, i32, {true})});
}

static void drawEncodingsAndSpaces(Policy &policy, Builder &builder,
                                   const Constraints &constraints,
                                   Random &random) {
  auto drawSpace = [&] {
    return builder.getI64IntegerAttr(random.range(1, 2));
  };
  policy.encodings = {nullptr};
  policy.spaces = {nullptr};
  if (constraints.copyFree)
    return;
  if (constraints.encodingsAreMemorySpaces)
    policy.encodings = {drawSpace()};
  else if (!constraints.encodings.empty())
    policy.encodings = {
        builder.getStringAttr(random.pick(constraints.encodings))};
  else if (random.chance(3))
    policy.encodings = {builder.getStringAttr("tagged")};
  if (policy.encodings.front() && random.chance(25))
    policy.encodings.push_back(
        constraints.encodingsAreMemorySpaces ? drawSpace() : Attribute());
  if (!constraints.allows(Construct::DefaultMemorySpace))
    policy.spaces = {drawSpace()};
  if (random.chance(!constraints.allows(Construct::DefaultMemorySpace) ? 30
                                                                       : 6))
    policy.spaces.push_back(drawSpace());
}

Policy drawPolicy(MLIRContext &context, const Constraints &constraints,
                  Random &random) {
  Builder builder(&context);
  Policy policy{.maxRank = random.pick({1, 1, 2, 2, 2, 3}),
                .dynamic = random.pick({0, 0, 15, 50, 90}),
                .hidden = random.pick({0, 30, 70, 100}),
                .degenerate = random.pick({0, 10, 10, 40}),
                .aliasing = random.pick({10, 40, 80}),
                .recency = random.pick({10, 40, 70}),
                .observed = random.pick({50, 85, 100}),
                .tensorOpsInBodies = random.pick({0, 0, 0, 0, 20, 60}),
                .nonEquivalentYields =
                    constraints.allows(Construct::AllocatingLoop) &&
                            !constraints.copyFree
                        ? random.pick({0, 25, 60})
                        : 0,
                .focus = random.pick({0, 30, 70}),
                .nonNormalizedLoops = random.pick({0, 25, 60}),
                .unranked = random.chance(6) ? 40 : 0,
                .earlyReturns = random.chance(5) ? 60 : 0};
  bool isQuantized =
      constraints.allows(Construct::Tensor) && random.below(400) == 0;
  drawWeights(policy, constraints, isQuantized, random);
  drawEncodingsAndSpaces(policy, builder, constraints, random);
  do
    policy.elements.push_back(drawElement(builder, random));
  while (random.chance(15));
  if (isQuantized)
    policy.elements.front() = quant::UniformQuantizedType::get(
        quant::QuantizationFlags::Signed, builder.getI8Type(),
        builder.getF32Type(), 0.5, 0, -128, 127);
  do
    policy.sizes.push_back(random.range(2, policy.maxRank == 1 ? 6 : 4));
  while (random.chance(40));
  // Unit dimensions keep high-rank tensors small, and passes easily confuse
  // them.
  if (constraints.hasHighRanks || random.chance(4)) {
    policy.maxRank = random.pick({4, 4, 5});
    policy.sizes = {1, 2, 2};
  }
  return policy;
}

} // namespace bufsmith
