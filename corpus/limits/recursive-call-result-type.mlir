// The result types of a recursive function are refined after its own call has
// been bufferized. Recursion is documented as unsupported.
// EXPECT: @f3 -> (8.0, 8.0)
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in one-shot-bufferize: 'func.call' op result type mismatch at index _
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @f3(%arg0: index) -> (tensor<f32>, tensor<f32>) attributes {bufsmith.inputs = [[1 : index]]} {
    %cst = arith.constant dense<8.000000e+00> : tensor<f32>
    %c0 = arith.constant 0 : index
    %0 = arith.cmpi ne, %arg0, %c0 : index
    %1 = scf.if %0 -> (tensor<f32>) {
      %2:2 = func.call @f3(%c0) : (index) -> (tensor<f32>, tensor<f32>)
      scf.yield %2#0 : tensor<f32>
    } else {
      scf.yield %cst : tensor<f32>
    }
    return %1, %cst : tensor<f32>, tensor<f32>
  }
}
