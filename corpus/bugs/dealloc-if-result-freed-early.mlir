// Ownership-based deallocation does not retain an scf.if result that is used in
// a later block, so its buffer is freed before the read.
// Reported as https://github.com/llvm/llvm-project/pull/184118
// UPSTREAM: https://github.com/llvm/llvm-project/pull/184118
// EXPECT: @pick -> (0)
// EXPECT: @pick -> (1)
// EXPECT: @pick -> (2)
// EXPECT: @main -> (7)
// KNOWN-FAILURE: memory crash
// SYMPTOM: memory in ownership-based-buffer-deallocation: use after free

module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries},buffer-deallocation-pipeline"} {
  func.func @pick(%c: i1, %x: i32, %y: i32, %k: index) -> i32
      attributes {bufsmith.inputs = [[true, 0 : i32, 0 : i32, 0 : index], [true, 1 : i32, 1 : i32, 1 : index], [false, 2 : i32, 2 : i32, 2 : index]]} {
    %t = scf.if %c -> tensor<2xi32> {
      %a = tensor.from_elements %y, %x : tensor<2xi32>
      scf.yield %a : tensor<2xi32>
    } else {
      %b = tensor.from_elements %x, %y : tensor<2xi32>
      scf.yield %b : tensor<2xi32>
    }
    cf.cond_br %c, ^read, ^done(%y : i32)
  ^read:
    %e = tensor.extract %t[%k] : tensor<2xi32>
    cf.br ^done(%e : i32)
  ^done(%out: i32):
    return %out : i32
  }
  func.func @main() -> i32 {
    %yes = arith.constant true
    %x = arith.constant 7 : i32
    %y = arith.constant 8 : i32
    %c1 = arith.constant 1 : index
    %r = call @pick(%yes, %x, %y, %c1) : (i1, i32, i32, index) -> i32
    return %r : i32
  }
}
