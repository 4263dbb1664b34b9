// An input that is larger than the schedule's `vector_sizes` breaks the schedule's assumption.
// RUN: %status 3 bufsmith check %s --pipeline transform-interpreter --native | FileCheck %s
// RUN: sed 's/vector_sizes \[2\]/vector_sizes [4]/' %s | bufsmith check - --pipeline transform-interpreter
// CHECK: unsupported: 'vector.create_mask': the sizes [3] exceed the vector sizes [2]
// CHECK: native: unavailable

module attributes {transform.with_named_sequence} {
  func.func @main(%t: tensor<?xi32>) -> tensor<?xi32> attributes {bufsmith.inputs = [[dense<[1, 2, 3]> : tensor<3xi32>]]} {
    %0 = linalg.add ins(%t, %t : tensor<?xi32>, tensor<?xi32>) outs(%t : tensor<?xi32>) -> tensor<?xi32>
    return %0 : tensor<?xi32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %add vector_sizes [2] : !transform.any_op
    transform.yield
  }
}
