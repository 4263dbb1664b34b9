// A string encoding on an alloc_tensor and on a function signature is dropped,
// and the values survive the call.
// EXPECT: @main -> (9, 3)
// BUDGET: allocations=2 copies=1 peak-bytes=32

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func private @poke(%t: tensor<4xi32, "tiled">) -> tensor<4xi32, "tiled"> {
    %c2 = arith.constant 2 : index
    %nine = arith.constant 9 : i32
    %r = tensor.insert %nine into %t[%c2] : tensor<4xi32, "tiled">
    return %r : tensor<4xi32, "tiled">
  }

  func.func @main() -> (i32, i32) {
    %c2 = arith.constant 2 : index
    %a_val = arith.constant 3 : i32
    %a_mem = bufferization.alloc_tensor() : tensor<4xi32, "tiled">
    %a = linalg.fill ins(%a_val : i32) outs(%a_mem : tensor<4xi32, "tiled">) -> tensor<4xi32, "tiled">
    %r = func.call @poke(%a) : (tensor<4xi32, "tiled">) -> tensor<4xi32, "tiled">
    %new = tensor.extract %r[%c2] : tensor<4xi32, "tiled">
    %old = tensor.extract %a[%c2] : tensor<4xi32, "tiled">
    return %new, %old : i32, i32
  }
}
