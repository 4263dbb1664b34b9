// A lowering may fuse and reorder the operations of a contraction, but may not lose an element.
// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// RUN: %{check} --pipeline 'transform-interpreter,%bufferize,plant{fault=none}'
// RUN: %status 1 %{check} --pipeline 'transform-interpreter,one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},plant{fault=elide-copy}' | FileCheck %s
// CHECK: wrong-result in plant: result #0

module attributes {transform.with_named_sequence} {
  func.func @main(%t: tensor<1x2xf32>) -> (vector<1x1xf32>, tensor<1x2xf32>)
      attributes {bufsmith.inputs = [[dense<[[-8192.0, 8193.0]]> : tensor<1x2xf32>]]} {
    %c0 = arith.constant 0 : index
    %zero = arith.constant 0.0 : f32
    %updated = tensor.insert %zero into %t[%c0, %c0] : tensor<1x2xf32>
    %a = vector.transfer_read %t[%c0, %c0], %zero : tensor<1x2xf32>, vector<1x2xf32>
    %b = arith.constant dense<[[8192.0], [8191.0]]> : vector<2x1xf32>
    %acc = arith.constant dense<0.0> : vector<1x1xf32>
    // 0 with a rounded product, and -1 with a fused one.
    %0 = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
                          iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %acc : vector<1x2xf32>, vector<2x1xf32> into vector<1x1xf32>
    return %0, %updated : vector<1x1xf32>, tensor<1x2xf32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
    } : !transform.any_op
    transform.yield
  }
}
