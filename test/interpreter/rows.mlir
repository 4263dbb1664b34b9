// A large structured op runs a row at a time, and gives what its loops give.
// RUN: bufsmith check %s --pipeline '%bufferize,convert-linalg-to-loops'

#identity = affine_map<(i, j) -> (i, j)>

// The row loop is longer than one row, and the sums are inexact.
func.func @matmul(%lhs: tensor<2x5xf32>, %rhs: tensor<5x300xf32>, %init: tensor<2x300xf32>) -> tensor<2x300xf32> {
  %roots = linalg.sqrt ins(%rhs : tensor<5x300xf32>) outs(%rhs : tensor<5x300xf32>) -> tensor<5x300xf32>
  %product = linalg.matmul ins(%lhs, %roots : tensor<2x5xf32>, tensor<5x300xf32>) outs(%init : tensor<2x300xf32>) -> tensor<2x300xf32>
  return %product : tensor<2x300xf32>
}

// Indices, a select, a lookup, and two outputs that swap their elements.
func.func @body(%first: tensor<20x20xi32>, %second: tensor<20x20xi32>, %table: tensor<20xi32>) -> (tensor<20x20xi32>, tensor<20x20xi32>) {
  %results:2 = linalg.generic {indexing_maps = [#identity, #identity], iterator_types = ["parallel", "parallel"]}
      outs(%first, %second : tensor<20x20xi32>, tensor<20x20xi32>) {
  ^bb0(%left: i32, %right: i32):
    %row = linalg.index 0 : index
    %column = linalg.index 1 : index
    %entry = tensor.extract %table[%column] : tensor<20xi32>
    %is_upper = arith.cmpi ult, %row, %column : index
    %selected = arith.select %is_upper, %entry, %right : i32
    linalg.yield %selected, %left : i32, i32
  } -> (tensor<20x20xi32>, tensor<20x20xi32>)
  return %results#0, %results#1 : tensor<20x20xi32>, tensor<20x20xi32>
}

// Each iteration reads what the previous one wrote.
func.func @overlap(%buffer: memref<301xf32>) {
  %source = memref.subview %buffer[0] [300] [1] : memref<301xf32> to memref<300xf32, strided<[1]>>
  %target = memref.subview %buffer[1] [300] [1] : memref<301xf32> to memref<300xf32, strided<[1], offset: 1>>
  linalg.sqrt ins(%source : memref<300xf32, strided<[1]>>) outs(%target : memref<300xf32, strided<[1], offset: 1>>)
  return
}
