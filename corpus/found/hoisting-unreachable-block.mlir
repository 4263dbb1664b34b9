// Both hoisting passes look up unreachable blocks in the dominator tree, which
// has no node for them.
// Reported as https://github.com/llvm/llvm-project/issues/118445
// UPSTREAM: https://github.com/llvm/llvm-project/issues/118445
// EXPECT: @f2 -> (), argument #0 = [[8]]
// KNOWN-FAILURE: crash
// SYMPTOM: crash in buffer-hoisting: mlir::bufferization::findCommonDominator
module attributes {bufsmith.pipeline = "builtin.module(func.func(buffer-hoisting))"} {
  func.func @f2(%arg0: memref<1x1xi32>) attributes {bufsmith.inputs = [[dense<8> : tensor<1x1xi32>]]} {
    cf.br ^bb2(%arg0 : memref<1x1xi32>)
  ^bb1:  // no predecessors
    %alloc = memref.alloc() : memref<1x1xi32>
    cf.br ^bb2(%alloc : memref<1x1xi32>)
  ^bb2(%0: memref<1x1xi32>):  // 2 preds: ^bb0, ^bb1
    return
  }
}
