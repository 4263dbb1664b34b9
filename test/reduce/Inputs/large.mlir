!t = tensor<8xf32>
!tile = tensor<2xf32>
#id = affine_map<(i) -> (i)>

func.func private @double(%t: !t) -> !t {
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%t : !t) {
  ^bb0(%x: f32):
    %y = arith.addf %x, %x : f32
    linalg.yield %y : f32
  } -> !t
  return %r : !t
}

func.func @main(%a: !t, %b: !t, %x: f32, %condition: i1) -> (!t, !t, f32, f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %empty = tensor.empty() : !t
  %filled = linalg.fill ins(%x : f32) outs(%empty : !t) -> !t
  %sum = linalg.add ins(%a, %b : !t, !t) outs(%filled : !t) -> !t
  %tiled = scf.for %i = %c0 to %c8 step %c2 iter_args(%t = %sum) -> !t {
    %tile = tensor.extract_slice %t[%i] [2] [1] : !t to !tile
    %first = tensor.extract %tile[%c0] : !tile
    %square = arith.mulf %first, %first : f32
    %new = linalg.fill ins(%square : f32) outs(%tile : !tile) -> !tile
    %next = tensor.insert_slice %new into %t[%i] [2] [1] : !tile into !t
    scf.yield %next : !t
  }
  %doubled = call @double(%tiled) : (!t) -> !t
  %chosen = scf.if %condition -> f32 {
    %y = tensor.extract %doubled[%c2] : !t
    %z = arith.subf %y, %x : f32
    scf.yield %z : f32
  } else {
    %y = arith.negf %x : f32
    scf.yield %y : f32
  }
  // The only write that needs a copy.
  %written = tensor.insert %chosen into %b[%c2] : !t
  %old = tensor.extract %b[%c2] : !t
  %total = arith.addf %old, %x : f32
  return %doubled, %written, %total, %chosen : !t, !t, f32, f32
}
