// Ops on memrefs, for the deallocation and hoisting passes. Every buffer in a
// pool is initialised, and is never freed.

#include "generators/ops/Views.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace bufsmith {
namespace {

void buildAlloc(ProgramBuilder &b) {
  Dims shape = b.chance(60) ? b.anyBuffer().shape : b.drawShape();
  b.freshBuffer(shape, b.drawElement());
}

void buildLoad(ProgramBuilder &b) {
  if (Value element = b.readElement(b.anyBuffer()))
    b.addScalar(element);
}

void buildStore(ProgramBuilder &b, const Shaped &buffer) {
  if (buffer.count() == 0)
    return;
  Value element = b.scalar(buffer.element());
  b.create<memref::StoreOp>(element, buffer.value, b.indicesInto(buffer.shape));
}

/// Returns a copy of `source` that has no aliases.
Value buildPrivateCopy(ProgramBuilder &b, const Shaped &source) {
  auto type = MemRefType::get(b.hide(source.shape), source.element());
  Value copy =
      b.create<memref::AllocOp>(type, b.dynamicSizes(type, source.shape));
  b.create<memref::CopyOp>(source.value, copy);
  return copy;
}

void buildCopy(ProgramBuilder &b) {
  const Shaped &source = b.anyBuffer();
  const Shaped *target = b.pick(b.pools().buffers, [&](const Shaped &other) {
    return other.shape == source.shape && other.element() == source.element() &&
           !(other.bases & source.bases);
  });
  if (target)
    return void(b.create<memref::CopyOp>(source.value, target->value));
  b.addFresh(buildPrivateCopy(b, source), source.shape);
}

void buildSelect(ProgramBuilder &b) {
  ValueSpec spec = b.bufferSlot(b.anyBuffer());
  Value first = b.valueFor(spec);
  Value second = b.valueFor(spec);
  b.adopt(b.create<arith::SelectOp>(b.condition(), first, second), spec);
}

/// A clone may share its source's memory, so neither is written afterwards.
void buildClone(ProgramBuilder &b) {
  Shaped buffer = b.anyBuffer();
  buffer.value = buildPrivateCopy(b, buffer);
  buffer.value = b.create<bufferization::CloneOp>(buffer.value);
  if (b.chance(50))
    b.statements(2);
  if (Value element = b.readElement(buffer))
    b.addScalar(element);
}

void buildRealloc(ProgramBuilder &b) {
  if (!b.constraints.allows(Construct::Reallocation))
    return;
  const Shaped *rankOneBuffer =
      b.pick(b.pools().buffers,
             [](const Shaped &buffer) { return buffer.rank() == 1; });
  int64_t length = b.drawSize();
  const Shaped &source =
      rankOneBuffer ? *rankOneBuffer : b.freshBuffer(length, b.drawElement());
  Value original = buildPrivateCopy(b, source);
  int64_t size = b.random.range(1, source.count() + 2);
  auto type = MemRefType::get(b.hide(size), source.element());
  Value resized = b.create<memref::ReallocOp>(
      type, original, type.hasStaticShape() ? Value() : b.index(size));
  for (int64_t added = source.count(); added < size; ++added) {
    Value element = b.scalar(source.element());
    b.create<memref::StoreOp>(element, resized, b.constantIndex(added));
  }
  b.addFresh(resized, size);
}

void buildGlobal(ProgramBuilder &b) {
  auto globals = llvm::to_vector(b.module.getOps<memref::GlobalOp>());
  Type element = b.drawElement();
  if (b.isPure || !isNumber(element))
    return;
  if (globals.empty() || b.chance(20)) {
    Dims shape = b.drawShape();
    auto moduleBuilder = OpBuilder::atBlockBegin(b.module.getBody());
    Location loc = b.location();
    DenseElementsAttr elements =
        b.distinctElements(RankedTensorType::get(shape, element));
    IntegerAttr alignment =
        b.chance(50) ? moduleBuilder.getI64IntegerAttr(b.random.pick({16, 64}))
                     : nullptr;
    globals = {memref::GlobalOp::create(
        moduleBuilder, loc, "m" + std::to_string(globals.size()),
        moduleBuilder.getStringAttr("private"), MemRefType::get(shape, element),
        elements,
        /*constant=*/false, alignment)};
  }
  memref::GlobalOp picked = b.random.pick(globals);
  MemRefType type = picked.getType();
  b.adopt(b.create<memref::GetGlobalOp>(type, picked.getName()),
          {type, Dims(type.getShape())});
}

/// Builds a short-lived copy of a random buffer, either on the stack or
/// explicitly deallocated.
void buildTemporaryBuffer(ProgramBuilder &b) {
  const Shaped &source = b.anyBuffer();
  auto type = MemRefType::get(source.shape, source.element());
  bool onHeap = b.constraints.allows(Construct::Deallocation) && b.chance(50);
  Shaped copy{.shape = source.shape};
  copy.value = onHeap ? Value(b.create<memref::AllocOp>(type))
                      : b.create<memref::AllocaOp>(type);
  b.create<memref::CopyOp>(source.value, copy.value);
  buildStore(b, copy);
  if (Value element = b.readElement(copy))
    b.addScalar(element);
  if (onHeap)
    b.create<memref::DeallocOp>(copy.value);
}

/// Stores a buffer in a buffer of buffers, and loads it again.
void buildIndirectBuffer(ProgramBuilder &b) {
  const Shaped &buffer = b.anyBuffer();
  if (!b.constraints.allows(Construct::StoredBuffer))
    return;
  Value container =
      b.create<memref::AllocOp>(MemRefType::get({2}, buffer.type()));
  Value index = b.indexWithin(0, 1);
  b.create<memref::StoreOp>(buffer.value, container, index);
  b.addAlias(b.create<memref::LoadOp>(container, index), buffer.shape, buffer);
}

/// Builds a `bufferization.dealloc` of new buffers, which may alias, and then
/// reads the retained buffers.
void buildDealloc(ProgramBuilder &b) {
  if (!b.constraints.allows(Construct::Deallocation))
    return;
  const Shaped &prototype = b.anyBuffer();
  Type type = MemRefType::get(b.hide(prototype.shape), prototype.element());
  Values owned;
  for (int64_t count = b.random.range(1, 3); count > 0; --count)
    owned.push_back(b.castTo(
        {b.privateBuffer(prototype.shape, prototype.element())}, type));
  for (int64_t count = b.random.range(0, 2); count > 0; --count) {
    Value condition = b.condition();
    Value first = b.random.pick(owned);
    owned.push_back(
        b.create<arith::SelectOp>(condition, first, b.random.pick(owned)));
  }
  Values freed;
  Values conditions;
  for (int64_t count = b.random.range(1, 4); count > 0; --count) {
    freed.push_back(b.random.pick(owned));
    conditions.push_back(b.chance(50)
                             ? b.condition()
                             : b.constant(b.ir.getBoolAttr(b.chance(80))));
  }
  SmallVector<Shaped> retained;
  for (int64_t count = b.random.range(0, 3); count > 0; --count) {
    Shaped buffer = b.chance(25)
                        ? b.anyBuffer()
                        : Shaped{b.random.pick(owned), prototype.shape};
    retained.push_back(b.chance(30) ? drawView(b, buffer) : buffer);
  }
  auto op = b.create<bufferization::DeallocOp>(
      freed, conditions,
      llvm::map_to_vector(retained, std::mem_fn(&Shaped::value)));
  for (auto [buffer, isOwned] : llvm::zip(retained, op.getResults())) {
    b.addScalar(isOwned);
    if (Value element = b.readElement(buffer))
      b.addScalar(element);
  }
}

} // namespace

void addBufferOps(OpTable &table) {
  auto add = [&](StringRef name, int weight, void (*build)(ProgramBuilder &)) {
    table.push_back({name, Family::Buffers, weight, build, OpEntry::OnBuffers});
  };
  add("memref.alloc", 4, buildAlloc);
  add("memref.load", 8, buildLoad);
  add("memref.store", 8,
      [](ProgramBuilder &b) { buildStore(b, b.anyBuffer()); });

  add("memref.copy", 3, buildCopy);
  add("arith.select/buffers", 3, buildSelect);
  add("memref.alloca", 2, buildTemporaryBuffer);
  add("memref.store/buffer", 1, buildIndirectBuffer);
  add("bufferization.clone", 1, buildClone);
  add("bufferization.dealloc", 3, buildDealloc);
  add("memref.realloc", 2, buildRealloc);
  add("memref.get_global", 1, buildGlobal);
  addViewOps(table);
}

} // namespace bufsmith
