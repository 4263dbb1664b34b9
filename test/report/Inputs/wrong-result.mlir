// Each element sees the writes that were made for those before it.
module attributes {bufsmith.pipeline = "one-shot-bufferize{bufferize-function-boundaries}"} {
  func.func @stale(%old: tensor<2xi32>, %new: i32, %at: index) -> tensor<2xi32>
      attributes {bufsmith.inputs = [[dense<[10, 20]> : tensor<2xi32>, 77 : i32, 0 : index]]} {
    %result = tensor.generate {
    ^bb0(%i: index):
      %changed = tensor.insert %new into %old[%i] : tensor<2xi32>
      %element = tensor.extract %changed[%at] : tensor<2xi32>
      tensor.yield %element : i32
    } : tensor<2xi32>
    return %result : tensor<2xi32>
  }
}
