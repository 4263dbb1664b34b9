// A bug can only be found in an op that campaigns generate.

#include "fuzz/sources/TestCaseGenerator.h"
#include "support/Files.h"
#include "targets/Registry.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Regex.h"
#include "gtest/gtest.h"

using namespace bufsmith;
using namespace mlir;

namespace {

/// The op names and glob patterns in the "Left out" table of `manual`. A row
/// without a reason is ignored.
SmallVector<StringRef> readExcludedPatterns(StringRef manual) {
  StringRef section = manual.split("\n## Left out\n").second;
  SmallVector<StringRef> patterns;
  for (StringRef row : llvm::split(section.split("\n## ").first, '\n')) {
    if (!row.consume_front("|"))
      continue;
    auto [names, reason] = row.split('|');
    if (reason.trim(" |").empty())
      continue;
    while (names.contains('`')) {
      auto [pattern, rest] = names.split('`').second.split('`');
      patterns.push_back(pattern);
      names = rest;
    }
  }
  return patterns;
}

bool mayBeExcluded(StringRef name) {
  static const llvm::Regex kExempt(
      "^(sparse_tensor|shard|mpi|gpu|nvgpu|amdgpu|xegpu|arm_[a-z]+)\\.|"
      "^linalg\\..*(conv_|pooling_|matmul|matvec|vecmat|mmt4d)");
  return kExempt.match(name);
}

llvm::StringSet<> collectCampaignOps(MLIRContext &context) {
  Semantics semantics;
  std::unique_ptr<Target> target = makeLinkedTarget(context);
  CheckContext checkContext{context, semantics, *target};
  TestCaseGenerator generator(checkContext, {});
  llvm::StringSet<> names;
  for (uint64_t number = 0; number < 3000; ++number)
    generator.generateTestCase(number).module->walk(
        [&](Operation *op) { names.insert(op->getName().getStringRef()); });
  return names;
}

TEST(OpCoverage, EveryBufferizableOpIsGeneratedOrListedAsLeftOut) {
  std::unique_ptr<MLIRContext> context = llvm::cantFail(makeContext());
  llvm::StringSet<> generated = collectCampaignOps(*context);
  std::optional<std::string> manual =
      llvm::expectedToOptional(readFile(BUFSMITH_SOURCE_DIR "/docs/ops.md"));
  ASSERT_TRUE(manual);
  SmallVector<StringRef> excludedPatterns = readExcludedPatterns(*manual);

  context->loadAllAvailableDialects();
  int bufferizable = 0;
  for (RegisteredOperationName op : context->getRegisteredOperations()) {
    if (!op.hasInterface<bufferization::BufferizableOpInterface>())
      continue;
    ++bufferizable;
    StringRef name = op.getStringRef();
    if (generated.contains(name))
      continue;
    EXPECT_TRUE(mayBeExcluded(name)) << name.str() << " must be generated";
    EXPECT_TRUE(llvm::any_of(excludedPatterns,
                             [&](StringRef pattern) {
                               auto glob = llvm::expectedToOptional(
                                   llvm::GlobPattern::create(pattern));
                               return glob && glob->match(name);
                             }))
        << name.str() << " is neither generated nor listed in docs/ops.md";
  }
  // The interface is attached by extensions, which could be missing.
  EXPECT_GT(bufferizable, 100);
}

} // namespace
