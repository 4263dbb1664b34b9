// Rewrites of the types of a whole program, which must change together.

#include "generators/FunctionEdits.h"
#include "reducers/Rewrite.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace bufsmith {

static void forEachValue(Operation *module, function_ref<void(Value)> visit) {
  module->walk([&](Operation *op) {
    llvm::for_each(op->getResults(), visit);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::for_each(block.getArguments(), visit);
  });
}

/// Updates signatures, constants and inputs to match the new types of values.
static bool propagateTypes(Candidate &candidate) {
  candidate.getModule().walk([&](Operation *op) {
    if (auto returnOp = dyn_cast<func::ReturnOp>(op)) {
      updateSignature(returnOp);
    } else if (auto constant = dyn_cast<arith::ConstantOp>(op);
               constant &&
               constant.getValue().getType() != constant.getType()) {
      Candidate::replaceOp(op, candidate.makeConstant(constant, op));
    } else if (isa<tensor::CastOp, memref::CastOp>(op) &&
               op->getOperand(0).getType() == op->getResult(0).getType()) {
      Candidate::replaceOp(op, op->getOperand(0));
    }
  });
  for (Invocation &invocation : candidate.program.invocations) {
    auto function =
        candidate.getModule().lookupSymbol<func::FuncOp>(invocation.function);
    for (auto [data, argument] :
         llvm::zip(invocation.arguments, function.getArguments())) {
      if (!matchesType(data, candidate.checkContext.semantics.types.get(
                                 argument.getType())))
        data = candidate.makeSpecifiedData(argument);
      if (!data.format.type)
        return false;
    }
  }
  return true;
}

template <typename Op>
static void makeSizesStatic(Candidate &candidate, Op op) {
  Dims sizes(op.getStaticSizes());
  unsigned next = 0;
  for (int64_t &size : sizes)
    if (ShapedType::isDynamic(size)) {
      const Data *data = candidate.lookupData(op.getSizes()[next++]);
      size = data ? static_cast<int64_t>(data->cells.front().bits) : 2;
    }
  op.getSizesMutable().clear();
  op.setStaticSizes(sizes);
}

/// Gives each tensor and buffer its recorded shape as a static type.
const Rewrite kMakeStatic{
    "make-static",
    [](const TestCase &, Operation *op) { return countIfModule(op, 1); },
    [](Candidate &candidate, Operation *module, int) {
      forEachValue(module, [&](Value value) {
        if (isa<RankedTensorType, MemRefType>(value.getType()))
          value.setType(cast<ShapedType>(value.getType())
                            .clone(candidate.getSizes(value)));
      });
      module->walk([&](Operation *op) {
        TypeSwitch<Operation *>(op)
            .Case<tensor::EmptyOp, tensor::SplatOp,
                  bufferization::AllocTensorOp, memref::AllocOp,
                  memref::AllocaOp>([](auto allocation) {
              allocation.getDynamicSizesMutable().clear();
            })
            .Case([](tensor::GenerateOp allocation) {
              allocation.getDynamicExtentsMutable().clear();
            })
            .Case([](tensor::ExpandShapeOp expand) {
              expand.getOutputShapeMutable().clear();
              expand.setStaticOutputShape(expand.getResultType().getShape());
            })
            .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp,
                  tensor::ParallelInsertSliceOp, memref::SubViewOp>(
                [&](auto slice) { makeSizesStatic(candidate, slice); });
      });
      return propagateTypes(candidate);
    }};

static bool replaceTypes(Candidate &candidate,
                         function_ref<Type(Type)> convertType) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Type type) { return convertType(type); });
  forEachValue(candidate.getModule(), [&](Value value) {
    value.setType(replacer.replace(value.getType()));
  });
  return propagateTypes(candidate);
}

