// RUN: bufsmith reduce %s --load-pass-plugin %faults --pipeline 'plant-only{fault=segfault when=our.culprit}' \
// RUN:   | FileCheck %s --implicit-check-not our. --implicit-check-not tensor.insert
// CHECK: when=our.culprit
// CHECK: "our.culprit"

func.func @main(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %a = "our.before"(%t) : (tensor<4xf32>) -> tensor<4xf32>
  %b = tensor.insert %x into %a[%i] : tensor<4xf32>
  %c = "our.culprit"(%b) : (tensor<4xf32>) -> tensor<4xf32>
  "our.region"() ({
    "our.inner"(%c) : (tensor<4xf32>) -> ()
  }) : () -> ()
  %d = "our.after"(%c, %a) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %d : tensor<4xf32>
}
