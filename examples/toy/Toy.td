include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

def Toy_List : AnyTypeOf<[1DTensorOf<[AnyType]>, MemRefRankOf<[AnyType], [1]>]>;

def Toy_ScatterOp : Op<Toy_Dialect, "scatter", [
    AllElementTypesMatch<["updates", "dest"]>,
    DestinationStyleOpInterface,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Sets `dest[indices[i]]` to `updates[i]`, for each `i` in turn";
  let arguments = (ins Toy_List:$updates, Toy_List:$indices, Toy_List:$dest);
  let results = (outs Optional<AnyRankedTensor>:$result);
  let assemblyFormat = [{
    $updates `at` $indices `into` $dest attr-dict `:`
    functional-type(operands, results)
  }];
  let extraClassDeclaration = [{
    ::mlir::MutableOperandRange getDpsInitsMutable() {
      return getDestMutable();
    }
  }];
  let hasVerifier = 1;
}
