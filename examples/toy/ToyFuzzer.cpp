// All the glue: bufsmith, with the toy dialect added.

#include "Toy.h"

#include "tools/BufsmithMain.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace bufsmith;

/// Scatters into `dest`, at indices that are sure to be in bounds.
static const Shaped *buildScatter(ProgramBuilder &b, const Shaped &dest) {
  if (dest.rank() != 1 || dest.count() == 0)
    return nullptr;
  int64_t count = b.random.range(1, dest.count());
  const Shaped &updates = b.tensorOf({count}, dest.element());
  Values places;
  for (int64_t i = 0; i < count; ++i)
    places.push_back(b.indexWithin(0, dest.count() - 1));
  mlir::Value indices = b.create<mlir::tensor::FromElementsOp>(places);
  auto op =
      b.create<toy::ScatterOp>(dest.type(), updates.value, indices, dest.value);
  return &b.addUpdate(op.getResult(), dest);
}

/// What the op does, on tensors and on buffers alike.
static void runScatter(Step &step) {
  auto op = step.as<toy::ScatterOp>();
  ViewRef dest = step.destination(op.getDest());
  const View &updates = step.view(op.getUpdates());
  const View &indices = step.view(op.getIndices());
  if (updates.sizes != indices.sizes)
    return step.fail(Fault::Undefined, "needs one index for each update");
  forEachIndex(indices.sizes, [&](const Dims &i) {
    int64_t place =
        step.known(step.memory.load(indices, i).cell, indices.element->format);
    step.memory.store(*dest, {place}, step.memory.load(updates, i));
  });
  step.yieldDestination(dest);
}

int main(int argc, char **argv) {
  toy::registerPasses();
  Extension extension;
  extension.dialects.insert<toy::ToyDialect>();
  extension.generators.emplace_back("toy.scatter", Family::Tensors,
                                    /*weight=*/40, buildScatter);
  extension.meanings["toy.scatter"] = runScatter;
  return bufsmithMain(argc, argv, extension);
}
