// arith.cmpi of a value with itself folds to a dense constant even if the shape
// is dynamic.
// Reported as https://github.com/llvm/llvm-project/pull/178428
// UPSTREAM: https://github.com/llvm/llvm-project/pull/178428
// EXPECT: @f3 -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in convert-elementwise-to-linalg: does not parse: elements literal type must have static shape
// SYMPTOM: invalid-ir in convert-elementwise-to-linalg: the tool cannot read what it printed: elements literal type must have static shape
module attributes {bufsmith.pipeline = "builtin.module(convert-elementwise-to-linalg)"} {
  func.func @f3(%arg0: tensor<?x?xi32>) attributes {bufsmith.inputs = [[dense<21> : tensor<4x4xi32>]]} {
    %0 = arith.cmpi slt, %arg0, %arg0 : tensor<?x?xi32>
    return
  }
}
