// The builder that op table entries use to create ops and operands. It tracks
// the runtime shape of every value and the range of every index, and hides some
// of them from the compiler.

#ifndef BUFSMITH_GENERATORS_PROGRAMBUILDER_H
#define BUFSMITH_GENERATORS_PROGRAMBUILDER_H

#include "generators/OpTable.h"
#include "generators/Policy.h"

#include "mlir/IR/Builders.h"

#include <deque>

namespace bufsmith {

/// A ranked tensor or buffer.
struct Shaped {
  mlir::Value value;
  Dims shape;
  /// Whether every element is specified. Otherwise `value` must not be read.
  bool specified = true;
  /// A bit mask of the allocations that `value` may alias.
  uint64_t bases = 0;
  /// The first value of the chain of updates that produced `value`.
  const Shaped *root = nullptr;

  mlir::ShapedType type() const {
    return llvm::cast<mlir::ShapedType>(value.getType());
  }
  mlir::Type element() const { return type().getElementType(); }
  size_t rank() const { return shape.size(); }
  int64_t count() const { return llvm::product_of(shape); }
  bool isBuffer() const { return llvm::isa<mlir::MemRefType>(value.getType()); }
};

/// An index value that is always in [low, high].
struct Index {
  mlir::Value value;
  int64_t low = 0;
  int64_t high = 0;
};

/// The type and runtime properties of an argument or result of a region, block
/// or function.
struct ValueSpec {
  mlir::Type type;
  Dims shape;
  bool specified = true;
  uint64_t bases = ~uint64_t{0};
  /// The inclusive range of an index or condition that affects control flow.
  std::optional<std::pair<int64_t, int64_t>> range;

  static ValueSpec of(const Shaped &value) {
    return {value.type(), value.shape, value.specified, value.bases};
  }
  bool isShaped() const {
    return llvm::isa<mlir::TensorType, mlir::MemRefType>(type);
  }
};
using ValueSpecs = llvm::SmallVector<ValueSpec, 4>;
using Values = llvm::SmallVector<mlir::Value, 4>;

/// The offsets, sizes and strides of a slice of a tensor or buffer.
struct SliceParameters {
  llvm::SmallVector<mlir::OpFoldResult, 3> offsets, sizes, strides;
  /// The runtime sizes, without those that a rank-reducing slice drops.
  Dims shape;
  /// `shape` as it appears in the type, with dynamic dimensions.
  Dims typeShape;
};

/// A slice that was extracted from or inserted into `parent`.
struct SliceRecord {
  const Shaped *parent;
  const Shaped *slice;
  SliceParameters parameters;
};

/// The values in scope. Those that a region adds are removed at its end.
struct ValuePools {
  std::vector<const Shaped *> tensors;
  std::vector<const Shaped *> buffers;
  /// Numbers, complex numbers and vectors. All of them are specified.
  std::vector<mlir::Value> scalars;
  std::vector<Index> indices;
  std::vector<SliceRecord> slices;
};

/// The signature and the values in scope of a generated function.
struct FunctionState {
  mlir::Operation *op = nullptr;
  /// Parameters are appended as the body needs them.
  ValueSpecs parameters;
  ValueSpecs results;
  ValuePools pools;
  llvm::SmallDenseMap<mlir::Attribute, mlir::Value, 16> constants;
  bool isEntry = false;
  /// Whether `op` is free of side effects, as parallel loop bodies require.
  bool isPure = false;
};

class ProgramBuilder {
public:
  ProgramBuilder(mlir::ModuleOp module, const Constraints &constraints,
                 Random &random, Policy policy);

  /// Returns a new, unique location.
  mlir::Location location();
  template <typename Op, typename... Arguments>
  Op create(Arguments &&...arguments) {
    --budget;
    return Op::create(ir, location(), std::forward<Arguments>(arguments)...);
  }
  bool chance(int percent) { return random.chance(percent); }

  // Statements (ProgramBuilder.cpp)

  /// Builds approximately `count` random ops.
  void statements(int count);
  /// Draws the op count of a nested region, as a fraction of `budget`.
  int regionSize();
  /// Whether the limits on op count, depth and execution count allow a nested
  /// region that runs up to `trips` times.
  bool canNest(int64_t trips = 1) const;
  /// Writes to `tensor` with a random op, and returns the updated tensor.
  const Shaped &update(const Shaped &tensor);

  /// Sets the insertion point to the start of a block. The destructor restores
  /// the pools and the insertion point.
  class Scope {
  public:
    /// `trips` is the maximum execution count of `block`. If `unordered`,
    /// iterations may run in any order, so `block` uses no outer buffer and has
    /// no side effect.
    Scope(ProgramBuilder &builder, mlir::Block *block, int64_t trips = 1,
          bool unordered = false);
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;
    ~Scope();

