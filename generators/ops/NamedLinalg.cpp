// The linalg ops whose name implies their body.

#include "generators/ProgramBuilder.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace bufsmith {
namespace {

/// Whether the region builders support arithmetic on `type`. They have none for
/// `index`, and little for `i1`.
bool hasArithmetic(Type type) {
  return type.isIntOrFloat() && !type.isInteger(1);
}

const Shaped *buildNamedOp(ProgramBuilder &b, StringRef name,
                           const Values &inputs, const Shaped &init,
                           const NamedAttrList &attributes = {}) {
  name = name.split('/').first;
  OperationState state(b.location(), name);
  state.addOperands(inputs);
  state.addOperands(init.value);
  state.addTypes(init.type());
  state.addAttributes(attributes);
  state.addAttribute(
      "operandSegmentSizes",
      b.ir.getDenseI32ArrayAttr({static_cast<int>(inputs.size()), 1}));
  Block &block = state.addRegion()->emplaceBlock();
  for (Value operand : state.operands)
    block.addArgument(getElementTypeOrSelf(operand), state.location);
  ImplicitLocOpBuilder body(state.location, b.ir.getContext());
  body.setInsertionPointToStart(&block);
  b.ir.getContext()
      ->getLoadedDialect<linalg::LinalgDialect>()
      ->getRegionBuilder(name)(body, block, attributes.getAttrs(), nullptr);
  --b.budget;
  return &b.addUpdate(b.ir.create(state)->getResult(0), init, true);
}

/// Returns the entry of an element-wise op. Each letter of `operands` is an
/// input: any number `n`, a float `f`, an `i1` `b`, or a divisor `d` that is
/// not zero.
OpEntry makePointwiseEntry(StringRef name, StringRef operands, int weight = 1) {
  auto write = [=](ProgramBuilder &b, const Shaped &init) -> const Shaped * {
    Type element = init.element();
    if (!hasArithmetic(element) ||
        (operands.contains('f') && !isa<FloatType>(element)) ||
        (operands.contains('d') &&
         (!element.isInteger() ||
          !b.constraints.allows(Construct::DefaultMemorySpace))))
      return nullptr;
    Values inputs;
    for (char operand : operands) {
      if (operand == 'd')
        inputs.push_back(b.constant(
            b.distinctElements(RankedTensorType::get(init.shape, element))));
      else if (operand != 'b' && b.readsDestination(init))
        inputs.push_back(init.value);
      else
        inputs.push_back(
            b.tensorOf(init.shape, operand == 'b' ? b.ir.getI1Type() : element)
                .value);
    }
    return buildNamedOp(b, name, inputs, init);
  };
  return {name, Family::Linalg, weight, write,
          operands.contains('d') ? OpEntry::Ordinary : OpEntry::CopyFree};
}

/// The sizes of loops that are named by letters.
class IterationSpace {
public:
  IterationSpace(ProgramBuilder &b, StringRef letters, StringRef output,
                 const Shaped &init)
      : b(b), letters(letters), init(init) {
    for (char letter : letters) {
      size_t dim = output.find(letter);
      sizes.push_back(dim == StringRef::npos ? b.drawSize() : init.shape[dim]);
    }
  }

  Value getOperand(StringRef dims, Type element = nullptr) {
    Dims shape;
    for (char letter : dims)
      shape.push_back(sizes[letters.find(letter)]);
    return b.tensorOf(shape, element ? element : init.element()).value;
  }

