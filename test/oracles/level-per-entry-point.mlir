// An op that is bufferized in @g does not change the semantics of `to_tensor`
// in @f, which does not call @g.
// RUN: bufsmith check %s --pipeline transform-interpreter

module attributes {transform.with_named_sequence} {
func.func @f(%m: memref<f32>, %v: f32) -> f32 {
  %t = bufferization.to_tensor %m restrict : memref<f32> to tensor<f32>
  %b = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  memref.store %v, %b[] : memref<f32>
  %r = memref.load %b[] : memref<f32>
  return %r : f32
}
func.func @g(%a: tensor<4xf32>) -> tensor<4xf32> {
  %c = arith.constant dense<1.0> : tensor<4xf32>
  %e = tensor.empty() : tensor<4xf32>
  %r = linalg.add ins(%a, %c: tensor<4xf32>, tensor<4xf32>) outs(%e: tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %g = transform.structured.match ops{["linalg.add"]} in %root : (!transform.any_op) -> !transform.any_op
  %b, %n = transform.structured.bufferize_to_allocation %g {bufferize_destination_only} : !transform.any_op
  transform.yield
}
}
