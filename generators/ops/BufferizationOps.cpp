// Ops that convert between tensors and buffers. A buffer that backs a tensor is
// in no pool, because no other op may access it.

#include "generators/ops/Views.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::bufferization;

namespace bufsmith {
namespace {

void buildToTensor(ProgramBuilder &b) {
  if (!b.constraints.allows(Construct::ToTensor))
    return;
  Dims shape = b.chance(50) ? b.anyTensor().shape : b.drawShape();
  Type element = b.drawElement();
  // An argument may have only one `to_tensor restrict`, so the block must not
  // run repeatedly.
  bool runsOnce =
      b.function->isEntry &&
      b.ir.getInsertionBlock() == &b.function->op->getRegion(0).front();
  Shaped buffer{
      runsOnce && b.chance(40)
          ? b.parameter({MemRefType::get(b.hide(shape), element), shape})
          : b.privateBuffer(shape, element),
      shape};
  if (b.chance(35))
    buffer = drawView(b, buffer);
  Type type = memref::getTensorTypeFromMemRefType(buffer.type());
  bool writable = b.chance(60);
  const Shaped &tensor = b.addFresh(
      b.create<ToTensorOp>(type, buffer.value, true, writable), buffer.shape);
  // Without `writable`, a write to the tensor must not modify the buffer.
  if (!writable && b.chance(40)) {
    b.update(tensor);
    if (Value original = b.readElement(buffer))
      b.addScalar(original);
  }
}

/// One-Shot analysis does not track the buffer, so it is used immediately.
void buildToBuffer(ProgramBuilder &b) {
  const Shaped &source = b.readableTensor();
  if (source.count() == 0)
    return;
  auto tensorType = cast<TensorType>(source.type());
  Type type = b.chance(60) ? getMemRefTypeWithFullyDynamicLayout(tensorType)
                           : getMemRefTypeWithStaticIdentityLayout(tensorType);
  bool readOnly =
      !b.constraints.allows(Construct::WritableToBuffer) || b.chance(70);
  Value stored = readOnly ? Value() : b.scalar(source.element());
  Values storeIndices = readOnly ? Values() : b.indicesInto(source.shape);
  Values loadIndices = b.indicesInto(source.shape);
  Value buffer = b.create<ToBufferOp>(type, source.value, readOnly);
  if (stored)
    b.create<memref::StoreOp>(stored, buffer, storeIndices);
  b.addScalar(b.create<memref::LoadOp>(buffer, loadIndices));
}

const Shaped &getComputedTensor(ProgramBuilder &b, ArrayRef<int64_t> shape,
                                Type element) {
  return b.chance(60) ? b.computedTensor(shape, element)
                      : b.tensorOf(shape, element);
}

void materializeInTensor(ProgramBuilder &b) {
  const Shaped &prototype = b.anyTensor();
  // Bufferization rejects the op unless the destination can be written in
  // place.
  const Shaped &destination =
      b.chance(15) ? prototype
                   : b.emptyTensor(prototype.shape, prototype.element());
  std::vector<const Shaped *> &pool = b.pools().tensors;
  if (&destination != &prototype)
    pool.pop_back();
  Value source =
      getComputedTensor(b, prototype.shape, prototype.element()).value;
  b.addUpdate(b.create<MaterializeInDestinationOp>(source, destination.value)
                  .getResult(),
              destination, true);
}

void materializeInBuffer(ProgramBuilder &b) {
  bool restricted = b.chance(50);
  Shaped buffer = restricted ? Shaped{.shape = b.drawShape()} : b.anyBuffer();
  if (restricted)
    buffer.value = b.privateBuffer(buffer.shape, b.drawElement());

  Value source = getComputedTensor(b, buffer.shape, buffer.element()).value;
  b.create<MaterializeInDestinationOp>(Type(), source, buffer.value, restricted,
                                       true);
  // The source may now bufferize to the `restrict` buffer, so that buffer is
  // only read.
  if (restricted)
    if (Value element = b.readElement(buffer))
      b.addScalar(element);
}

void buildDeallocTensor(ProgramBuilder &b) {
  const Shaped &source = b.readableTensor();
  if (!b.constraints.allows(Construct::Deallocation) || source.count() == 0)
    return;
  Shaped copy = source;
  copy.value = b.create<AllocTensorOp>(cast<RankedTensorType>(source.type()),
                                       ValueRange(), source.value);
  b.addScalar(b.readElement(copy));
  b.create<DeallocTensorOp>(copy.value);
}

/// Returns an existing or new global, or null if the current op cannot use one.
ml_program::GlobalOp drawGlobal(ProgramBuilder &b) {
  auto globals = llvm::to_vector(b.module.getOps<ml_program::GlobalOp>());
  if (b.isPure || !b.constraints.allows(Construct::DefaultMemorySpace))
    return nullptr;
  if (!globals.empty() && b.chance(80))
    return b.random.pick(globals);
  const Shaped &prototype = b.anyTensor();
  if (!isNumber(prototype.element()))
    return nullptr;
  auto type = RankedTensorType::get(prototype.shape, prototype.element());
  auto moduleBuilder = OpBuilder::atBlockBegin(b.module.getBody());
  Location loc = b.location();
  return ml_program::GlobalOp::create(
      moduleBuilder, loc, "g" + std::to_string(globals.size()), type, true,
      b.distinctElements(type), moduleBuilder.getStringAttr("private"));
}

void buildGlobalLoad(ProgramBuilder &b) {
  if (ml_program::GlobalOp global = drawGlobal(b))
    b.addFresh(b.create<ml_program::GlobalLoadOp>(global.getType(),
                                                  SymbolRefAttr::get(global)),
               cast<ShapedType>(global.getType()).getShape());
}

void buildGlobalStore(ProgramBuilder &b) {
  ml_program::GlobalOp global = drawGlobal(b);
  if (!global)
    return;
  auto type = cast<ShapedType>(global.getType());
  b.create<ml_program::GlobalStoreOp>(SymbolRefAttr::get(global),
                                      b.tensorOfType(type.getShape(), type));
}

} // namespace

void addBufferizationOps(OpTable &table) {
  using enum Family;
  table.insert(table.end(),
               {{"bufferization.to_tensor", Border, 8, buildToTensor},
                {"bufferization.to_buffer", Border, 5, buildToBuffer},
                {"bufferization.materialize_in_destination", Border, 6,
                 materializeInTensor},
                {"bufferization.materialize_in_destination/buffer", Border, 6,
                 materializeInBuffer},
                {"bufferization.dealloc_tensor", Border, 2, buildDeallocTensor},
                {"ml_program.global_load", Globals, 10, buildGlobalLoad},
                {"ml_program.global_store", Globals, 10, buildGlobalStore}});
}

} // namespace bufsmith
