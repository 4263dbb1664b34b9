#include "generators/OpTable.h"

#include "llvm/ADT/STLExtras.h"

namespace bufsmith {

static OpTable &getMutableOpTable() {
  static OpTable table = [] {
    OpTable entries;
    for (auto *addEntries :
         {addTensorOps, addSliceOps, addReshapeOps, addLinalgOps,
          addNamedLinalgOps, addRegionOps, addTilingOps, addBlockOps,
          addCallOps, addVectorOps, addBufferizationOps, addBufferOps})
      addEntries(entries);
    return entries;
  }();
  return table;
}

const OpTable &getOpTable() { return getMutableOpTable(); }

void extendOpTable(const OpTable &entries) {
  llvm::append_range(getMutableOpTable(), entries);
}

} // namespace bufsmith