  AffineMap getIndexingMap(StringRef dims) const {
    SmallVector<unsigned> positions;
    for (char letter : dims)
      positions.push_back(letters.find(letter));
    return AffineMap::getMultiDimMapWithTargets(letters.size(), positions,
                                                b.ir.getContext());
  }

private:
  ProgramBuilder &b;
  StringRef letters;
  const Shaped &init;
  Dims sizes;
};

/// Returns the entry of a contraction. With `hasExplicitMaps`, the op has
/// `indexing_maps` and its inputs may be transposed.
OpEntry makeContractionEntry(StringRef name, StringRef letters, StringRef lhs,
                             StringRef rhs, StringRef output,
                             bool hasExplicitMaps = false) {
  auto write = [=](ProgramBuilder &b, const Shaped &init) -> const Shaped * {
    if (!init.specified || init.rank() != output.size() ||
        !hasArithmetic(init.element()) || init.count() > 32)
      return nullptr;
    IterationSpace loops(b, letters, output, init);
    // The body widens narrower inputs.
    Type element = init.element();
    if (element.getIntOrFloatBitWidth() >= 32 && b.chance(20))
      element =
          element.isInteger() ? Type(b.ir.getI8Type()) : b.ir.getF16Type();
    Values inputs;
    SmallVector<AffineMap> maps;
    for (std::string dims : {lhs.str(), rhs.str()}) {
      if (hasExplicitMaps && dims.size() > 1 && b.chance(50))
        std::swap(dims[dims.size() - 1], dims[dims.size() - 2]);
      inputs.push_back(loops.getOperand(dims, element));
      maps.push_back(loops.getIndexingMap(dims));
    }
    maps.push_back(loops.getIndexingMap(output));
    NamedAttrList attributes;
    if (hasExplicitMaps)
      attributes.set("indexing_maps", b.ir.getAffineMapArrayAttr(maps));
    return buildNamedOp(b, name, inputs, init, attributes);
  };
  return {name, Family::Linalg, 3, write, OpEntry::CopyFree};
}

const Shaped *buildElementwise(ProgramBuilder &b, const Shaped &init) {
  using enum linalg::ElementwiseKind;
  if (!hasArithmetic(init.element()) || init.rank() > 6)
    return nullptr;
  linalg::ElementwiseKind kind =
      b.random.pick({add, sub, mul, max_signed, select});
  int arity = kind == select ? 3 : 2;
  if (isa<FloatType>(init.element()) && b.chance(30)) {
    kind = b.random.pick({negf, abs, square});
    arity = 1;
  }
  StringRef letters = StringRef("ijklmn").take_front(init.rank());
  IterationSpace loops(b, letters, letters, init);
  Values inputs;
  SmallVector<AffineMap> maps;
  for (int i = 0; i < arity; ++i) {
    std::string dims = letters.str();
    if (b.chance(25))
      b.random.shuffle(dims);
    if (!dims.empty() && b.chance(25))
      dims.erase(b.random.below(dims.size()), 1);
    inputs.push_back(loops.getOperand(
        dims, kind == select && i == 0 ? b.ir.getI1Type() : nullptr));
    maps.push_back(loops.getIndexingMap(dims));
  }
  maps.push_back(loops.getIndexingMap(letters));
  NamedAttrList attributes;
  attributes.set("kind",
                 linalg::ElementwiseKindAttr::get(b.ir.getContext(), kind));
  attributes.set("indexing_maps", b.ir.getAffineMapArrayAttr(maps));
  return buildNamedOp(b, "linalg.elementwise", inputs, init, attributes);
}

/// Returns the entry of a convolution or pooling op over the dimensions
/// `spatial` of the init. With `hasStrides`, the op takes strides and
/// dilations.
OpEntry makeWindowedEntry(StringRef name, size_t rank, const Dims &spatial,
                          bool hasStrides = false) {
  auto write = [=](ProgramBuilder &b, const Shaped &init) -> const Shaped * {
    if (!init.specified || init.rank() != rank || init.count() == 0 ||
        init.count() > 32 || !hasArithmetic(init.element()))
      return nullptr;
    Dims input = init.shape;
    Dims window;
    int64_t stride = hasStrides ? b.random.range(1, 2) : 1;
    int64_t dilation = hasStrides ? b.random.range(1, 2) : 1;
    for (int64_t dim : spatial) {
      window.push_back(b.random.range(1, 2));
      input[dim] =
          ((input[dim] - 1) * stride) + ((window.back() - 1) * dilation) + 1;
    }
    NamedAttrList attributes;
    if (hasStrides) {
      attributes.set("strides",
                     b.ir.getI64TensorAttr(Dims(spatial.size(), stride)));
      attributes.set("dilations",
                     b.ir.getI64TensorAttr(Dims(spatial.size(), dilation)));
    }
    Values inputs{b.tensorOf(input, init.element()).value};
    inputs.push_back(b.tensorOf(window, init.element()).value);
    return buildNamedOp(b, name, inputs, init, attributes);
  };
  return {name, Family::Linalg, 2, write, OpEntry::CopyFree};
}

const Shaped *buildFillRng(ProgramBuilder &b, const Shaped &init) {
  if (init.rank() != 2 || !init.element().isF32())
    return nullptr;
  Values inputs;
  for (Type type : {Type(b.ir.getF64Type()), Type(b.ir.getF64Type()),
                    Type(b.ir.getI32Type())})
    inputs.push_back(b.scalar(type));
  return buildNamedOp(b, "linalg.fill_rng_2d", inputs, init);
}

/// Adds one entry `name` for the ops `names`, which differ only in their body
/// and so share one weight.
void addPointwiseGroup(OpTable &table, StringRef name,
                       ArrayRef<StringRef> names, StringRef operands) {
  OpTable forms;
  for (StringRef form : names)
    forms.push_back(makePointwiseEntry(form, operands));
  auto write = [forms](ProgramBuilder &b, const Shaped &init) {
    return forms[b.random.below(forms.size())].write(b, init);
  };
  table.push_back({name, Family::Linalg, 3, write, OpEntry::CopyFree});
}

} // namespace

