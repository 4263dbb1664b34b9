func.func private @allocate() -> memref<f32> {
  %buffer = memref.alloc() : memref<f32>
  return %buffer : memref<f32>
}
func.func @main(%x: f32) -> f32 {
  %buffer = call @allocate() : () -> memref<f32>
  memref.store %x, %buffer[] : memref<f32>
  %y = memref.load %buffer[] : memref<f32>
  return %y : f32
}
