#include "oracles/checker/ReorderedReductions.h"

#include "ir/FirstErrorHandler.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace bufsmith {

/// Returns the name of `op` after `transform.`, or "" for another dialect.
static StringRef getTransformName(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return name.consume_front("transform.") ? name : "";
}

static bool isTileOrSplit(Operation *op) {
  StringRef name = getTransformName(op);
  return name.starts_with("structured.tile") ||
         name.starts_with("structured.split");
}

static bool isGeneralize(Operation *op) {
  return getTransformName(op) == "structured.generalize";
}

/// Whether the linalg ops in the results of `op` derive from its operand 0.
static bool forwardsPayload(Operation *op) {
  StringRef name = getTransformName(op);
  return isTileOrSplit(op) || isGeneralize(op) || name == "cast" ||
         name == "split_handle" || name.starts_with("structured.fuse");
}

/// Whether `op` keeps the dimension order of each reduction that it does not
/// reorder, and, unless it is a `generalize`, the op name.
static bool preservesReductions(Operation *op) {
  StringRef name = getTransformName(op);
  return forwardsPayload(op) || name.starts_with("get_") ||
         name.starts_with("param.") ||
         llvm::is_contained<StringRef>(
             {"structured.match", "merge_handles", "named_sequence", "sequence",
              "include", "foreach", "yield", "print", "apply_cse",
              "apply_patterns", "apply_patterns.canonicalization"},
             name);
}

/// Whether `op` may change the order or the fusion of a reduction's operations.
/// An unknown transform op may.
static bool isReorderingRequest(Operation *op) {
  StringRef name = getTransformName(op);
  if (isTileOrSplit(op) || name == "structured.fuse")
    return true;
  static constexpr auto kOrderPreservingPrefixes =
      std::to_array<StringRef>({"affine.",
                                "apply_dce",
                                "apply_licm",
                                "apply_patterns.memref.",
                                "apply_patterns.scf.",
                                "apply_patterns.tensor.",
                                "annotate",
                                "bufferization.",
                                "collect_matching",
                                "debug.",
                                "foreach_match",
                                "func.",
                                "loop.",
                                "match.",
                                "memref.",
                                "num_associations",
                                "select",
                                "tensor.",
                                "verify",
                                "structured.bufferize_to_allocation",
                                "structured.convert_to_loops",
                                "structured.eliminate_empty_tensors",
                                "structured.hoist_",
                                "structured.lower_",
                                "structured.promote"});
  return !preservesReductions(op) &&
         llvm::none_of(kOrderPreservingPrefixes, [&](StringRef prefix) {
           return name.starts_with(prefix);
         });
}

/// Whether `request` rewrites only the loops of the ops in its operand 0. Other
/// requests may also rewrite nested ops, and fuse a product with its sum.
static bool rewritesOnlyLoops(Operation *request) {
  return isTileOrSplit(request) ||
         llvm::is_contained<StringRef>(
             {"structured.fuse", "structured.interchange", "structured.pack"},
             getTransformName(request));
}

static bool isTransformPass(const PassCall &pass) {
  return StringRef(pass.name).contains("transform");
}

/// Whether no pass before the last transform pass rewrites linalg ops.
static bool preservesReductions(Passes passes) {
  return llvm::all_of(
      llvm::make_range(llvm::find_if(llvm::reverse(passes), isTransformPass),
                       passes.rend()),
      [](const PassCall &pass) {
        return isTransformPass(pass) || pass.name == "canonicalize" ||
               pass.name == "cse";
      });
}

static bool mayRunBefore(Operation *op, Operation *request) {
  Operation *ancestor = request->getBlock()->findAncestorOpInBlock(*op);
  return !ancestor || ancestor->isBeforeInBlock(request);
}

/// Whether operand 0 of `request` may hold `payload`. With `mayBeGeneric`,
/// `payload` may have been rewritten to a `linalg.generic`.
static bool mayTarget(Operation *request, Operation *payload,
                      bool mayBeGeneric) {
  Operation *match = request->getOperand(0).getDefiningOp();
  while (match && forwardsPayload(match))
    match = match->getOperand(0).getDefiningOp();
  if (!match || getTransformName(match) != "structured.match")
    return true;
  auto names = match->getAttrOfType<ArrayAttr>("ops");
  if (names &&
      llvm::none_of(names.getAsValueRange<StringAttr>(), [&](StringRef name) {
        return name == payload->getName().getStringRef() ||
               (mayBeGeneric && name == "linalg.generic");
      }))
    return false;
  auto attributes = match->getAttrOfType<DictionaryAttr>("op_attrs");
  return !attributes || llvm::all_of(attributes, [&](NamedAttribute attribute) {
    return payload->getAttr(attribute.getName()) == attribute.getValue();
  });
}

/// Whether `request` may tile, split or pack the loop `dimension` of its
/// target. A dynamic size may be nonzero.
static bool mayPartitionDimension(Operation *request, unsigned dimension) {
  StringRef name = getTransformName(request);
  if (name == "structured.split")
    return request->getAttrOfType<IntegerAttr>("dimension").getInt() ==
           dimension;
  // `split_reduction` and `tile_reduction_*` always create partial reductions.
  if (isTileOrSplit(request) && !name.starts_with("structured.tile_using_for"))
    return true;
  for (StringRef attribute : {"static_sizes", "static_tile_sizes",
                              "static_num_threads", "static_packed_sizes"})
    if (auto sizes = request->getAttrOfType<DenseI64ArrayAttr>(attribute);
        sizes && !sizes.empty())
      return dimension < sizes.size() && sizes[dimension] != 0;
  // A second operand holds packed sizes.
  return request->getNumOperands() > 1;
}