    /// Returns a value of `type` that depends on `inputs` and on the unused
    /// values of the region.
    mlir::Value digest(mlir::Type type, Values inputs = {});

  private:
    ProgramBuilder &builder;
    mlir::OpBuilder::InsertionGuard guard;
    size_t tensorCount, scalarCount, indexCount, sliceCount;
    std::vector<const Shaped *> outerBuffers;
    int64_t outerExecutionCount;
    bool wasPure;
    std::optional<size_t> outerPreferredEntry;
  };

  /// Starts a function and makes it current, until `endFunction`.
  FunctionState &beginFunction();
  void endFunction(const Values &results);
  /// Makes the existing function `op` current, for an insertion point that runs
  /// `executions` times.
  void resume(mlir::Operation *op, bool isEntry, bool pure, int64_t executions);
  /// Returns a random subset of the unused scalars and of one element per
  /// unused tensor, from the pool indices `firstScalar` and `firstTensor` on.
  Values unusedValues(size_t firstTensor, size_t firstScalar);
  /// Adds an argument to the current function.
  mlir::Value parameter(const ValueSpec &spec);
  /// Returns results that make the current function's computations observable,
  /// and appends their specs to `specs`.
  Values chooseResults(ValueSpecs &specs);

  // Scalars and indices (Scalars.cpp)

  mlir::Value constant(mlir::TypedAttr attribute);
  /// Returns distinct elements of `type`, so that reading the wrong one is
  /// detected. It sometimes reuses those of an earlier constant.
  mlir::DenseElementsAttr distinctElements(mlir::ShapedType type);
  mlir::Value constantIndex(int64_t value);
  /// Returns an index, constant or not, that equals `value` at run time.
  mlir::Value index(int64_t value);
  mlir::OpFoldResult staticOrDynamic(int64_t value);
  /// Returns an index in [low, high] that may vary between inputs and
  /// iterations.
  mlir::Value indexWithin(int64_t low, int64_t high);
  Values indicesInto(llvm::ArrayRef<int64_t> shape);
  mlir::Value condition();
  mlir::Value scalar(mlir::Type type);
  mlir::Value freshScalar(mlir::Type type);
  /// Builds arithmetic on those `inputs` that can be converted to `type`.
  mlir::Value combine(mlir::Type type, llvm::ArrayRef<mlir::Value> inputs);
  void addScalar(mlir::Value value) { pools().scalars.push_back(value); }
  void addIndex(const Index &index) { pools().indices.push_back(index); }
  mlir::Type drawElement() { return random.pick(policy.elements); }

  // Tensors and buffers (Operands.cpp)

  int64_t drawSize();
  Dims drawShape();
  /// Returns `shape` with a random subset of its dimensions made dynamic.
  Dims hide(llvm::ArrayRef<int64_t> shape);
  mlir::RankedTensorType drawType(llvm::ArrayRef<int64_t> shape,
                                  mlir::Type element);
  Values dynamicSizes(mlir::ShapedType type, llvm::ArrayRef<int64_t> shape);

  /// Adds `value` to its pool, as aliasing no other value.
  const Shaped &addFresh(mlir::Value value, llvm::ArrayRef<int64_t> shape,
                         bool specified = true);
  const Shaped &addAlias(mlir::Value value, llvm::ArrayRef<int64_t> shape,
                         const Shaped &source);
  /// Adds `value` as an update of `destination`. If `overwrites`, all of its
  /// elements are specified.
  const Shaped &addUpdate(mlir::Value value, const Shaped &destination,
                          bool overwrites = false);
  /// Adds the argument or result `value` to the pool for the type of `spec`.
  /// Returns null for a scalar.
  const Shaped *adopt(mlir::Value value, const ValueSpec &spec);
  llvm::SmallVector<const Shaped *> adoptAll(mlir::ValueRange values,
                                             const ValueSpecs &specs);

