// Bufferizing what a pipeline leaves must not add wrong code of its own. MLIR's
// copy-before-write, alone, gets each of these wrong.
// RUN: bufsmith check %s --native --json --pipeline 'one-shot-bufferize{allow-unknown-ops dialect-filter=func,tensor,bufferization bufferize-function-boundaries}' | FileCheck %s

// CHECK-COUNT-3: "native":"agrees"

func.func @map_reads_init(%t: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.map outs(%t : tensor<2xi32>) (%init: i32) {
    linalg.yield %init : i32
  }
  return %r : tensor<2xi32>
}

// -----

func.func @masked_write(%t: tensor<4xf32>, %v: vector<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %mask = vector.constant_mask [3] : vector<4xi1>
  %r = vector.transfer_write %v, %t[%c0], %mask : vector<4xf32>, tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

func.func @writes_to_block_argument(%x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %constant = arith.constant dense<17> : tensor<2xi32>
  cf.br ^write(%constant : tensor<2xi32>)
^write(%t: tensor<2xi32>):
  %r = tensor.insert %x into %t[%c0] : tensor<2xi32>
  return %r : tensor<2xi32>
}
