#map = affine_map<(d0) -> (d0 - 1)>
module attributes {bufsmith.pipeline = "builtin.module(canonicalize,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},ownership-based-buffer-deallocation,convert-bufferization-to-memref)"} {
  func.func @main(%arg0: i1) -> (tensor<2x1x2x?xbf16>, tensor<2x1x2x?xbf16>) attributes {bufsmith.inputs = [[false], [true], [true]]} {
    %cst = arith.constant 4.000000e+00 : bf16
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %cst_0 = arith.constant 3.000000e+00 : bf16
    %cst_1 = arith.constant 2.000000e+00 : bf16
    %0 = arith.subf %cst_1, %cst_0 : bf16
    %1 = tensor.empty(%c2) : tensor<2x1x2x?xbf16>
    %2 = linalg.fill ins(%0 : bf16) outs(%1 : tensor<2x1x2x?xbf16>) -> tensor<2x1x2x?xbf16>
    %cast = tensor.cast %2 : tensor<2x1x2x?xbf16> to tensor<?x1x2x?xbf16>
    %inserted_slice = tensor.insert_slice %cast into %2[0, 0, 0, %c0] [%c2, 1, 2, %c2] [1, 1, 1, 1] : tensor<?x1x2x?xbf16> into tensor<2x1x2x?xbf16>
    %inserted = tensor.insert %0 into %inserted_slice[%c1, %c0, %c1, %c1] : tensor<2x1x2x?xbf16>
    %3 = scf.for %arg1 = %c1 to %c3 step %c1 iter_args(%arg2 = %inserted) -> (tensor<2x1x2x?xbf16>) {
      %4 = affine.apply #map(%arg1)
      %5 = bufferization.alloc_tensor(%c2) : tensor<2x1x?xbf16>
      %extracted_slice = tensor.extract_slice %inserted[%c0, 0, %c0, %4] [2, %c1, 2, 1] [%c1, 1, 1, 1] : tensor<2x1x2x?xbf16> to tensor<2x?x2xbf16>
      %cast_2 = tensor.cast %extracted_slice : tensor<2x?x2xbf16> to tensor<2x1x?xbf16>
      %extracted_slice_3 = tensor.extract_slice %arg2[%c0, 0, %c0, %c0] [2, 1, %c2, 1] [1, 1, 1, 1] : tensor<2x1x2x?xbf16> to tensor<2x1x?xbf16>
      %mapped = linalg.map ins(%cast_2, %extracted_slice_3 : tensor<2x1x?xbf16>, tensor<2x1x?xbf16>) outs(%5 : tensor<2x1x?xbf16>)
        (%in: bf16, %in_5: bf16, %init: bf16) {
          %6 = arith.select %arg0, %in, %in_5 : bf16
          %7 = arith.addf %6, %cst : bf16
          linalg.yield %7 : bf16
        }
      %inserted_slice_4 = tensor.insert_slice %mapped into %arg2[0, 0, %4, 0] [2, 1, 1, %c2] [1, 1, 1, 1] : tensor<2x1x?xbf16> into tensor<2x1x2x?xbf16>
      scf.yield %inserted_slice_4 : tensor<2x1x2x?xbf16>
    }
    return %inserted_slice, %3 : tensor<2x1x2x?xbf16>, tensor<2x1x2x?xbf16>
  }
}