  using Filter = llvm::function_ref<bool(const Shaped &)>;
  /// Returns a random value of `pool` that satisfies `filter`, or null.
  const Shaped *pick(llvm::ArrayRef<const Shaped *> pool, Filter filter);
  /// These return a value in scope, or create one. The tensors of `anyTensor`
  /// and `emptyTensor` may have unspecified elements.
  const Shaped &anyTensor();
  const Shaped &readableTensor();
  const Shaped &tensorOf(llvm::ArrayRef<int64_t> shape, mlir::Type element);
  const Shaped &freshTensor(llvm::ArrayRef<int64_t> shape, mlir::Type element);
  const Shaped &emptyTensor(llvm::ArrayRef<int64_t> shape, mlir::Type element);
  /// Returns a tensor that is computed in a `tensor.empty`, which is the
  /// pattern that `eliminate-empty-tensors` matches.
  const Shaped &computedTensor(llvm::ArrayRef<int64_t> shape,
                               mlir::Type element);
  const Shaped &anyBuffer();
  /// Whether an element-wise op should also take its destination as an input.
  bool readsDestination(const Shaped &init) {
    return init.specified && chance(15);
  }
  /// Like `tensorOf`, but the result has exactly `type`.
  mlir::Value tensorOfType(llvm::ArrayRef<int64_t> shape, mlir::Type type);
  const Shaped &freshBuffer(llvm::ArrayRef<int64_t> shape, mlir::Type element);
  /// Returns an initialised allocation that is in no pool.
  mlir::Value privateBuffer(llvm::ArrayRef<int64_t> shape, mlir::Type element);
  /// Returns the newest update of `tensor` in scope, or else `tensor`.
  const Shaped &newestUpdate(const Shaped &tensor);
  mlir::Value castTo(const Shaped &value, mlir::Type type);
  /// Returns one element of `source`, or null if `source` is empty.
  mlir::Value readElement(const Shaped &source);

  /// Draws specs for the arguments or results of a region or function. If
  /// `values` is not null, appends a matching value for each spec.
  ValueSpecs drawSlots(Values *values = nullptr, bool takesTensors = true);
  /// Returns a spec with a type that `buffer` can be cast to.
  ValueSpec bufferSlot(const Shaped &buffer);
  mlir::Value valueFor(const ValueSpec &spec);
  /// Returns the value that `region` yields for each of `specs`.
  Values valuesFor(const ValueSpecs &specs, Scope &region);
  /// Returns the value that the loop `body` yields for each of `specs`, given
  /// its block `arguments`.
  Values nextIteration(const ValueSpecs &specs,
                       llvm::ArrayRef<const Shaped *> arguments, Scope &body);

  // Slices (ops/Slices.cpp)

  /// Draws a slice of `parent`, of shape `expected` if that is given. Returns
  /// `std::nullopt` if it finds none.
  std::optional<SliceParameters>
  drawPlace(const Shaped &parent,
            std::optional<llvm::ArrayRef<int64_t>> expected = std::nullopt);
  const Shaped &extractSlice(const Shaped &parent,
                             const SliceParameters &parameters);
  mlir::Value fitToPlace(const Shaped &source,
                         const SliceParameters &parameters);

  ValuePools &pools() { return function->pools; }
  int64_t nextNumber() { return ++lastNumber; }

  const Constraints &constraints;
  Random &random;
  const Policy policy;
  mlir::ModuleOp module;
  mlir::OpBuilder ir;
  FunctionState *function = nullptr;
  /// Finished functions, which may be called again.
  std::vector<const FunctionState *> callees;
  /// The number of ops that remain to be created.
  int budget;
  /// Whether side effects are forbidden at the insertion point.
  bool isPure = false;

private:
  const Shaped &addToPool(Shaped value);
  const OpEntry *drawEntry(llvm::ArrayRef<int> weights);
  mlir::Value convertScalar(mlir::Value value, mlir::Type type);
  mlir::Value buildArithmetic(mlir::Value lhs, mlir::Value rhs);

  std::deque<Shaped> shapedValues;
  std::deque<FunctionState> functions;
  llvm::SmallVector<std::pair<FunctionState *, mlir::OpBuilder::InsertPoint>>
      callers;
  mlir::StringAttr fileName;
  size_t firstFunctionNumber = 0;
  unsigned lastLine = 0;
  int64_t lastNumber = 0;
  llvm::SmallDenseMap<mlir::Type, mlir::DenseElementsAttr> lastElements;
  unsigned allocationCount = 0;
  /// The `bases` of the most recently picked operand.
  uint64_t lastBases = 0;
  int nestingDepth = 0;
  /// The maximum execution count of the current block.
  int64_t executionCount = 1;
  /// The index of the op table entry that the current region prefers.
  std::optional<size_t> preferredEntry;
};

/// Whether `type` is an integer, index or float type.
inline bool isNumber(mlir::Type type) { return type.isIntOrIndexOrFloat(); }

llvm::SmallVector<mlir::Type> getTypes(llvm::ArrayRef<ValueSpec> specs);

/// Appends an argument for each of `specs` to the `invocations` of `function`.
/// If a spec's `range` has several values, a single invocation becomes several.
void addInputs(std::vector<Invocation> &invocations, llvm::StringRef function,
               llvm::ArrayRef<ValueSpec> specs, TypeCache &types,
               Random &random);

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_PROGRAMBUILDER_H
