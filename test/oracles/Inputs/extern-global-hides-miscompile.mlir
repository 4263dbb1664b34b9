// A global without a definition is an input, not uninitialised data; One-Shot Bufferize miscompiles this.
memref.global constant @w : memref<1xf32>
func.func @f(%t: tensor<1xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %k = arith.constant 13.0 : f32
  cf.br ^next
^next:
  %u = tensor.insert %k into %t[%c0] : tensor<1xf32>
  %x = tensor.extract %t[%c0] : tensor<1xf32>
  %g = memref.get_global @w : memref<1xf32>
  %z = memref.load %g[%c0] : memref<1xf32>
  %r = arith.addf %x, %z : f32
  return %r : f32
}
