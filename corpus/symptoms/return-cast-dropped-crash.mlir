// Another symptom of return-cast-static-shape-dropped: a user of the unranked
// result crashes.
// EXPECT: @f1 -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in one-shot-bufferize: mlir::TypeInterface::getInterfaceFor < mlir::bufferization::detail::defaultHasTensorSemantics
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func private @f2(%arg0: tensor<*xf32>) -> tensor<2xf32> {
    %cast = tensor.cast %arg0 : tensor<*xf32> to tensor<2xf32>
    return %cast : tensor<2xf32>
  }
  func.func @f1(%arg0: tensor<*xf32>) attributes {bufsmith.inputs = [[dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf32>]]} {
    %c0 = arith.constant 0 : index
    %0 = call @f2(%arg0) : (tensor<*xf32>) -> tensor<2xf32>
    %extracted = tensor.extract %0[%c0] : tensor<2xf32>
    return
  }
}