/// Whether `request` may reorder the reduction of `payload`. `predecessors` are
/// the transform ops that may run before it. Without `arePayloadsPreserved`,
/// the op name and dimension order of `payload` are unknown by then.
static bool mayReorder(Operation *request, linalg::LinalgOp payload,
                       ArrayRef<Operation *> predecessors,
                       bool arePayloadsPreserved) {
  SmallVector<unsigned> dimensions;
  payload.getReductionDims(dimensions);
  if (dimensions.empty())
    return false;
  if (!arePayloadsPreserved)
    return mayTarget(request, payload, /*mayBeGeneric=*/true);
  bool mayBeGeneric = llvm::any_of(predecessors, [&](Operation *op) {
    return isGeneralize(op) && mayTarget(op, payload, /*mayBeGeneric=*/false);
  });
  if (!mayTarget(request, payload, mayBeGeneric))
    return false;
  if (auto order =
          request->getAttrOfType<DenseI64ArrayAttr>("iterator_interchange"))
    return !llvm::is_sorted(
        llvm::filter_to_vector(order.asArrayRef(), [&](int64_t dimension) {
          return llvm::is_contained(dimensions, dimension);
        }));
  return llvm::any_of(dimensions, [&](unsigned dimension) {
    return mayPartitionDimension(request, dimension);
  });
}

/// Adds the ops between `accumulator` and the terminator of its block to
/// `reordered`. With `fusesProducts`, also adds the products that they use.
static void addAccumulatingOps(Value accumulator, bool fusesProducts,
                               DenseSet<Operation *> &reordered) {
  SetVector<Operation *> users(llvm::from_range, accumulator.getUsers());
  // NOLINTNEXTLINE(modernize-loop-convert): the loop appends to `users`.
  for (size_t index = 0; index < users.size(); ++index)
    users.insert_range(users[index]->getUsers());
  reordered.insert_range(users);
  if (fusesProducts)
    for (Operation *user : users)
      for (Value operand : user->getOperands())
        if (auto product = operand.getDefiningOp<arith::MulFOp>())
          reordered.insert(product);
}

static void addAllReductions(Operation *module,
                             DenseSet<Operation *> &reordered) {
  module->walk([&](Operation *op) {
    if (auto payload = dyn_cast<linalg::LinalgOp>(op);
        payload && payload.getNumReductionLoops() > 0)
      for (BlockArgument accumulator : payload.getRegionOutputArgs())
        addAccumulatingOps(accumulator, /*fusesProducts=*/true, reordered);
    if (isa<vector::ContractionOp, vector::MultiDimReductionOp,
            vector::ReductionOp, vector::OuterProductOp>(op))
      reordered.insert(op);
  });
}

/// Parses the transform libraries that `passes` preload. An entry is null if
/// its path is not a file that parses.
static std::vector<OwningOpRef<ModuleOp>> parseLibraries(MLIRContext *context,
                                                         Passes passes) {
  std::vector<OwningOpRef<ModuleOp>> libraries;
  FirstErrorHandler diagnosticSilencer(context);
  for (const PassCall &pass : passes)
    for (StringRef option : pass.options)
      if (option.consume_front("transform-library-paths="))
        for (StringRef path : llvm::split(option.trim("{}"), ','))
          libraries.push_back(parseSourceFile<ModuleOp>(path, context));
  return libraries;
}

DenseSet<Operation *> findReorderedOps(Operation *module, Passes passes) {
  DenseSet<Operation *> reordered;
  if (llvm::any_of(passes, [](const PassCall &pass) {
        return pass.isSet("vectorize-reductions");
      }))
    module->walk([&](affine::AffineForOp loop) {
      for (BlockArgument accumulator : loop.getRegionIterArgs())
        addAccumulatingOps(accumulator, /*fusesProducts=*/false, reordered);
    });
  if (llvm::none_of(passes, isTransformPass))
    return reordered;
  SmallVector<Operation *> schedule;
  auto addToSchedule = [&](Operation *op) {
    if (!getTransformName(op).empty())
      schedule.push_back(op);
  };
  module->walk(addToSchedule);
  auto libraries = parseLibraries(module->getContext(), passes);
  for (OwningOpRef<ModuleOp> &library : libraries)
    if (library)
      library->walk(addToSchedule);
    else
      addAllReductions(module, reordered);

  for (Operation *request :
       llvm::make_filter_range(schedule, isReorderingRequest)) {
    if (!rewritesOnlyLoops(request)) {
      addAllReductions(module, reordered);
      break;
    }
    SmallVector<Operation *> predecessors = llvm::filter_to_vector(
        schedule, [&](Operation *op) { return mayRunBefore(op, request); });
    bool arePayloadsPreserved = preservesReductions(passes) &&
                                llvm::all_of(predecessors, [](Operation *op) {
                                  return preservesReductions(op);
                                });
    module->walk([&](linalg::LinalgOp payload) {
      if (mayReorder(request, payload, predecessors, arePayloadsPreserved))
        for (BlockArgument accumulator : payload.getRegionOutputArgs())
          addAccumulatingOps(accumulator, /*fusesProducts=*/false, reordered);
    });
  }
  return reordered;
}

} // namespace bufsmith