void addNamedLinalgOps(OpTable &table) {
  addPointwiseGroup(
      table, "linalg.add",
      {"linalg.add", "linalg.sub", "linalg.mul", "linalg.max", "linalg.min"},
      "nn");
  addPointwiseGroup(table, "linalg.abs",
                    {"linalg.abs", "linalg.ceil", "linalg.erf", "linalg.exp",
                     "linalg.floor", "linalg.log", "linalg.negf",
                     "linalg.reciprocal", "linalg.round", "linalg.rsqrt",
                     "linalg.sqrt", "linalg.square", "linalg.tanh"},
                    "f");
  table.insert(
      table.end(),
      {makePointwiseEntry("linalg.copy", "n", 4),
       makePointwiseEntry("linalg.div", "ff"),
       makePointwiseEntry("linalg.powf", "ff"),
       makePointwiseEntry("linalg.div_unsigned", "nd"),
       makePointwiseEntry("linalg.select", "bnn"),
       {"linalg.elementwise", Family::Linalg, 5, buildElementwise,
        OpEntry::CopyFree},
       {"linalg.fill_rng_2d", Family::Linalg, 1, buildFillRng,
        OpEntry::CopyFree},
       makeContractionEntry("linalg.dot", "k", "k", "k", ""),
       makeContractionEntry("linalg.matvec", "mk", "mk", "k", "m"),
       makeContractionEntry("linalg.matmul", "mnk", "mk", "kn", "mn"),
       makeContractionEntry("linalg.matmul/indexing_maps", "mnk", "mk", "kn",
                            "mn", true),
       makeContractionEntry("linalg.batch_matmul", "bmnk", "bmk", "bkn", "bmn"),
       makeContractionEntry("linalg.batch_reduce_matmul", "bmnk", "bmk", "bkn",
                            "mn"),
       makeContractionEntry("linalg.contract", "mnk", "mk", "kn", "mn", true),
       makeWindowedEntry("linalg.conv_1d", 1, {0}),
       makeWindowedEntry("linalg.conv_2d", 2, {0, 1}),
       makeWindowedEntry("linalg.pooling_nwc_sum", 3, {1}, true)});
}

} // namespace bufsmith
