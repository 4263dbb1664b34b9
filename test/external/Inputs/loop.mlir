func.func @main() -> (f32, tensor<3xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9.0 : f32
  %old = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %new = tensor.insert %nine into %old[%c1] : tensor<3xf32>
  %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%s = %nine) -> f32 {
    %x = tensor.extract %new[%i] : tensor<3xf32>
    %t = arith.addf %s, %x : f32
    scf.yield %t : f32
  }
  return %sum, %new : f32, tensor<3xf32>
}
