// Every file format of a program gives the same results.
// DEFINE: %{check-output} = FileCheck %s --match-full-lines
// RUN: bufsmith run %s | %{check-output}
// RUN: bufsmith run - < %s | %{check-output}
// RUN: mlir-opt %s --mlir-print-op-generic | bufsmith run - | %{check-output}
// RUN: mlir-opt %s --emit-bytecode -o %t.mlirbc && bufsmith run %t.mlirbc | %{check-output}
// RUN: mlir-opt %s --mlir-print-debuginfo | bufsmith run - | %{check-output}
// RUN: sed 's/$/\r/' %s > %t.crlf.mlir && bufsmith run %t.crlf.mlir | %{check-output}
// RUN: head -c -1 %s > %t.cut.mlir && bufsmith run %t.cut.mlir | %{check-output}
// RUN: bufsmith check %s %t.mlirbc %t.crlf.mlir %t.cut.mlir - < %s | grep -F ': ok (allocations: 1, copies: 1)' | count 5

// CHECK: @main -> ([1, 9])
func.func @main() -> tensor<2xi32> {
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %new = tensor.insert %nine into %t[%c1] : tensor<2xi32>
  return %new : tensor<2xi32>
}
