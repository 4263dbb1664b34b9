// fastmath frees only the sign of the zero; One-Shot Bufferize gives 13.0 for 2.0.
func.func @f(%t: tensor<1xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %k = arith.constant 13.0 : f32
  %zero = arith.constant 0.0 : f32
  cf.br ^next
^next:
  %u = tensor.insert %k into %t[%c0] : tensor<1xf32>
  %x = tensor.extract %t[%c0] : tensor<1xf32>
  %z = arith.mulf %zero, %k fastmath<fast> : f32
  %r = arith.addf %x, %z fastmath<fast> : f32
  return %r : f32
}
