// One-Shot Bufferize analyses the body of a launch as if it ran once.
// RUN: %status 1 bufsmith check %s --pipeline 'one-shot-bufferize{allow-unknown-ops}' | FileCheck %s
// RUN: bufsmith check %s --pipeline 'one-shot-bufferize{allow-unknown-ops copy-before-write}'
// CHECK: error: race in one-shot-bufferize

func.func @kernel(%a: memref<2xi32>, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = bufferization.to_tensor %a restrict writable : memref<2xi32> to tensor<2xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %twice = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
    %x = tensor.extract %twice[%c0] : tensor<2xi32>
    memref.store %x, %out[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}
