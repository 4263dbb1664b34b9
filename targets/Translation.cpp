#include "targets/Translation.h"

#include "support/Strings.h"
#include "targets/Target.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using llvm::Expected;

namespace bufsmith {

constexpr StringLiteral kToBuffer = "\"bufferization.to_buffer\"(";
constexpr StringLiteral kToMemref = "\"bufferization.to_memref\"(";

Expected<std::string>
Translation::printProgram(OwningOpRef<ModuleOp> module) const {
  StringRef misread;
  module->walk([&](linalg::LinalgOp op) {
    StringRef name = op->getName().getStringRef();
    if (ignoresMaps.contains(name) && op.hasUserDefinedMaps())
      misread = name;
    // An older verifier crashes on a matmul that leaves its maps implicit.
    if (isa<linalg::MatmulOp, linalg::BatchMatmulOp,
            linalg::BatchReduceMatmulOp>(op))
      op->setAttr("indexing_maps", op.getIndexingMaps());
    // If the init is used, the tool rejects the op.
    Block *body = op.getBlock();
    if (mapOmitsInit && isa<linalg::MapOp>(op) &&
        body->getArguments().back().use_empty())
      body->eraseArgument(body->getNumArguments() - 1);
  });
  if (!misread.empty())
    return llvm::createStringError("it ignores the indexing_maps of '" +
                                   misread + "'");
  auto print = [&](bool localScope) {
    std::string text;
    llvm::raw_string_ostream os(text);
    module->print(
        os,
        OpPrintingFlags().printGenericOpForm().enableDebugInfo().useLocalScope(
            localScope));
    return text;
  };
  // A local scope is faster, but leaves out resources.
  std::string text = print(true);
  if (StringRef(text).contains("dense_resource<"))
    text = print(false);
  // A default need not be spelled, and an older op may have no such property.
  text = replaceAll(text, " <{overflowFlags = #arith.overflow<none>}>", "");
  return hasToMemref ? replaceAll(text, kToBuffer, kToMemref) : text;
}

Expected<OwningOpRef<ModuleOp>>
Translation::parseProgram(StringRef text, MLIRContext &context) const {
  FirstErrorHandler error(&context);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      hasToMemref ? replaceAll(text, kToMemref, kToBuffer) : text.str(),
      ParserConfig(&context, /*verifyAfterParse=*/false));
  if (module && mapOmitsInit)
    module->walk([](linalg::MapOp op) {
      op.getMapper().addArgument(op.getInit().getType().getElementType(),
                                 op.getLoc());
    });
  if (!module || failed(verify(*module)))
    return llvm::createStringError(error.message);
  return module;
}

std::optional<Location> parseLocation(StringRef text, MLIRContext &context) {
  FirstErrorHandler ignoredError(&context);
  if (auto location =
          dyn_cast_if_present<LocationAttr>(parseAttribute(text, &context)))
    return location;
  return std::nullopt;
}

/// A function in which `op` may use `%m` and `%b`.
static OwningOpRef<ModuleOp> makeSample(MLIRContext &context, StringRef op) {
  return parseSourceString<ModuleOp>(
      ("func.func @f(%m: tensor<2x2xf32>, %b: tensor<2x2x2xf32>) {\n" + op +
       "\nreturn }")
          .str(),
      &context);
}

Translation Translation::probeTool(MLIRContext &context,
                                   function_ref<std::string(StringRef)> echo) {
  constexpr std::array<StringLiteral, 5> kSamples{
      "bufferization.to_buffer %m : tensor<2x2xf32> to memref<2x2xf32>",
      "linalg.map {arith.negf} ins(%m : tensor<2x2xf32>)"
      "  outs(%m : tensor<2x2xf32>)",
      "linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>,"
      "  affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]"
      "  ins(%m, %m : tensor<2x2xf32>, tensor<2x2xf32>)"
      "  outs(%m : tensor<2x2xf32>) -> tensor<2x2xf32>",
      "linalg.batch_matmul indexing_maps = ["
      "  affine_map<(b, m, n, k) -> (b, k, m)>,"
      "  affine_map<(b, m, n, k) -> (b, k, n)>,"
      "  affine_map<(b, m, n, k) -> (b, m, n)>]"
      "  ins(%b, %b : tensor<2x2x2xf32>, tensor<2x2x2xf32>)"
      "  outs(%b : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>",
      "linalg.batch_reduce_matmul indexing_maps = ["
      "  affine_map<(b, m, n, k) -> (b, k, m)>,"
      "  affine_map<(b, m, n, k) -> (b, k, n)>,"
      "  affine_map<(b, m, n, k) -> (m, n)>]"
      "  ins(%b, %b : tensor<2x2x2xf32>, tensor<2x2x2xf32>)"
      "  outs(%m : tensor<2x2xf32>) -> tensor<2x2xf32>"};
  Translation same;
  std::array<std::string, kSamples.size()> echoes;
  for (auto [text, sample] : llvm::zip(echoes, kSamples))
    text = echo(llvm::cantFail(same.printProgram(makeSample(context, sample))));

  Translation found;
  found.hasToMemref = echoes[0].empty();
  found.mapOmitsInit = echoes[1].empty();
  for (const std::string &text : llvm::drop_begin(echoes, 2))
    if (auto module =
            llvm::expectedToOptional(same.parseProgram(text, context)))
      (*module)->walk([&](linalg::LinalgOp op) {
        if (!op.hasUserDefinedMaps())
          found.ignoresMaps.insert(op->getName().getStringRef());
      });
  return found;
}

} // namespace bufsmith
