// A known failure excuses only the entry functions that had it.
// RUN: rm -rf %t && mkdir %t
// RUN: sed '/^\/\//d' %s > %t/a.mlir
// RUN: bufsmith corpus add %t/a.mlir --out %t/corpus --pipeline '%bufferize'
// RUN: FileCheck %s --check-prefix RECORDS < %t/corpus/a.mlir
// RUN: bufsmith corpus run %t/corpus
// RUN: sed -i '/FAILS-IN: @second/d' %t/corpus/a.mlir
// RUN: %status 1 bufsmith corpus run %t/corpus | FileCheck %s --check-prefix WORSE

// Records that name no function excuse all, and `update` completes them.
// RUN: sed -i '/FAILS-IN/d' %t/corpus/a.mlir
// RUN: bufsmith corpus run %t/corpus
// RUN: bufsmith corpus update %t/corpus
// RUN: FileCheck %s --check-prefix RECORDS < %t/corpus/a.mlir

// RECORDS: FAILS-IN: @first
// RECORDS-NEXT: FAILS-IN: @second
// RECORDS-NOT: FAILS-IN
// WORSE: worse {{.*}} not recorded for @second
func.func @first(%tensor: tensor<1xi32>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c13 = arith.constant 13 : i32
  cf.br ^bb1
^bb1:
  %inserted = tensor.insert %c13 into %tensor[%c0] : tensor<1xi32>
  return %tensor : tensor<1xi32>
}
func.func @second(%tensor: tensor<1xi32>) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c13 = arith.constant 13 : i32
  cf.br ^bb1
^bb1:
  %inserted = tensor.insert %c13 into %tensor[%c0] : tensor<1xi32>
  return %tensor : tensor<1xi32>
}
func.func @unaffected(%value: i32) -> i32 {
  return %value : i32
}
