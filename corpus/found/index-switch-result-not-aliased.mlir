// scf.yield reports no alias for the result of an scf.index_switch, so the
// yielded buffer is overwritten while the result is live.
// EXPECT: @main -> ([[13]])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in one-shot-bufferize: wrong value
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func @main(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> attributes {bufsmith.inputs = [[dense<13> : tensor<1x1xi32>]]} {
    %c65_i32 = arith.constant 65 : i32
    %c0 = arith.constant 0 : index
    %0 = scf.index_switch %c0 -> tensor<1x1xi32> 
    case 2 {
      scf.yield %arg0 : tensor<1x1xi32>
    }
    case 0 {
      scf.yield %arg0 : tensor<1x1xi32>
    }
    default {
      scf.yield %arg0 : tensor<1x1xi32>
    }
    %1 = linalg.fill ins(%c65_i32 : i32) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
