#include "ir/PassProperties.h"

#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace bufsmith {

static constexpr auto makePassTable() {
  using enum PassRole;
  using enum PassTrait;
  return std::to_array<PassProperties>({
      {"canonicalize", Before, Cleanup | SimplifiesOps | AppliesPatterns},
      {"cse", Before, Cleanup | SimplifiesOps | MovesPureOps},
      {"loop-invariant-code-motion", Before, Cleanup | MovesPureOps},
      {"eliminate-empty-tensors", Before, EliminatesEmptyTensors},
      {"empty-tensor-to-alloc-tensor", Before},
      {"convert-elementwise-to-linalg", Before, ConvertsElementwiseOps},
      {"linalg-generalize-named-ops", Before},

      {kOneShot, Bufferizer, Allocates | OneShot},
      {kDownstreamPass, Bufferizer, Allocates | MapsEncodingsToLayouts},

      {"buffer-hoisting", After, MovesAllocations},
      {"buffer-loop-hoisting", After, MovesAllocations},
      {"promote-buffers-to-stack", After, MovesAllocations},
      {kOutParameters, After,
       Allocates | MovesAllocations | ChangesSignatures |
           CopiesReturnedBuffers | RequiresStaticResults},
      {"buffer-deallocation-simplification", After},
      {"bufferization-lower-deallocations", After},
      {"convert-bufferization-to-memref", After},

      {kOwnershipPass, Deallocator, CopiesReturnedBuffers},

      // These passes also accept a program on tensors.
      {"drop-equivalent-buffer-results", Unknown, ChangesSignatures},
      {"expand-realloc", Unknown, Allocates | ExpandsReallocations},
      {"optimize-allocation-liveness"},
      {"snapshot-op-locations", Unknown, HasSideEffects},
      {"gpu-module-to-binary", Unknown, HasSideEffects},
  });
}

constexpr auto kPassTable = makePassTable();

/// The table's entries by name, with the probed passes.
static StringMap<PassProperties> &getPassMap() {
  static StringMap<PassProperties> passes = [] {
    StringMap<PassProperties> map;
    for (const PassProperties &pass : kPassTable)
      map.try_emplace(pass.name, pass);
    return map;
  }();
  return passes;
}

static PassProperties lookupPass(StringRef name) {
  if (auto pass = getPassMap().find(name); pass != getPassMap().end())
    return pass->second;
  // A pass that bufferizes only its own dialect shows nothing in a probe.
  if (name.contains("bufferize"))
    return {"", PassRole::Bufferizer, PassTrait::Allocates};
  return {""};
}

bool isKnownPass(StringRef passName) {
  return is_contained(map_range(kPassTable,
                                [](const PassProperties &pass) -> StringRef {
                                  return pass.name;
                                }),
                      passName);
}

void addProbedPass(StringRef passName, bool bufferizes, bool deallocates) {
  PassProperties pass = lookupPass(passName);
  if (bufferizes) {
    pass.role = PassRole::Bufferizer;
    pass.traits |= PassTrait::Allocates;
  }
  if (deallocates)
    pass.traits |= PassTrait::InsertsDeallocations;
  getPassMap().insert_or_assign(passName, pass);
}

PassRole getPassRole(StringRef passName) { return lookupPass(passName).role; }

bool hasTrait(StringRef passName, PassTrait trait) {
  return (lookupPass(passName).traits & trait) != PassTrait::None;
}

static const PassCall *findPassIf(Passes passes,
                                  function_ref<bool(StringRef)> matches) {
  const PassCall *found =
      find_if(passes, [&](const PassCall &pass) { return matches(pass.name); });
  return found == passes.end() ? nullptr : found;
}

const PassCall *findPass(Passes passes, PassRole role) {
  return findPassIf(passes,
                    [&](StringRef name) { return getPassRole(name) == role; });
}

const PassCall *findPass(Passes passes, PassTrait trait) {
  return findPassIf(passes,
                    [&](StringRef name) { return hasTrait(name, trait); });
}

bool avoidsCopies(Passes passes) {
  return !passes.empty() && hasTrait(passes.front().name, PassTrait::OneShot) &&
         passes.front().isSet(kBoundaries) &&
         all_of(passes.front().options, [&](StringRef option) {
           return option.starts_with(kBoundaries) ||
                  option.starts_with(kLoopsAllocate);
         });
}

Error verifyNoSideEffects(Passes passes) {
  // The text is searched, because an option may itself hold a pipeline.
  std::string text = printPipeline(passes);
  for (const PassProperties &pass : kPassTable)
    if (hasTrait(pass.name, PassTrait::HasSideEffects) &&
        text.contains(pass.name))
      return createStringError("'" + pass.name +
                               "' writes files or runs programs");
  return Error::success();
}

Pipeline getDefaultPipeline() {
  return {{kOneShot.str(), {kBoundaries.str(), kLoopsAllocate.str()}},
          {"buffer-deallocation-pipeline"}};
}

} // namespace bufsmith
