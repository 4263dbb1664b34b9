// A tensor constant is bufferized to any global with the same initial value,
// even one that the program writes.
// EXPECT: @main -> ([51.0, 52.0, 53.0, 54.0, 55.0, 56.0]), global @m0 = [9.0, 52.0, 53.0, 54.0, 55.0, 56.0]
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize)"} {
  memref.global "private" @m0 : memref<6xf32> = dense<[5.100000e+01, 5.200000e+01, 5.300000e+01, 5.400000e+01, 5.500000e+01, 5.600000e+01]> {alignment = 64 : i64}
  func.func @main() -> tensor<6xf32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 9.000000e+00 : f32
    %cst_0 = arith.constant dense<[5.100000e+01, 5.200000e+01, 5.300000e+01, 5.400000e+01, 5.500000e+01, 5.600000e+01]> : tensor<6xf32>
    %0 = memref.get_global @m0 : memref<6xf32>
    memref.store %cst, %0[%c0] : memref<6xf32>
    return %cst_0 : tensor<6xf32>
  }
}
