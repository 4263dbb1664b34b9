// The table of op builders. Each file of ops/ adds the entries of related ops.

#ifndef BUFSMITH_GENERATORS_OPTABLE_H
#define BUFSMITH_GENERATORS_OPTABLE_H

#include "llvm/ADT/StringRef.h"

#include <functional>
#include <vector>

namespace bufsmith {

class ProgramBuilder;
struct Shaped;

/// A group of entries that a policy weights or disables together.
enum class Family : uint8_t {
  Scalars,
  Tensors,
  Slices,
  Reshapes,
  Linalg,
  Branches,
  Loops,
  Parallel,
  Blocks,
  Calls,
  Vectors,
  /// Ops that convert between tensors and buffers.
  Border,
  Globals,
  Buffers,
};
constexpr size_t kNumFamilies = 14;

struct OpEntry {
  /// Builds the op and any missing operands, or nothing if it does not apply.
  using Build = std::function<void(ProgramBuilder &)>;
  /// For an op with a destination: returns the updated tensor, which has the
  /// same type, or null if the op does not apply.
  using Write = std::function<const Shaped *(ProgramBuilder &, const Shaped &)>;

  /// The kind of restricted program that may also contain the op.
  enum Compatibility : uint8_t {
    Ordinary,
    /// The op updates a tensor in place, regardless of its other operands.
    CopyFree,
    /// The op can be built without tensors.
    OnBuffers,
  };

  OpEntry(llvm::StringRef name, Family family, int weight, Build build,
          Compatibility compatibility = Ordinary)
      : name(name), family(family), weight(weight), build(std::move(build)),
        compatibility(compatibility) {}
  OpEntry(llvm::StringRef name, Family family, int weight, Write write,
          Compatibility compatibility = Ordinary)
      : name(name), family(family), weight(weight), write(std::move(write)),
        compatibility(compatibility) {}

  /// The name of the op. A suffix after `/` distinguishes its forms.
  llvm::StringRef name;
  Family family;
  int weight;
  /// Exactly one of `build` and `write` is set.
  Build build;
  Write write;
  Compatibility compatibility;
};

using OpTable = std::vector<OpEntry>;

const OpTable &getOpTable();

/// Adds a downstream project's entries. Call it before anything is generated.
void extendOpTable(const OpTable &entries);

/// Calls a new private function of about `size` ops.
void callNewFunction(ProgramBuilder &builder, int size);

/// With probability `Policy::earlyReturns`, adds a path on which the current
/// function returns other values.
void maybeReturnEarly(ProgramBuilder &builder);
/// Returns `source` with one dimension split, or null if its rank is too high.
const Shaped *expandShape(ProgramBuilder &builder, const Shaped &source);

void addBlockOps(OpTable &table);
void addBufferizationOps(OpTable &table);
void addBufferOps(OpTable &table);
void addCallOps(OpTable &table);
void addLinalgOps(OpTable &table);
void addNamedLinalgOps(OpTable &table);
void addRegionOps(OpTable &table);
void addReshapeOps(OpTable &table);
void addSliceOps(OpTable &table);
void addTensorOps(OpTable &table);
void addTilingOps(OpTable &table);
void addVectorOps(OpTable &table);

} // namespace bufsmith

#endif // BUFSMITH_GENERATORS_OPTABLE_H
