// With a downstream compiler's layouts, the cases of an scf.index_switch yield
// buffers of different types.
// EXPECT: @f1 -> ()
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in bufsmith-downstream-bufferize: 'scf.index_switch' op expected result _ of each region to be _
module attributes {bufsmith.pipeline = "builtin.module(bufsmith-downstream-bufferize)"} {
  func.func @f1(%arg0: tensor<5xi32, "column-major">) attributes {bufsmith.inputs = [[dense<[75, 76, 77, 78, 79]> : tensor<5xi32>]]} {
    %c0 = arith.constant 0 : index
    %0 = scf.index_switch %c0 -> tensor<5xi32, "column-major"> 
    case 1 {
      %cst = arith.constant dense<[40, 41, 42, 43, 44]> : tensor<5xi32, "column-major">
      scf.yield %cst : tensor<5xi32, "column-major">
    }
    default {
      scf.yield %arg0 : tensor<5xi32, "column-major">
    }
    return
  }
}
