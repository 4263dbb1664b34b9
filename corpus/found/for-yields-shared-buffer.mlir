// With allow-return-allocs-from-loops, scf.for takes any buffer from its own
// body as private and writable, even a constant or one that is yielded twice.
// EXPECT: @f1 -> ([15.0, 15.0])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{allow-return-allocs-from-loops})"} {
  func.func @f1() -> tensor<2xf32> {
    %cst = arith.constant dense<[1.400000e+01, 1.500000e+01]> : tensor<2xf32>
    %cst_0 = arith.constant 1.500000e+01 : f32
    %cst_1 = arith.constant 1.400000e+01 : f32
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0:3 = scf.for %arg0 = %c0 to %c1 step %c1 iter_args(%arg1 = %cst, %arg2 = %cst, %arg3 = %cst) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
      %inserted_2 = tensor.insert %cst_0 into %arg2[%c0] : tensor<2xf32>
      scf.yield %arg2, %inserted_2, %inserted_2 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
    }
    %inserted = tensor.insert %cst_1 into %0#1[%c1] : tensor<2xf32>
    return %0#2 : tensor<2xf32>
  }
}
