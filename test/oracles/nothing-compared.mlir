// RUN: %status 3 bufsmith check %s --pipeline '%bufferize' 2>&1 | FileCheck %s
// RUN: %status 3 bufsmith check %S/Inputs/nan-sign.mlir --pipeline 'one-shot-bufferize{test-analysis-only}' 2>&1 | FileCheck %s --check-prefix ANALYSIS

// CHECK: nothing was compared
// ANALYSIS: nothing was bufferized
func.func @main() -> tensor<2xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  return %empty : tensor<2xf32>
}
