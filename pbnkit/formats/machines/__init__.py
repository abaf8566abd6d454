"""Files for dealing machines: dup, bri, dge and dlm."""
