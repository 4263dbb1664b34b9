// Parsing a serialised value must give the original value.

#include "interpreter/Data.h"
#include "ir/Pipeline.h"
#include "oracles/Verdict.h"
#include "support/Random.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace bufsmith;
using llvm::StringRef;

namespace {

std::vector<std::string> drawUpToTwo(Random &random,
                                     std::initializer_list<StringRef> choices) {
  std::vector<std::string> words(random.below(3));
  for (std::string &word : words)
    word = random.pick(choices);
  return words;
}

TEST(RoundTrip, Pipeline) {
  Random random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    Pipeline pipeline(random.below(4));
    for (PassCall &pass : pipeline)
      pass = {random.pick({"cse", "one-shot-bufferize", "our.pass"}),
              drawUpToTwo(random, {"flag", "list=a,b", "nested={a=1 b={c}}",
                                   "text=\"} (\"", "text='a, b'"}),
              drawUpToTwo(random, {"func.func", "builtin.module", "any"})};
    std::string text = printPipeline(pipeline);
    ASSERT_TRUE(llvm::expectedToOptional(parsePipeline(text)) == pipeline)
        << text;
  }
}

TEST(RoundTrip, DataThroughAttributeText) {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  TypeCache types;
  Random random(2);
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text =
        random.pick({"i1", "i8", "ui16", "i64", "index", "f16", "bf16", "f32",
                     "f64", "complex<f32>", "vector<2x[1]xi8>"});
    Dims sizes;
    if (random.chance(70)) {
      sizes.resize(random.below(3));
      for (int64_t &size : sizes) {
        size = random.range(0, 3);
        text.insert(0, "?x");
      }
      text.insert(0, "tensor<") += '>';
    }
    const TypeInfo &type = types.get(mlir::parseType(text, &context));
    Data data = makeData(type, sizes, [] { return 0; });
    for (Cell &cell : data.cells)
      cell.bits = data.format.truncate(random.next());

    std::string printed = llvm::formatv("{0}", toAttribute(data));
    SCOPED_TRACE(printed);
    std::optional<Data> parsed =
        fromAttribute(mlir::parseAttribute(printed, &context), types);
    ASSERT_TRUE(parsed && matchesType(*parsed, type)) << text;
    ASSERT_EQ(parsed->shape, data.shape);
    for (auto [read, written] : llvm::zip_equal(parsed->cells, data.cells))
      ASSERT_EQ(read.bits, written.bits);
  }
}

Verdict makeRandomVerdict(Random &random) {
  auto text = [&] {
    return llvm::join(drawUpToTwo(random, {"\"", "\\", "a\nb", "\x01", "é"}),
                      " ");
  };
  auto number = [&] { return static_cast<int>(random.range(0, 1000)); };
  Verdict verdict{
      .verdictKind = static_cast<VerdictKind>(random.below(kNumVerdictKinds)),
      .symptom = text(),
      .site = text(),
      .countReference = static_cast<CountReference>(random.below(5)),
      .pass = text(),
      .message = text()};
  if (verdict.isFinding())
    verdict.kind = static_cast<FailureKind>(
        random.range(0, llvm::to_underlying(FailureKind::Allocations)));
  if (random.chance(50)) {
    verdict.notes = {{number(), number(), text()}, {number(), 0, text()}};
    verdict.invocation = number();
    verdict.allocations = {number(), INT64_MAX, number(), number(), number()};
    verdict.before = {"before" + text(), {number()}};
    verdict.after = {"after" + text(), {number(), number()}};
  }
  return verdict;
}

/// Every field, without the help of the code under test.
auto getFields(const Verdict &v) {
  std::vector<std::tuple<int, int, std::string>> notes;
  notes.reserve(v.notes.size());
  for (const Note &note : v.notes)
    notes.emplace_back(note.line, note.column, note.text);
  Allocations a = v.allocations.value_or(Allocations{.count = -1});
  return std::tuple(v.verdictKind, v.kind, v.symptom, v.site, v.countReference,
                    v.pass, v.message, notes, v.invocation, a.count, a.bytes,
                    a.copies, a.copiedBytes, a.peakBytes, v.before.text,
                    v.before.marked, v.after.text, v.after.marked);
}

TEST(RoundTrip, VerdictThroughJSON) {
  Random random(3);
  for (int trial = 0; trial < 500; ++trial) {
    Verdict verdict = makeRandomVerdict(random);
    std::string text = llvm::formatv("{0}", toJSON(verdict));
    std::optional<Verdict> parsed =
        llvm::expectedToOptional(llvm::json::parse<Verdict>(text));
    ASSERT_TRUE(parsed && getFields(*parsed) == getFields(verdict)) << text;
  }
}

} // namespace
