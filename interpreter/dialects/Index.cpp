#include "interpreter/dialects/Dialects.h"
#include "interpreter/dialects/Elementwise.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

namespace bufsmith {
namespace {

/// Unlike those of `arith`, these ops have no overflow flags.
template <typename Function>
void runWrapping(Step &step) {
  runElementwise<[](const KernelContext &context) {
    return context.makeInteger(
        Function()(context.getBits(0), context.getBits(1)));
  }>(step);
}

Cell shiftIndexLeft(const KernelContext &context) {
  return context.getBits(1) < context.in.width
             ? context.makeInteger(context.getBits(0) << context.getBits(1))
             : Cell::poison();
}

Cell compareIndices(const KernelContext &context) {
  // The predicates of both dialects have the same names.
  arith::CmpIPredicate predicate = context.step.cached([&] {
    return arith::symbolizeCmpIPredicate(
               stringifyEnum(context.step.as<index::CmpOp>().getPred()))
        .value_or(arith::CmpIPredicate::eq);
  });
  return context.makeInteger(arith::applyCmpPredicate(
      predicate, context.getAPInt(0), context.getAPInt(1)));
}

} // namespace

void defineIndex(Semantics &semantics) {
  semantics.define("index.constant", [](Step &step) {
    step.set(Datum::of(step.as<index::ConstantOp>().getValue().getSExtValue()));
  });
  semantics.define("index.bool.constant", [](Step &step) {
    step.set(Datum::of(step.as<index::BoolConstantOp>().getValue()));
  });
  semantics.define("index.sizeof", [](Step &step) {
    step.set(Datum::of(step.resultType().format.width));
  });
  semantics.define("index.add", runWrapping<std::plus<>>);
  semantics.define("index.sub", runWrapping<std::minus<>>);
  semantics.define("index.mul", runWrapping<std::multiplies<>>);
  semantics.define("index.shl", runElementwise<shiftIndexLeft>);
  semantics.define("index.cmp", runElementwise<compareIndices>);
  semantics.defineAlias("index.casts", "arith.index_cast");
  semantics.defineAlias("index.castu", "arith.index_castui");
  for (std::string name :
       {"and", "or", "xor", "divs", "divu", "ceildivs", "ceildivu", "floordivs",
        "rems", "remu", "maxs", "maxu", "mins", "minu", "shrs", "shru"})
    semantics.defineAlias("index." + name, "arith." + name + "i");
}

} // namespace bufsmith
