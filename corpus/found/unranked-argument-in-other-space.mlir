// The model of func.call takes a parameter to be ranked whenever the operand's
// buffer type differs, as an unranked one in another memory space does.
// crash: one-shot-bufferize: mlir::MemRefType::getElementType < mlir::bufferization::castOrReallocMemRefValue
// EXPECT: @main -> ()
// KNOWN-FAILURE: crash
// SYMPTOM: crash in one-shot-bufferize: mlir::MemRefType::getElementType < mlir::bufferization::castOrReallocMemRefValue
module attributes {bufsmith.pipeline = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"} {
  func.func private @f2(%arg0: tensor<*xi32>) {
    return
  }
  func.func @main() {
    %0 = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<1x1x1xi32>
    %cast = tensor.cast %0 : tensor<1x1x1xi32> to tensor<*xi32>
    call @f2(%cast) : (tensor<*xi32>) -> ()
    return
  }
}
