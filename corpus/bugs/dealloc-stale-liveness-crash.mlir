// Ownership-based deallocation segfaults when the scalar result of an scf.if is
// still live in a later block.
// Reported as https://github.com/llvm/llvm-project/issues/119863
// UPSTREAM: https://github.com/llvm/llvm-project/pull/184118
// EXPECT: @main -> (4)
// KNOWN-FAILURE: crash
// SYMPTOM: crash in ownership-based-buffer-deallocation: mlir::bufferization::DeallocationState::getMemrefsToRetain

module attributes {bufsmith.pipeline = "ownership-based-buffer-deallocation"} {
  func.func @main() -> i32 {
    %yes = arith.constant true
    %four = arith.constant 4 : i32
    %five = arith.constant 5 : i32
    %x = scf.if %yes -> (i32) {
      scf.yield %four : i32
    } else {
      scf.yield %five : i32
    }
    cf.br ^exit
  ^exit:
    return %x : i32
  }
}
