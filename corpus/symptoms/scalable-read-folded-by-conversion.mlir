// Another symptom of scalable-transfer-marked-in-bounds: a dialect conversion
// applies the fold.
// EXPECT: @main -> (), argument #0 = [226, 231, 236, 241, 246]
// KNOWN-FAILURE: memory
// SYMPTOM: memory in bufferization-lower-deallocations: out of bounds
module attributes {bufsmith.pipeline = "builtin.module(bufferization-lower-deallocations)"} {
  func.func @main(%arg0: memref<5xindex>) attributes {bufsmith.inputs = [[dense<[226, 231, 236, 241, 246]> : tensor<5xindex>]]} {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0], %c0 : memref<5xindex>, vector<[5]xindex>
    return
  }
}
