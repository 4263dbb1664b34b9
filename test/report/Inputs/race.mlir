// The iterations come to share one buffer.
module attributes {bufsmith.pipeline = "func.func(buffer-loop-hoisting)"} {
  func.func @count(%out: memref<2xindex>) {
    affine.parallel (%i) = (0) to (2) {
      %scratch = memref.alloc() : memref<index>
      memref.store %i, %scratch[] : memref<index>
      %value = memref.load %scratch[] : memref<index>
      memref.store %value, %out[%i] : memref<2xindex>
    }
    return
  }
}
