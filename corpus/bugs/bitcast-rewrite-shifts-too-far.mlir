// The rewrite of a bitcast of a truncation shifts in the source type, even if
// the result type is wider.
// EXPECT: @main -> ([17185])
// KNOWN-FAILURE: wrong-result
// SYMPTOM: wrong-result in transform-interpreter: undefined behaviour
module attributes {bufsmith.pipeline = "builtin.module(transform-interpreter)"} {
  func.func @main(%arg0: vector<4xi8>) -> vector<1xi16> attributes {bufsmith.inputs = [[dense<[1, 2, 3, 4]> : tensor<4xi8>]]} {
    %0 = arith.trunci %arg0 : vector<4xi8> to vector<4xi4>
    %1 = vector.bitcast %0 : vector<4xi4> to vector<1xi16>
    return %1 : vector<1xi16>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.rewrite_narrow_types
      } : !transform.any_op
      transform.yield 
    }
  }
}
