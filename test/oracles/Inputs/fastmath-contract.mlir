// The contract flag allows canonicalize to fold the truncf and extf pair.
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<4xf32>) {
  ^bb0(%x: f32):
    %s = math.sqrt %x : f32
    %h = arith.truncf %s fastmath<contract> : f32 to bf16
    %y = arith.extf %h fastmath<contract> : bf16 to f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
