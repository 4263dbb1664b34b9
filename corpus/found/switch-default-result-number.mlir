// The parser of cf.switch rejects an operand such as %0#0 for the default
// successor, which the printer writes.
// Reported as https://github.com/llvm/llvm-project/pull/224581
// invalid-ir: canonicalize: does not parse: result number not allowed in argument list
// UPSTREAM: https://github.com/llvm/llvm-project/pull/224581
// EXPECT: @main -> (252)
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: does not parse: result number not allowed in argument list
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: index) -> tensor<i32> attributes {bufsmith.inputs = [[0 : index]]} {
    %cst = arith.constant dense<17> : tensor<1xi32>
    %cst_0 = arith.constant dense<6> : tensor<i32>
    %cst_1 = arith.constant dense<252> : tensor<i32>
    %c-13_i32 = arith.constant -13 : i32
    %c-17_i32 = arith.constant -17 : i32
    %0:2 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["reduction"]} ins(%cst : tensor<1xi32>) outs(%cst_0, %cst_0 : tensor<i32>, tensor<i32>) {
    ^bb0(%in: i32, %out: i32, %out_2: i32):
      linalg.yield %c-17_i32, %c-13_i32 : i32, i32
    } -> (tensor<i32>, tensor<i32>)
    %1 = arith.index_cast %arg0 : index to i32
    cf.switch %1 : i32, [
      default: ^bb1,
      2: ^bb2,
      0: ^bb3
    ]
  ^bb1:  // pred: ^bb0
    cf.br ^bb4(%0#0 : tensor<i32>)
  ^bb2:  // pred: ^bb0
    cf.br ^bb4(%0#1 : tensor<i32>)
  ^bb3:  // pred: ^bb0
    cf.br ^bb4(%cst_1 : tensor<i32>)
  ^bb4(%2: tensor<i32>):  // 3 preds: ^bb1, ^bb2, ^bb3
    return %2 : tensor<i32>
  }
}