/// Returns the distinct results of `project` on the types of tensors and
/// buffers.
template <typename T, typename Project>
static SetVector<T> collectFromTypes(Operation *module, Project project) {
  SetVector<T> found;
  forEachValue(module, [&](Value value) {
    if (isa<RankedTensorType, MemRefType>(value.getType()))
      found.insert_range(project(cast<ShapedType>(value.getType())));
  });
  return found;
}

static SetVector<Type> getElementTypes(Operation *module) {
  return collectFromTypes<Type>(module, [](ShapedType type) {
    return std::array{type.getElementType()};
  });
}

/// Drops encodings, or replaces one element type by `i32` or `f32`.
const Rewrite kSimplifyElements{
    "simplify-elements",
    [](const TestCase &, Operation *op) {
      return op->getParentOp()
                 ? 0
                 : 1 + static_cast<int>(getElementTypes(op).size());
    },
    [](Candidate &candidate, Operation *module, int alternative) {
      Type oldType =
          alternative ? getElementTypes(module)[alternative - 1] : Type();
      Builder builder(module);
      return replaceTypes(candidate, [&](Type type) -> Type {
        if (auto tensor = dyn_cast<RankedTensorType>(type); tensor && !oldType)
          return tensor.dropEncoding();
        if (type != oldType)
          return type;
        return type.isIntOrIndex() ? Type(builder.getI32Type())
                                   : builder.getF32Type();
      });
    }};

static SetVector<int64_t> getSizes(Operation *module) {
  return collectFromTypes<int64_t>(
      module, [](ShapedType type) { return type.getShape(); });
}

constexpr int kAlternativesPerSize = 4;

/// Reduces one dimension size in all types, and clamps constant indices to it.
const Rewrite kShrinkSize{
    "shrink-size",
    [](const TestCase &, Operation *op) {
      return op->getParentOp()
                 ? 0
                 : kAlternativesPerSize * static_cast<int>(getSizes(op).size());
    },
    [](Candidate &candidate, Operation *module, int alternative) {
      int64_t oldSize = getSizes(module)[alternative / kAlternativesPerSize];
      if (oldSize < 0)
        return false;
      int64_t newSize = std::array<int64_t, kAlternativesPerSize>{
          1, 2, oldSize / 2, oldSize - 1}[alternative % kAlternativesPerSize];
      if (newSize < 1 || newSize == oldSize)
        return false;
      auto shrinkSizes = [&](ArrayRef<int64_t> sizes) {
        Dims result(sizes);
        llvm::replace(result, oldSize, newSize);
        return result;
      };
      auto clampIndex = [&](int64_t index) {
        return index == oldSize  ? newSize
               : index < oldSize ? std::min(index, newSize - 1)
                                 : index;
      };
      module->walk([&](Operation *op) {
        if (auto index = dyn_cast<arith::ConstantIndexOp>(op);
            index &&
            (index.value() > 1 ||
             llvm::all_of(index->getUsers(),
                          llvm::IsaPred<tensor::ExtractOp, tensor::InsertOp,
                                        memref::LoadOp, memref::StoreOp>)))
          index.setValueAttr(
              Builder(op).getIndexAttr(clampIndex(index.value())));
        for (StringRef name : {"static_sizes", "static_output_shape"})
          if (auto sizes = op->getAttrOfType<DenseI64ArrayAttr>(name))
            op->setAttr(name,
                        Builder(op).getDenseI64ArrayAttr(shrinkSizes(sizes)));
        if (auto elements = dyn_cast<tensor::FromElementsOp>(op))
          if (int64_t count =
                  llvm::product_of(shrinkSizes(elements.getType().getShape()));
              count < op->getNumOperands())
            op->eraseOperands(count, op->getNumOperands() - count);
      });
      return replaceTypes(candidate, [&](Type type) -> Type {
        if (!isa<RankedTensorType, MemRefType>(type))
          return type;
        return cast<ShapedType>(type).clone(
            shrinkSizes(cast<ShapedType>(type).getShape()));
      });
    }};

} // namespace bufsmith
