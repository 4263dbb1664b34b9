// A reduction that is vectorized on request may round differently.
// RUN: bufsmith check %s \
// RUN:   --pipeline 'func.func(affine-super-vectorize{virtual-vector-size=8 vectorize-reductions})'

func.func @main(%x: memref<64xf32>) -> f32 {
  %z = arith.constant 0.0 : f32
  %k = arith.constant 0.1 : f32
  %s = affine.for %i = 0 to 64 iter_args(%acc = %z) -> f32 {
    %a = affine.load %x[%i] : memref<64xf32>
    %m = arith.mulf %a, %k : f32
    %t = arith.addf %acc, %m : f32
    affine.yield %t : f32
  }
  return %s : f32
}
