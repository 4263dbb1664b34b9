// The sign of a NaN is unspecified, so copysign may give either result.
func.func @f() -> f32 {
  %z = arith.constant 0.0 : f32
  %o = arith.constant 1.0 : f32
  %n = arith.divf %z, %z : f32
  %r = math.copysign %o, %n : f32
  return %r : f32
}
